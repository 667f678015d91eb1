//! Matches a need, as people phrase it, against what recipes and their topics say they are for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;
use strum::VariantArray;

use super::Recipe;
use super::recipe::built_in_fingerprint;
use crate::base::Language;

/// Words past these are ignored, which bounds the work.
const MAX_QUERY_WORDS: usize = 60;
const MAX_WORD_LETTERS: usize = 40;
const NAME_WEIGHT: f32 = 3.0;
const REPLACES_WEIGHT: f32 = 1.7;
const PRODUCT_WEIGHT: f32 = 1.5;
const SIDE_TOPIC_WEIGHT: f32 = 0.75;
const TYPO: f32 = 0.6;
const SUMMARY_WEIGHT: f32 = 0.3;
/// Nobody has checked what an imported recipe says of itself.
const UNCHECKED_WEIGHT: f32 = 0.8;
/// A recipe that fits much worse than the best one is noise.
const SHARE_OF_BEST: f32 = 0.4;
/// One that can run here goes before one that cannot, if it fits about as well.
const RUNNABLE_SHARE: f32 = 0.6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vocabulary {
    stop_words: String,
    topics: BTreeMap<String, Topic>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Topic {
    products: Vec<String>,
    en: Vec<String>,
    de: Vec<String>,
    es: Vec<String>,
}

/// A test shows that it reads.
static VOCABULARY: LazyLock<Option<Vocabulary>> =
    LazyLock::new(|| toml::from_str(include_str!("../../../catalog/search.toml")).ok());

fn topics() -> impl Iterator<Item = (&'static String, &'static Topic)> {
    VOCABULARY.iter().flat_map(|vocabulary| &vocabulary.topics)
}

/// Those whose main word is among these.
pub(super) fn topics_of(keywords: &[String]) -> Vec<String> {
    let query = Query::new(&keywords.join(" "));
    let is_named =
        |topic: &Topic| query.matches(topic.en.iter().take(1).map(|term| (term.as_str(), 1.0))).contains(&1.0);
    topics().filter(|(_, topic)| is_named(topic)).map(|(id, _)| id.clone()).collect()
}

/// The recipes that fit, best first. All of them for an empty query.
pub(super) fn rank<'a>(
    mut recipes: Vec<&'a Recipe>,
    query: &str,
    can_run: impl Fn(&Recipe) -> bool,
) -> Vec<&'a Recipe> {
    if query.trim().is_empty() {
        recipes.sort_by_key(|recipe| !can_run(recipe));
        return recipes;
    }
    let query = Query::new(query);
    let by_topic: BTreeMap<&String, Vec<f32>> =
        topics().map(|(id, topic)| (id, query.matches(topic.terms()))).collect();
    let mut scored: Vec<(f32, &Recipe)> =
        recipes.into_iter().map(|recipe| (score(recipe, &query, &by_topic), recipe)).collect();
    scored.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let best = scored.first().map_or(0.0, |(score, _)| *score);
    scored.retain(|(score, _)| *score > best * SHARE_OF_BEST);
    // At most two, so that the best fit stays among the first three.
    let mut ahead = 0..2;
    let goes_first =
        |(score, recipe): &(f32, &Recipe)| can_run(recipe) && *score >= best * RUNNABLE_SHARE && ahead.next().is_some();
    let (first, others): (Vec<_>, Vec<_>) = scored.into_iter().partition(goes_first);
    first.into_iter().chain(others).map(|(_, recipe)| recipe).collect()
}

/// Each word of the query counts for the best term that it helps to match, and a little if a topic has it too.
fn score(recipe: &Recipe, query: &Query, by_topic: &BTreeMap<&String, Vec<f32>>) -> f32 {
    let own = query.matches(recipe.terms());
    let word = |(position, own): (usize, f32)| {
        let weighted = recipe.topics.iter().enumerate().filter_map(|(order, topic)| {
            Some(by_topic.get(topic)?.get(position)? * if order == 0 { 1.0 } else { SIDE_TOPIC_WEIGHT })
        });
        let topical = weighted.fold(0.0, f32::max);
        own.max(topical) + 0.15 * own.min(topical)
    };
    own.into_iter().enumerate().map(word).sum::<f32>()
        * if built_in_fingerprint(&recipe.id).is_some() { 1.0 } else { UNCHECKED_WEIGHT }
}

/// The main ones come first.
fn in_order(terms: &[String]) -> impl Iterator<Item = (&str, f32)> {
    terms.iter().map(String::as_str).zip(std::iter::successors(Some(1.0_f32), |weight| Some((weight * 0.97).max(0.65))))
}

impl Topic {
    fn terms(&self) -> impl Iterator<Item = (&str, f32)> {
        let products = self.products.iter().map(|product| (product.as_str(), PRODUCT_WEIGHT));
        products.chain([&self.en, &self.de, &self.es].into_iter().flat_map(|terms| in_order(terms)))
    }
}

impl Recipe {
    fn terms(&self) -> impl Iterator<Item = (&str, f32)> {
        let keywords =
            Language::VARIANTS.iter().flat_map(|language| in_order(&self.text.in_language(*language).keywords));
        let replaces = self.replaces.iter().map(|product| (product.as_str(), REPLACES_WEIGHT));
        // An imported one may have no other words.
        let summary =
            self.text.en.summary.split(' ').filter(|_| self.replaces.is_empty()).map(|word| (word, SUMMARY_WEIGHT));
        let short_name = self.name.split(" With ").next().unwrap_or_default();
        [(short_name, NAME_WEIGHT), (&self.id, NAME_WEIGHT)].into_iter().chain(replaces).chain(keywords).chain(summary)
    }
}

struct Query(Vec<String>);

