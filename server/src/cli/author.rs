//! The commands for writing a plugin. They need no server.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, Subcommand};
use countersign_domain::base::{Config, Secret};
use countersign_domain::plugins::{Listing, Manifest, Package, Provenance, Tree, author, open_folder};
use countersign_domain::registry;
use countersign_domain::runners::Files;
use countersign_domain::runs::rehearse_alone;
use serde_json::json;

use super::options::ModelOptions;
use super::print;

/// Left out of a plugin, as is whatever begins with a dot: an `.env` file must not be uploaded.
const SKIPPED: [&str; 5] = ["node_modules", "__pycache__", "python_modules", "venv", "target"];

/// Other programs describe a plugin in these.
const DESCRIBING: [&str; 2] = [".claude-plugin", ".mcp.json"];

#[derive(Subcommand)]
pub enum Author {
    /// Make a small plugin that works, to start from
    Init { folder: PathBuf },
    /// Check a plugin's files, and show how each function would be decided
    Check {
        /// A folder, or one file: an archive, an .mcp.json, a server.json
        folder: PathBuf,
        /// Which of several plugins or servers
        #[arg(long)]
        name: Option<String>,
    },
    /// Start a plugin's servers and write what they list to tools.listing.json
    Measure(Trial),
    /// Fail unless a plugin's servers list what tools.listing.json says, and its evals pass
    Test {
        #[command(flatten)]
        trial: Trial,
        /// Ask a real model instead of replaying the evals' turns
        #[arg(long)]
        live: bool,
        #[command(flatten)]
        model: Box<ModelOptions>,
    },
}

#[derive(Args)]
pub struct Trial {
    folder: PathBuf,

    /// A setting or secret, taken from the environment variable of that name or given as NAME=VALUE
    #[arg(long = "set", value_name = "NAME[=VALUE]")]
    values: Vec<String>,

    /// Where this system cannot make a sandbox, run the plugin with all of your rights
    #[arg(long, env = "COUNTERSIGN_ALLOW_UNCONFINED", value_parser = clap::builder::BoolishValueParser::new())]
    allow_unconfined: bool,
}

impl Author {
    pub async fn run(self) -> Result<()> {
        match self {
            Self::Init { folder } => init(&folder),
            Self::Check { folder, name } => describe(&open(&folder, name.as_deref())?),
            Self::Measure(trial) => {
                let path = trial.folder.join(Listing::FILE);
                fs::write(&path, format!("{:#}\n", json!(trial.measure().await?)))?;
                describe(&open(&trial.folder, None)?)
            }
            Self::Test { trial, live, model } => trial.test(live, *model).await,
        }
    }
}

impl Trial {
    async fn test(&self, is_live: bool, model: ModelOptions) -> Result<()> {
        let package = open(&self.folder, None)?;
        if !package.manifest.servers.is_empty() {
            let listed = self.measure().await?;
            let differing: Vec<&str> = package.listing.differences(&listed).into_keys().collect();
            ensure!(
                differing.is_empty(),
                "{} is out of date for {}; `countersign plugin measure` writes it anew",
                Listing::FILE,
                differing.join(", ")
            );
            print::out(&format!(
                "Its servers start, and list the {} tools that were measured.\n",
                listed.tools().count()
            ))?;
        }
        let scratch = tempfile::tempdir()?;
        let verdicts = rehearse_alone(
            Config { model: model.config(), ..self.config(scratch.path())? },
            registry::operations(),
            &package,
            is_live,
        )
        .await?;
        for (path, problem) in &verdicts {
            print::out(&format!(
                "{path}: {}\n",
                problem.as_ref().map_or("passed".to_owned(), |problem| print::words(&json!(problem)))
            ))?;
        }
        let failed = verdicts.iter().filter(|(_, problem)| problem.is_some()).count();
        if is_live {
            print::out(&format!("Score: {} of {}\n", verdicts.len() - failed, verdicts.len()))?;
        }
        ensure!(failed == 0, "{failed} of {} evals failed", verdicts.len());
        Ok(())
    }

