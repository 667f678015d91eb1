//! An app with a busy database, on either kind of runner.

use serde_json::{Value, json};

use super::{Browser, Client};

/// As a migration might, it spoils the data before it fails.
pub const BROKEN: &str = "query('DELETE FROM notes')\nraise SystemExit('cannot migrate')";

#[derive(Clone, Copy, PartialEq)]
pub enum Runs {
    BuiltIn,
    InDocker,
}

pub struct Ledger {
    pub owner: Client,
    pub id: String,
    pub browser: Browser,
    runs: Runs,
}

/// The recipe of `probe.py`, which anyone may open. `before` runs first.
pub fn probe_recipe(runs: Runs, version: &str, before: &str) -> String {
    let code = format!("{before}\nVERSION = {version:?}\n{}", include_str!("probe.py"));
    let head = format!("name = 'Probe'\nversion = '{version}'\nhas_clients = true\n");
    let both = "health = '/health'\nuser = 'probe'";
    let file = json!({ "type": "bind", "source": "./probe.py", "target": "/probe.py", "content": code });
    let compose = json!({ "services": { "web": {
        "image": "python:local", "command": ["python3", "-u", "/probe.py", "8000"], "working_dir": "/data", "stop_signal": "SIGINT",
        "environment": ["ADDRESS=0.0.0.0", "KEY=$SERVICE_PASSWORD_KEY"], "volumes": ["data:/data", file],
    } } });
    match runs {
        Runs::BuiltIn => format!(
            "{head}[program]\nruntime = 'python'\n{both}\nstart = ['{{config}}/probe.py', '{{port}}']\n\
             lock = {{ 'requirements.txt' = '' }}\nfiles = {{ 'probe.py' = {} }}",
            json!(code)
        ),
        Runs::InDocker => format!(
            "{head}[containers]\nservice = 'web'\nport = 8000\n{both}\ncompose = {}",
            json!(compose.to_string())
        ),
    }
}

impl Ledger {
    pub async fn start(owner: &Client, runs: Runs) -> Self {
        let mut ledger = Self { owner: owner.clone(), id: String::new(), browser: Browser::new(""), runs };
        ledger.offer("1", "").await;
        let started = owner.finish("app.start", json!({ "recipe": "ledger", "name": "Ledger", "kept": true })).await;
        ledger = ledger.other(started["subject"].as_str().unwrap()).await;
        ledger.note("first").await;
        ledger
    }

    pub async fn other(&self, app: &str) -> Self {
        let app = self.owner.app(app).await;
        let (id, browser) = (app["id"].as_str().unwrap().to_owned(), Browser::new(app["url"].as_str().unwrap()));
        Self { owner: self.owner.clone(), id, browser, runs: self.runs }
    }

    /// Puts a version into the catalog.
    pub async fn offer(&self, version: &str, code: &str) {
        let file = probe_recipe(self.runs, version, &format!("{}\n{code}", include_str!("ledger.py")));
        self.owner.ok("recipe.save", json!({ "recipe": "ledger", "file": file })).await;
    }

    pub async fn note(&self, text: &str) {
        assert_eq!(self.browser.run(&format!("query(\"INSERT INTO notes VALUES ('{text}')\")")).await, json!([]));
    }

    /// The version that answers, and its notes if its database is whole.
    pub async fn state(&self) -> String {
        self.owner.until("app.status", self.input(), |app| app["responding"] == true && app["job"].is_null()).await;
        self.browser.run("' '.join([VERSION, *notes()])").await.as_str().unwrap_or("broken").to_owned()
    }

    pub fn input(&self) -> Value {
        json!({ "app": self.id })
    }

    pub fn ticked(&self) -> Value {
        json!({ "app": self.id, "ticked": true })
    }

    pub async fn backups(&self) -> Vec<Value> {
        self.owner.ok("backup.list", self.input()).await["items"].as_array().unwrap().clone()
    }

    /// Why the job of this operation fails, in words.
    pub async fn failure(&self, op: &str) -> String {
        let job = self.owner.job_end(&self.owner.ok(op, self.ticked()).await).await;
        assert_eq!(job["state"], "failed", "{job:#}");
        super::review::said(&job["failure"])
    }

    /// Unpacks its latest backup with real restic and nothing but the recovery kit, and answers the notes in it.
    pub async fn notes_by_restic(&self) -> String {
        let (folder, kit) = (tempfile::tempdir().unwrap(), self.owner.ok("backup.kit.export", json!({})).await);
        let kit = kit["text"].as_str().unwrap();
        let command = kit.lines().find(|line| line.contains(&self.id)).unwrap().trim_start_matches('#');
        let read = "import glob, sqlite3; (path,) = glob.glob('**/ledger.db', recursive=True); \
                    print(*(note for (note,) in sqlite3.connect(path).execute('SELECT * FROM notes')))";
        let script = format!(
            "{kit}\nset -e\n{command} >&2\nrestic -r $BACKUPS/{} check --read-data >&2\npython3 -c \"{read}\"",
            self.id
        );
        let mut shell = tokio::process::Command::new("sh");
        super::output(
            shell
                .args(["-c", &script])
                .current_dir(folder.path())
                .env("RESTIC_CACHE_DIR", folder.path().join(".cache")),
        )
        .await
    }
}
