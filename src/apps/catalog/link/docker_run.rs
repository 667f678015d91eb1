use serde_json::{Map, Value, json};

/// Options that take no value.
const FLAGS: [&str; 11] =
    ["-d", "--detach", "--rm", "-i", "-t", "-it", "-dit", "-itd", "--init", "--tty", "--interactive"];
/// A path below these is the host's own, and not a folder that the reader is meant to choose.
const SYSTEM: [&str; 7] = ["/var/run", "/run", "/dev", "/proc", "/sys", "/lib", "/var/lib/docker"];

/// A `docker run` command as a Compose file, which is then checked like any other.
pub(super) fn as_compose(words: &[String]) -> Option<String> {
    let mut words = words.iter().map(String::as_str);
    (matches!(words.next()?, "docker" | "podman") && words.next()? == "run").then_some(())?;
    let mut service = Map::new();
    let image = loop {
        let (option, value) = match words.next()? {
            flag if FLAGS.contains(&flag) => continue,
            "--privileged" => ("--privileged", "true"),
            image if !image.starts_with('-') => break image,
            option => option.split_once('=').or_else(|| Some((option, words.next()?)))?,
        };
        let (key, value) = match option {
            "--name" | "--restart" | "--pull" => continue,
            "-p" | "--publish" => ("ports", value.to_owned()),
            "-e" | "--env" => ("environment", value.to_owned()),
            "-v" | "--volume" => ("volumes", volume(value)),
            "--cap-add" => ("cap_add", value.to_owned()),
            "--device" => ("devices", value.to_owned()),
            // What the user's own shell would have filled in.
            "-u" | "--user" if value.contains('$') => continue,
            other => {
                let key = other.trim_start_matches('-').replace('-', "_");
                let key = if key.starts_with("net") { "network_mode".to_owned() } else { key };
                service.insert(key, value.into());
                continue;
            }
        };
        service.entry(key).or_insert(json!([])).as_array_mut()?.push(value.into());
    };
    service.insert("image".to_owned(), image.into());
    service.extend(
        Some(Value::from_iter(words))
            .filter(|command| *command != json!([]))
            .map(|command| ("command".to_owned(), command)),
    );
    Some(format!("{:#}", json!({ "services": { "app": service } })))
}

fn volume(written: &str) -> String {
    match written.split_once(':') {
        Some((source, _)) if source == "/" || SYSTEM.iter().any(|system| source.starts_with(system)) => {
            written.to_owned()
        }
        Some((source, _)) if source.starts_with("/etc/") => written.to_owned(),
        Some((source, rest)) if source.contains(['/', '$', '.', '~']) => {
            format!("./{}:{rest}", rest.split(':').next().unwrap_or(rest))
        }
        _ => written.to_owned(),
    }
}
