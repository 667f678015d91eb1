//! Matches a need, as people phrase it, against what recipes say they are for.

use strum::VariantArray;

use super::Recipe;
use crate::base::Language;

/// Words past these are ignored, which bounds the work.
const MAX_QUERY_WORDS: usize = 60;
const MAX_WORD_LETTERS: usize = 40;
const NAME_WEIGHT: f32 = 3.0;
const REPLACES_WEIGHT: f32 = 1.5;
/// A recipe that fits much worse than the best one is noise.
const SHARE_OF_BEST: f32 = 0.4;

/// The recipes that fit, best first. All of them for an empty query.
pub(super) fn rank<'a>(recipes: &'a [Recipe], query: &str) -> Vec<&'a Recipe> {
    if query.trim().is_empty() {
        return recipes.iter().collect();
    }
    let query: Vec<String> = words(query).take(MAX_QUERY_WORDS).collect();
    let mut scored: Vec<(f32, &Recipe)> = recipes.iter().map(|recipe| (score(recipe, &query), recipe)).collect();
    scored.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let best = scored.first().map_or(0.0, |(score, _)| *score);
    scored.into_iter().filter(|(score, _)| *score > best * SHARE_OF_BEST).map(|(_, recipe)| recipe).collect()
}

/// Each word of the query counts once, for the best term that it helps to match.
fn score(recipe: &Recipe, query: &[String]) -> f32 {
    let mut best = vec![0.0_f32; query.len()];
    for (term, weight) in terms(recipe) {
        let matches: Option<Vec<(usize, f32)>> = words(term).map(|word| closest(&word, query)).collect();
        for (position, likeness) in matches.into_iter().flatten() {
            if let Some(best) = best.get_mut(position) {
                *best = best.max(likeness * weight);
            }
        }
    }
    best.iter().sum()
}

fn terms(recipe: &Recipe) -> impl Iterator<Item = (&str, f32)> {
    let keywords = Language::VARIANTS.iter().flat_map(|language| {
        let weights = std::iter::successors(Some(1.0_f32), |weight| Some((weight * 0.95).max(0.6)));
        recipe.text.in_language(*language).keywords.iter().map(String::as_str).zip(weights)
    });
    let replaces = recipe.replaces.iter().map(|product| (product.as_str(), REPLACES_WEIGHT));
    [(recipe.name.as_str(), NAME_WEIGHT)].into_iter().chain(replaces).chain(keywords)
}

fn closest(word: &str, query: &[String]) -> Option<(usize, f32)> {
    let candidates = query.iter().enumerate().filter_map(|(position, typed)| Some((position, likeness(word, typed)?)));
    candidates.max_by(|(_, a), (_, b)| a.total_cmp(b))
}

fn likeness(word: &str, typed: &str) -> Option<f32> {
    let ending = typed.strip_prefix(word);
    if ending.is_some_and(|ending| ["", "s", "es", "e", "en", "n"].contains(&ending)) {
        return Some(1.0);
    }
    // German joins words: "Familienkalender".
    if word.len() >= 4 && typed.len() >= word.len() + 4 && typed.contains(word) {
        return Some(0.8);
    }
    // Short words are too close to each other to tell a typo from another word.
    let allowed_typos = match word.len() {
        ..5 => return None,
        5..9 => 1,
        _ => 2,
    };
    let singular = typed.strip_suffix('s').unwrap_or(typed);
    let is_typo = [typed, singular].iter().any(|typed| strsim::osa_distance(word, typed) <= allowed_typos);
    (is_typo && word.bytes().next() == typed.bytes().next()).then_some(0.7)
}

/// In lower case and without accents, so that "Kalender" and "cumpleaños" match as people type them.
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| deunicode::deunicode(&format!("{word:.MAX_WORD_LETTERS$}")).to_lowercase())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::recipe::all;
    use super::*;

    fn found(query: &str) -> Vec<&'static str> {
        rank(all(), query).iter().map(|recipe| recipe.id.as_str()).collect()
    }

    #[test]
    fn everyday_needs_find_their_app_first() {
        for (query, recipe) in [
            ("I need a family calendar", "radicale"),
            ("Familienkalender", "radicale"),
            ("un calendario para mi familia", "radicale"),
            ("shared calender", "radicale"),
            ("something instead of Google Calendar", "radicale"),
            ("photo backup for my family", "copyparty"),
            ("Fotos sichern", "copyparty"),
            ("copia de seguridad de mis fotos", "copyparty"),
            ("Dropbox alternative", "copyparty"),
            ("a wiki for the team", "tiddlywiki"),
            ("Notizen", "tiddlywiki"),
            ("explore a CSV", "datasette"),
            ("RADICALE", "radicale"),
        ] {
            assert_eq!(found(query).first(), Some(&recipe), "{query}");
        }
    }

    #[test]
    fn a_need_that_nothing_meets_finds_nothing() {
        for query in
            ["a Minecraft server for my family", "ich brauche einen Passwortmanager", "quiero ver la tele", "???"]
        {
            assert_eq!(found(query), [""; 0], "{query}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_recipe_is_found_by_its_name_amid_any_text(
            before in "\\PC{0,20}",
            after in "\\PC{0,20}",
            pick: prop::sample::Index,
        ) {
            let recipe = pick.get(all());
            let query = format!("{before} {} {after}", recipe.name);
            prop_assert!(found(&query).contains(&recipe.id.as_str()));
        }
    }
}
