//! Packages from conda-forge. A lock names each one's file and hash, so nothing is solved at an install.

use std::env::consts::ARCH;
use std::path::Path;

use super::Files;
use super::layout::text;
use crate::base::{Error, Result};
use crate::phrase;

/// The setting that says where channels are.
pub(super) const CHANNELS: &str = "MAMBA_CHANNEL_ALIAS";
/// The folder of the installed packages.
pub(super) const PREFIX: &str = "env";
const ADDRESSES: &str = "addresses.txt";

/// Adds the list of packages as the installer takes it.
pub(super) fn add_addresses(files: &mut Files, channels: Option<&str>) -> Result<()> {
    // micromamba tells a login only as stars. The app could read it in the list anyway.
    let channels =
        channels.filter(|url| !url.contains('*')).ok_or_else(|| Error::conflict(phrase!(error_conda_channels)))?;
    let name = format!("conda-{ARCH}.lock");
    let lock = files.get(&name).ok_or_else(|| Error::conflict(phrase!(error_no_lock, file = &name)))?;
    let mut addresses = "@EXPLICIT\n".to_owned();
    let lock = String::from_utf8_lossy(lock);
    for line in lock.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty()) {
        if !is_pinned(line) {
            return Err(Error::conflict(phrase!(error_conda_lock, file = name, text = format!("{line:.100}"))));
        }
        addresses += &format!("{}/conda-forge/{line}\n", channels.trim_end_matches('/'));
    }
    files.insert(ADDRESSES.to_owned(), addresses.into());
    Ok(())
}

/// For micromamba, in the folder `staging`, whose contents will be in `installed`.
pub(super) fn arguments(staging: &Path, installed: &Path, scratch: &Path) -> Vec<String> {
    let fixed = "create --yes --no-rc --always-copy --no-pyc --skip-run-link-scripts --file";
    let folders = [
        ("--prefix", staging.join(PREFIX)),
        ("--relocate-prefix", installed.join(PREFIX)),
        ("--root-prefix", scratch.join("mamba")),
    ];
    let folders = folders.into_iter().flat_map(|(option, folder)| [option.to_owned(), text(&folder)]);
    fixed.split(' ').chain([ADDRESSES]).map(str::to_owned).chain(folders).collect()
}

/// Whether it reads `PLATFORM/FILE#SHA256`, and so cannot lead out of the channel.
fn is_pinned(line: &str) -> bool {
    let is_name = |name: &str| {
        !name.is_empty()
            && !name.starts_with('.')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "._+!-".contains(c))
    };
    line.split_once('#').is_some_and(|(path, hash)| {
        path.split_once('/').is_some_and(|(platform, file)| is_name(platform) && is_name(file))
            && hash.len() == 64
            && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_line_that_is_taken_stays_in_the_channel(path in r"([a.%/\\?@: ]|\.\.|noarch/){1,6}", hash in "[0f]{63,64}") {
            let mut files = Files::from([(format!("conda-{ARCH}.lock"), format!("\u{feff}{path}#{hash}\r\n\r\n").into())]);
            if add_addresses(&mut files, Some("https://channels.test/")).is_ok() {
                let url: url::Url = String::from_utf8_lossy(&files[ADDRESSES]).lines().nth(1).unwrap().parse().unwrap();
                prop_assert_eq!(url.path(), format!("/conda-forge/{}", path.trim()));
                prop_assert_eq!(url.fragment().map(str::len), Some(64));
            }
        }
    }
}
