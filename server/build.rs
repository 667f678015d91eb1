//! Builds the wasm, and packs it with the styles and `public/` into a table that the binary embeds.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

const WASM_TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for input in ["style", "public", "app/src/islands", "app/Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed=../{input}");
    }

    let mut assets = files_in(Path::new("../public"))?;
    let styles = files_in(Path::new("../style"))?.into_iter().flat_map(|(_, css)| css).collect();
    assets.push(("style.css".to_owned(), styles));
    let has_scripts = has_wasm_target()?;
    if has_scripts {
        assets.extend(scripts(&out)?);
    } else {
        println!(
            "cargo::warning=building without scripts; for live pages run `rustup target add {WASM_TARGET}` and build again"
        );
    }

    let mut version = Sha256::new();
    let mut table = String::new();
    for (name, bytes) in assets {
        version.update(&bytes);
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(&bytes)?;
        let (plain, packed) = (out.join(&name), out.join(format!("{name}.gz")));
        fs::write(&plain, bytes)?;
        fs::write(&packed, gzip.finish()?)?;
        writeln!(
            table,
            "Asset {{ name: {name:?}, plain: include_bytes!({plain:?}), gzip: include_bytes!({packed:?}) }},"
        )?;
    }
    let version = data_encoding::HEXLOWER.encode(&version.finalize());
    let code = format!(
        "pub const FOLDER: &str = \"/assets/{version:.12}\";\npub const HAS_SCRIPTS: bool = {has_scripts};\nstatic ASSETS: &[Asset] = &[{table}];"
    );
    Ok(fs::write(out.join("assets.rs"), code)?)
}

/// Each file's name and contents, by name.
fn files_in(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let read = |entry: fs::DirEntry| Ok((entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?));
    let mut files = fs::read_dir(folder)?.map(|entry| read(entry?)).collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

fn has_wasm_target() -> Result<bool> {
    let printed =
        Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", WASM_TARGET]).output()?;
    let libraries = PathBuf::from(String::from_utf8(printed.stdout)?.trim());
    // So that adding the target leads to a new build.
    println!("cargo::rerun-if-changed={}", libraries.display());
    Ok(libraries.is_dir())
}

fn scripts(out: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    // A folder of its own, as the outer build holds the lock on ours. All profiles share it.
    let target = out.ancestors().nth(4).context("OUT_DIR is not inside a target folder")?.join("wasm");
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args([
        "rustc",
        "--locked",
        "--package",
        "countersign-app",
        "--lib",
        "--crate-type",
        "cdylib",
        "--features",
        "hydrate",
    ]);
    cargo.args(["--profile", "wasm", "--target", WASM_TARGET, "--target-dir"]).arg(&target);
    for inherited in
        ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CLIPPY_ARGS", "CARGO_BUILD_BUILD_DIR"]
    {
        cargo.env_remove(inherited);
    }
    ensure!(cargo.status()?.success(), "the wasm build failed");

    let bound = out.join("bindings");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(target.join(WASM_TARGET).join("wasm/countersign_app.wasm"))
        .out_name("islands")
        .web(true)?
        .typescript(false)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&bound)?;
    ["islands.js", "islands_bg.wasm"]
        .into_iter()
        .map(|name| Ok((name.to_owned(), fs::read(bound.join(name))?)))
        .collect()
}
