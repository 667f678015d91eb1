use super::{Error, Phrase, Result};
use crate::phrase;

/// What a person calls an app, a team or themselves: one tidy line, in any script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    pub const MAX_CHARACTERS: usize = 60;

    pub fn parse(field: &str, typed: &str) -> Result<Self> {
        let name = tidy(typed);
        // Browsers resolve a name made only of dots as a path.
        let is_dots = name.chars().all(|c| c == '.');
        if is_dots || name.chars().count() > Self::MAX_CHARACTERS || name.chars().any(is_hidden) {
            return Err(Error::invalid(field, phrase!(error_name, limit = Self::MAX_CHARACTERS)));
        }
        Ok(Self(name))
    }

    /// What two spellings of one name have in common.
    pub fn key(typed: &str) -> String {
        tidy(typed).to_lowercase()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn tidy(typed: &str) -> String {
    typed.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What is left of any text in lower-case letters, digits and hyphens.
pub fn slug(text: &str) -> String {
    let lower = deunicode::deunicode(text).to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{:.80}", words.join("-")).trim_end_matches('-').to_owned()
}

/// A short free text such as a reason, without spaces round it. A blank one is none.
pub fn note(field: &str, typed: Option<&str>) -> Result<Option<String>> {
    const MAX_CHARACTERS: usize = 1000;
    match typed.map(str::trim).filter(|text| !text.is_empty()) {
        Some(text) if text.chars().count() > MAX_CHARACTERS => {
            Err(Error::invalid(field, phrase!(error_note_long, limit = MAX_CHARACTERS)))
        }
        text => Ok(text.map(|text| text.chars().filter(|&c| c == '\n' || !is_hidden(c)).collect())),
    }
}

/// Says that there is no `typed`, and what may have been meant.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Phrase {
    let typed: String = typed.chars().take(200).collect();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&typed.to_lowercase(), &name.to_lowercase());
    let known: Vec<&str> = known.into_iter().collect();
    match known.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other))) {
        Some(name) if likeness(name) >= 0.5 => phrase!(unknown_name_like, name = &typed, suggestion = *name),
        Some(_) if known.len() <= 12 => phrase!(unknown_name_among, name = &typed, known = known.join(", ")),
        _ => phrase!(unknown_name, name = &typed),
    }
}

/// Direction overrides would let a text reorder the sentence around it.
fn is_hidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// With what has no shape spelt out, for someone who must see all that they agree to.
pub fn visible(text: &str) -> String {
    let is_unseen = |c: char| {
        let is_mark = matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}'..='\u{2065}' | '\u{e0000}'..='\u{e007f}');
        is_mark || (is_hidden(c) && !matches!(c, '\n' | '\t'))
    };
    text.chars().map(|c| if is_unseen(c) { c.escape_unicode().to_string() } else { c.to_string() }).collect()
}
