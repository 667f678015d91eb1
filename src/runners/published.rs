//! A program that is one package of a registry.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::code::PYTHON_PACKAGES;
use super::{Files, Runtime};

const ARGUMENTS: &str = "COUNTERSIGN_ARGUMENTS";

#[derive(Clone, Copy)]
enum Registry {
    Npm,
    Pypi,
}

pub struct Published {
    registry: Registry,
    pub name: String,
    /// What to install, as its installer takes it.
    pub requirement: String,
    /// Whether that is one version for good.
    pub is_pinned: bool,
    executable: Option<String>,
    others: Vec<String>,
}

impl Published {
    /// `None` for anything that is not from the registry, such as a path or a repository.
    pub fn parse(runtime: Runtime, typed: &str, executable: Option<&str>, others: &[&str]) -> Option<Self> {
        let is_of = |text: &str, more: &str| {
            text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c) || more.contains(c))
        };
        let registry = match runtime {
            Runtime::Node => Registry::Npm,
            Runtime::Python => Registry::Pypi,
            Runtime::Conda => return None,
        };
        let (name, requirement, is_pinned) = match registry {
            Registry::Npm => {
                let (name, version) =
                    typed.rsplit_once('@').filter(|(name, _)| !name.is_empty()).unwrap_or((typed, "latest"));
                let bare = name
                    .strip_prefix('@')
                    .map_or(Some(name.to_owned()), |scoped| Some(scoped.replacen('/', "-", 1)))?;
                (is_of(&bare, "") && is_of(version, "^~+<>=*") && !version.starts_with('.')).then_some(())?;
                let is_exact = version.starts_with(|c: char| c.is_ascii_digit()) && version.matches('.').count() >= 2;
                (name, version.to_owned(), is_exact)
            }
            Registry::Pypi => {
                let requirement = typed.trim_end_matches("@latest").replace('@', "==");
                [requirement.as_str()].iter().chain(others).all(|one| is_of(one, "[],<>=!~+*")).then_some(())?;
                let is_exact = requirement.contains("==") && !requirement.contains('*');
                (typed.split(|c: char| "[<>=!~@".contains(c)).next()?, requirement, is_exact)
            }
        };
        let is_safe = |name: &str| !name.is_empty() && !name.starts_with(['.', '-']) && !name.contains("..");
        (is_safe(name) && executable.is_none_or(|executable| is_safe(executable) && is_of(executable, "")))
            .then_some(())?;
        let (executable, others) =
            (executable.map(str::to_owned), others.iter().map(|other| (*other).to_owned()).collect());
        Some(Self { registry, name: name.to_owned(), requirement, is_pinned, executable, others })
    }

    /// Makes these the files from which it is installed.
    pub fn name_in(&self, files: &mut Files) {
        files.remove("package-lock.json");
        let (file, text) = match self.registry {
            Registry::Npm => ("package.json", json!({ "dependencies": { &self.name: self.requirement } }).to_string()),
            Registry::Pypi => ("requirements.txt", format!("{}\n{}", self.requirement, self.others.join("\n"))),
        };
        files.insert(file.to_owned(), text.into());
    }

    /// The interpreter's arguments and variables, given its script and that one's arguments. These may hold
    /// secrets, and so travel in a variable: any user of the machine can read a command line.
    pub fn launched_with(
        &self,
        command: Vec<String>,
        mut env: BTreeMap<String, String>,
    ) -> (Vec<String>, BTreeMap<String, String>) {
        let Some((script, arguments)) = command.split_first() else { return (command, env) };
        env.insert(ARGUMENTS.to_owned(), json!(arguments).to_string());
        let (option, loader) = match self.registry {
            Registry::Npm => (
                "--import",
                format!(
                    "data:text/javascript,process.argv.push(...JSON.parse(process.env.{ARGUMENTS}||'[]'));delete process.env.{ARGUMENTS}"
                ),
            ),
            Registry::Pypi => (
                "-c",
                format!(
                    "import json, os, runpy, sys; sys.argv = [sys.argv[1], *json.loads(os.environ.pop('{ARGUMENTS}'))]; \
                     runpy.run_path(sys.argv[0], run_name='__main__')"
                ),
            ),
        };
        (vec![option.to_owned(), loader, script.clone()], env)
    }

    /// Its script, as far as that can be told before it is installed.
    pub fn usual_script(&self) -> String {
        self.script(Path::new("/nonexistent"))
    }

    /// Its script, within the folder where it was installed.
    pub(super) fn script(&self, installed: &Path) -> String {
        let short = self.name.rsplit('/').next().unwrap_or_default();
        let only_script = || {
            let described = std::fs::read(installed.join("node_modules").join(&self.name).join("package.json")).ok()?;
            let described: Value = serde_json::from_slice(&described).ok()?;
            described.get("bin")?.as_object().filter(|all| !all.contains_key(short))?.keys().next().cloned()
        };
        match self.registry {
            Registry::Npm => format!(
                "node_modules/.bin/{}",
                self.executable.clone().or_else(only_script).unwrap_or(short.to_owned())
            ),
            Registry::Pypi => format!("{PYTHON_PACKAGES}/bin/{}", self.executable.as_deref().unwrap_or(short)),
        }
    }
}
