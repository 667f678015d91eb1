use std::process::Stdio;

use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::listening;

/// A real nginx that sends each request to the next replica, set up as the manual has it.
pub struct Balancer {
    _process: Child,
    _folder: TempDir,
}

impl Balancer {
    pub async fn start(address: &str, replicas: &[&str]) -> Self {
        let manual = include_str!("../../../../docs/replicas.md");
        let site = manual.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
        let site = site.replace("10.0.0.1:3000", replicas[0]).replace("10.0.0.2:3000", replicas[1]);
        let (site, folder) = (site.replace("listen 80", &format!("listen {address}")), TempDir::new().unwrap());
        let scratch =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path .;")).concat();
        let file = format!(
            "user root root; daemon off; master_process off; pid pid; error_log stderr; events {{}} http {{ access_log off; {scratch} {site} }}"
        );
        std::fs::write(folder.path().join("nginx.conf"), file).unwrap();
        let mut command = Command::new("nginx");
        command.arg("-p").arg(folder.path()).args(["-c", "nginx.conf"]).stderr(Stdio::null()).kill_on_drop(true);
        let mut process = command.spawn().unwrap();
        tokio::select! {
            () = listening(address) => {}
            status = process.wait() => panic!("nginx ended: {status:?}"),
        }
        Self { _process: process, _folder: folder }
    }
}
