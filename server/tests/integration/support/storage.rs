use std::path::{Path, PathBuf};
use std::process::Stdio;

use nix::mount::{MntFlags, MsFlags, mount, umount2};
use serde_json::json;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::{Client, free_address, listening};

/// A real S3-compatible server, with one bucket whose objects are files.
pub struct Storage {
    address: String,
    folder: TempDir,
    server: Child,
}

impl Storage {
    pub async fn start() -> Self {
        let (address, folder) = (free_address(), TempDir::new().unwrap());
        std::fs::create_dir(folder.path().join("bucket")).unwrap();
        let mut command = Command::new("rclone");
        command.args(["serve", "s3", "--config=", "--auth-key=someone,open-sesame", "--addr", &address]);
        let server = command
            .arg(folder.path())
            .env_remove("AWS_CA_BUNDLE")
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        listening(&address).await;
        Self { address, folder, server }
    }

    pub async fn connect(&self, owner: &Client, name: &str, secret: &str) {
        let url = format!("http://{}", self.address);
        owner
            .ok(
                "connection.s3.add",
                json!({ "name": name, "url": url, "bucket": "bucket", "key_id": "someone", "secret_key": secret }),
            )
            .await;
    }

    /// Starts one, and has the workspace's backups go there.
    pub async fn for_backups(owner: &Client) -> Self {
        let storage = Self::start().await;
        storage.connect(owner, "Offsite", "open-sesame").await;
        owner.ok("backup.place.set", json!({ "connection": "offsite" })).await;
        storage
    }

    pub fn path(&self, key: &str) -> PathBuf {
        self.folder.path().join("bucket").join(key)
    }

    /// Copies an object or a folder, as someone else with the keys could.
    pub async fn copy(&self, from: &str, to: &str) {
        let remote = format!(
            ":s3,provider=Rclone,endpoint='http://{}',access_key_id=someone,secret_access_key=open-sesame:bucket",
            self.address
        );
        let mut command = Command::new("rclone");
        command
            .args(["copyto", "--config=", &format!("{remote}/{from}"), &format!("{remote}/{to}")])
            .env_remove("AWS_CA_BUNDLE");
        super::output(&mut command).await;
    }

    pub async fn stop(&mut self) {
        self.server.kill().await.unwrap();
    }
}

/// A disk of its own at a folder, which only this thread and what it starts can see.
pub struct SmallDisk(PathBuf);

impl SmallDisk {
    pub fn at(folder: &Path) -> Self {
        const NONE: Option<&str> = None;
        std::fs::create_dir_all(folder).unwrap();
        mount(Some("tmpfs"), folder, Some("tmpfs"), MsFlags::empty(), Some("size=96m")).unwrap();
        mount(NONE, folder, NONE, MsFlags::MS_PRIVATE, NONE).unwrap();
        Self(folder.to_owned())
    }

    /// Call it before any other thread is started.
    pub fn prepare() {
        const NONE: Option<&str> = None;
        nix::sched::unshare(nix::sched::CloneFlags::CLONE_NEWNS).unwrap();
        mount(NONE, "/", NONE, MsFlags::MS_REC | MsFlags::MS_PRIVATE, NONE).unwrap();
    }

    pub fn fill(&self) {
        let mut filler = std::fs::File::create(self.0.join("filler")).unwrap();
        assert!(std::io::copy(&mut std::io::repeat(0), &mut filler).is_err());
    }

    pub fn clear(&self) {
        std::fs::remove_file(self.0.join("filler")).unwrap();
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        umount2(&self.0, MntFlags::MNT_DETACH).ok();
    }
}
