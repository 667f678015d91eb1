//! The placeholders in a manifest, such as `{settings.region}`. Other braces stay as they are.

pub(super) fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    template.split('{').skip(1).filter_map(|piece| Some(split(piece)?.0))
}

/// `None` if one of them has no value. What is filled in is not searched for more.
pub(super) fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut pieces = template.split('{');
    let mut filled = pieces.next()?.to_owned();
    for piece in pieces {
        match split(piece) {
            Some((name, rest)) => filled.extend([value(name)?.as_str(), rest]),
            None => filled.extend(["{", piece]),
        }
    }
    Some(filled)
}

pub(super) fn is_secret(placeholder: &str) -> bool {
    placeholder.starts_with("secrets.")
        || (placeholder.starts_with("connections.") && placeholder.ends_with(".password"))
}

fn split(piece: &str) -> Option<(&str, &str)> {
    piece.split_once('}').filter(|(name, _)| {
        ["code", "data"].contains(name)
            || ["settings.", "secrets.", "connections."].iter().any(|kind| name.starts_with(kind))
    })
}