    fn config(&self, data: &Path) -> Result<Config> {
        Ok(Config {
            allow_unconfined: self.allow_unconfined,
            ..Config::new(data.to_owned(), std::env::current_exe()?)?
        })
    }

    async fn measure(&self) -> Result<Listing> {
        let value = |given: &String| match given.split_once('=') {
            Some((name, value)) => Ok((name.to_owned(), Secret::from(value))),
            None => Ok((given.clone(), std::env::var(given).with_context(|| format!("{given} is not set"))?.into())),
        };
        let values: BTreeMap<String, Secret> = self.values.iter().map(value).collect::<Result<_>>()?;
        let scratch = tempfile::tempdir()?;
        Ok(author::measure(self.config(scratch.path())?, read(&self.folder)?, &values).await?)
    }
}

fn init(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let files = author::template(&folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy());
    Package::open(Provenance::default(), files.clone())?;
    if let Some(taken) = files.keys().find(|name| folder.join(name).exists()) {
        bail!("{} already has a {taken}", folder.display());
    }
    files.iter().try_for_each(|(name, contents)| fs::write(folder.join(name), contents))?;
    let folder = folder.display();
    print::out(&format!(
        "Edit {folder}/server.py, then:\n  countersign plugin measure {folder}\n  countersign plugin install {folder}\n"
    ))
}

fn describe(package: &Package) -> Result<()> {
    let Package { manifest: Manifest { name, version, servers, .. }, listing, provenance, .. } = package;
    let row = |(function, group, decision)| json!({ "name": function, "group": group, "decision": decision });
    let rows: Vec<_> = author::defaults(package).into_iter().map(row).collect();
    let unlisted = servers.iter().filter(|server| !listing.0.contains_key(&server.name));
    let unlisted = unlisted.map(|server| format!("The server {} has not been measured.\n", server.name));
    let notes: String = unlisted.chain(provenance.notes.iter().map(|note| print::words(&json!(note)) + "\n")).collect();
    print::out(&format!("{name} {version}\n{}{notes}", print::for_people("function.list", &json!({ "items": rows }))))
}

fn open(path: &Path, name: Option<&str>) -> Result<Package> {
    let (label, files) = read_source(path)?;
    Ok(open_folder(&label, files, name)?)
}

/// What a folder or a file is called, and its content. The file that describes a folder stands for that folder.
pub fn read_source(path: &Path) -> Result<(String, Files)> {
    let real = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    let depth = [Manifest::FILE, ".claude-plugin", ".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"]
        .iter()
        .find(|described| real.ends_with(described))
        .map_or(0, |described| described.split('/').count());
    let real = real.ancestors().nth(depth).unwrap_or(&real);
    let label = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if real.is_dir() {
        return Ok((label, read(real)?));
    }
    ensure!(real.metadata()?.len() <= Package::MAX_BYTES as u64, Package::too_large());
    Ok((label, Files::from([(Tree::ONLY_FILE.to_owned(), fs::read(real)?)])))
}

/// A link must stay inside the folder, or a plugin could have any of your files uploaded with it.
fn read(folder: &Path) -> Result<Files> {
    let top = folder.canonicalize().with_context(|| format!("cannot read {}", folder.display()))?;
    let is_kept = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || DESCRIBING.contains(&name.as_ref())
            || !(name.starts_with('.') || SKIPPED.contains(&name.as_ref()))
    };
    let (mut files, mut total) = (Files::new(), 0);
    for entry in walkdir::WalkDir::new(&top).follow_links(true).into_iter().filter_entry(is_kept) {
        let entry = entry?;
        let path = entry.path();
        ensure!(path.canonicalize()?.starts_with(&top), "{} is a link that leads out of the folder", path.display());
        if entry.file_type().is_file() {
            total += entry.metadata()?.len();
            ensure!(total <= Package::MAX_BYTES as u64, Package::too_large());
            let name = path.strip_prefix(&top)?.to_str().with_context(|| format!("{} is not UTF-8", path.display()))?;
            files.insert(name.to_owned(), fs::read(path)?);
        }
    }
    Ok(files)
}