impl Query {
    fn new(text: &str) -> Self {
        Self(words(text).take(MAX_QUERY_WORDS).collect())
    }

    /// For each word, the weight of the best term that it helps to match. All of a term's words must occur.
    fn matches<'a>(&self, terms: impl Iterator<Item = (&'a str, f32)>) -> Vec<f32> {
        let mut best = vec![0.0_f32; self.0.len()];
        for (term, weight) in terms {
            let matches: Option<Vec<(usize, f32)>> = words(term).map(|word| self.closest(&word)).collect();
            for (position, likeness) in matches.into_iter().flatten() {
                if let Some(best) = best.get_mut(position) {
                    *best = best.max(likeness * weight);
                }
            }
        }
        best
    }

    fn closest(&self, word: &str) -> Option<(usize, f32)> {
        let candidates =
            self.0.iter().enumerate().filter_map(|(position, typed)| Some((position, likeness(word, typed)?)));
        candidates.max_by(|(_, a), (_, b)| a.total_cmp(b))
    }
}

fn likeness(word: &str, typed: &str) -> Option<f32> {
    let is_inflected = |long: &str, short: &str| {
        long.strip_prefix(short).is_some_and(|ending| {
            ending == "s" || short.len() > 3 && ["es", "e", "en", "n", "er", "ing"].contains(&ending)
        })
    };
    if word == typed || is_inflected(typed, word) || is_inflected(word, typed) {
        return Some(1.0);
    }
    // German joins words: "Familienkalender".
    if word.len() >= 4 && typed.len() >= word.len() + 4 && typed.contains(word) {
        return Some(0.75);
    }
    let is_typo = |stem: &str| match word.len() {
        _ if word.bytes().next() != stem.bytes().next() || word.len().abs_diff(stem.len()) > 2 => false,
        ..4 => false,
        // Short words are close to each other, so only a slip with the same letters counts.
        4 => {
            strsim::osa_distance(word, stem) == 1
                && BTreeSet::from_iter(word.bytes()) == BTreeSet::from_iter(stem.bytes())
        }
        5..9 => strsim::osa_distance(word, stem) == 1,
        _ => strsim::osa_distance(word, stem) <= 2,
    };
    ["", "s", "e", "en", "es"].into_iter().filter_map(|ending| typed.strip_suffix(ending)).any(is_typo).then_some(TYPO)
}

/// In lower case and without accents, so that "Kalender" and "cumpleaños" match as people type them.
fn words(text: &str) -> impl Iterator<Item = String> {
    static STOP_WORDS: LazyLock<BTreeSet<&str>> =
        LazyLock::new(|| VOCABULARY.iter().flat_map(|vocabulary| vocabulary.stop_words.split_whitespace()).collect());
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.map(|word| deunicode::deunicode(&format!("{word:.MAX_WORD_LETTERS$}")).to_lowercase());
    // Germans write "ue" for "ü" too.
    words
        .map(|word| word.replace("ae", "a").replace("oe", "o").replace("ue", "u"))
        .filter(|word| !STOP_WORDS.contains(word.as_str()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::recipe::built_in;
    use super::*;
    use crate::runners::Need;

    fn found(query: &str, has_docker: bool) -> Vec<&'static Recipe> {
        rank(built_in().iter().collect(), query, |recipe| has_docker || recipe.need() != Need::Docker)
    }

    #[test]
    fn every_topic_has_a_recipe_and_every_recipe_a_topic() {
        let used: BTreeSet<_> = built_in().iter().flat_map(|recipe| &recipe.topics).collect();
        assert_eq!(used, topics().map(|(id, _)| id).collect());
        assert!(built_in().iter().all(|recipe| !recipe.topics.is_empty()));
    }

    #[test]
    fn what_runs_here_comes_first() {
        for (query, recipe) in [
            ("I need a family calendar", "radicale"),
            ("Familienkalender", "radicale"),
            ("shared calender", "radicale"),
            ("photo backup for my family", "copyparty"),
            ("Fotos sichern", "copyparty"),
            ("copia de seguridad de mis fotos", "copyparty"),
            ("Dropbox alternative", "copyparty"),
            ("explore a CSV", "datasette"),
        ] {
            assert_eq!(found(query, false)[0].id, recipe, "{query}");
        }
    }

    /// The phrases are model-written, and model-labelled with the topics that would fit.
    #[test]
    fn everyday_needs_find_a_fitting_app_among_the_first_three() {
        let cases = include_str!("needs.tsv").lines().filter_map(|line| line.split_once('\t'));
        let fits = |recipe: &&Recipe, topics: &str| {
            topics.split(',').any(|topic| recipe.topics.iter().any(|own| own == topic))
        };
        let is_missed = |(topics, query): &(&str, &str)| {
            [true, false]
                .into_iter()
                .any(|has_docker| !found(query, has_docker).iter().take(3).any(|recipe| fits(recipe, topics)))
        };
        let missed: Vec<_> = cases.clone().filter(is_missed).collect();
        assert!(missed.len() * 30 <= cases.clone().count(), "{} of {}: {missed:#?}", missed.len(), cases.count());
    }

    #[test]
    fn a_need_that_nothing_meets_finds_nothing() {
        for query in ["a Minecraft server for my family", "ich brauche ein Fahrrad", "quiero un cortafuegos", "???"] {
            assert_eq!(found(query, true).first().map(|recipe| &recipe.id), None, "{query}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, ..crate::seeded() })]

        #[test]
        fn a_recipe_is_found_by_its_name_amid_any_text(before in "\\PC{0,20}", after in "\\PC{0,20}", pick: prop::sample::Index) {
            let recipe = pick.get(built_in());
            let query = format!("{before} {} {after}", recipe.name);
            prop_assert!(found(&query, true).iter().any(|found| found.id == recipe.id));
        }
    }
}
