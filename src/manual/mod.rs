//! The pages under `docs/`, built in, so that people and the assistant read the same manual.

use std::sync::LazyLock;

use bm25::{Language, SearchEngine, SearchEngineBuilder};
use include_dir::{Dir, include_dir};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::ops::{Access, Command, Context, List, Operation, Reach, Read};
use crate::phrase;

pub const PATH: &str = "/dashboard/manual/{name}";

static DOCS: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs");
/// For those who work on Countersign. Their words would crowd out the answers for those who use it.
const NOT_SEARCHED: [&str; 3] = ["architecture", "contributing", "recipes"];
/// Words that people ask with, and the manual's own for them.
const SYNONYMS: [(&[&str], &str); 3] = [
    (&["safety", "secure", "security", "sicher", "sicherheit", "seguro", "seguridad"], "safe trusted"),
    (&["price", "prices", "pricing", "kosten", "kostet", "preis", "cuesta", "precio"], "costs"),
    // Every page is about Countersign, and the manual has the other two only as names of languages.
    (&["countersign", "de", "es"], ""),
];
const RESULTS: usize = 3;
const MAX_QUESTION_CHARACTERS: usize = 500;

#[derive(Clone, Copy)]
pub struct ManualPage {
    pub name: &'static str,
    pub title: &'static str,
    /// Markdown, without the title.
    pub text: &'static str,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Section {
    /// The address of its page in the console.
    pub page: String,
    pub heading: String,
    pub text: String,
}

pub fn pages() -> impl Iterator<Item = ManualPage> {
    DOCS.files().filter_map(|file| {
        let (title, text) = file.contents_utf8()?.strip_prefix("# ")?.split_once('\n')?;
        Some(ManualPage { name: file.path().file_stem()?.to_str()?, title, text })
    })
}

/// With each link to another file leading to that page of the console.
pub fn linked(markdown: &str) -> String {
    pages().fold(markdown.to_owned(), |text, page| {
        text.replace(&format!("]({}.md)", page.name), &format!("]({})", page.path()))
    })
}

impl ManualPage {
    fn path(self) -> String {
        PATH.replace("{name}", self.name)
    }
}

fn sections(page: ManualPage) -> impl Iterator<Item = Section> {
    let section = move |(index, part): (usize, &str)| {
        let (heading, text) = if index == 0 { (page.title, part) } else { part.split_once('\n')? };
        Some(Section { page: page.path(), heading: heading.to_owned(), text: text.trim().to_owned() })
    };
    page.text.split("\n## ").enumerate().filter_map(section).filter(|section| !section.text.is_empty())
}

fn search(question: &str) -> Vec<Section> {
    static INDEX: LazyLock<(Vec<Section>, SearchEngine<u32>)> = LazyLock::new(|| {
        let sections: Vec<Section> =
            pages().filter(|page| !NOT_SEARCHED.contains(&page.name)).flat_map(sections).collect();
        // A heading says most about its section, so it counts three times.
        let corpus =
            sections.iter().map(|Section { heading, text, .. }| format!("{heading} {heading} {heading} {text}"));
        let engine = SearchEngineBuilder::<u32>::with_corpus(Language::English, corpus).build();
        (sections, engine)
    });
    let (sections, engine) = &*INDEX;
    let question = format!("{question:.MAX_QUESTION_CHARACTERS$}").to_lowercase();
    let words = question.split_whitespace().map(|word| {
        let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
        SYNONYMS.iter().find(|(asked, _)| asked.contains(&bare)).map_or(word, |(_, own)| own)
    });
    engine
        .search(&words.collect::<Vec<_>>().join(" "), RESULTS)
        .iter()
        .filter_map(|found| sections.get(found.document.id as usize))
        .map(|section| Section { text: linked(&section.text), ..section.clone() })
        .collect()
}

/// Searches the manual of Countersign itself: safety, privacy, cost, teams, keys, self-hosting,
/// limits. If no section answers the question, say that you do not know.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchManual {
    /// A few key words, in English.
    pub question: String,
}

impl Operation for SearchManual {
    const NAME: &str = "manual.search";
    const ACCESS: Access = Access::Oneself;
    const REACH: Reach<Self> =
        Reach::lookup(Command { name: "help", fields: &["question"], label: || phrase!(tool_manual_search) });

    type Output = List<Section>;
}

impl Read for SearchManual {
    async fn read(self, _: &mut Context) -> Result<Self::Output> {
        Ok(List::whole(search(&self.question)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_find_the_section_that_answers_them() {
        for (question, answer) in [
            ("Is Countersign safe?", "cannot change anything"),
            ("safety", "cannot change anything"),
            ("¿Es seguro?", "Not trusted are"),
            ("What does it cost?", "billed by OpenRouter"),
            ("pricing", "billed by OpenRouter"),
            ("Can the owner read my conversations?", "Nobody else can open"),
            ("I forgot my password", "reset-password"),
            ("How do I use HTTPS?", "reverse proxy"),
            ("invite someone", "single use"),
            ("connect Claude Code", "/mcp/countersign"),
        ] {
            assert!(search(question).iter().any(|section| section.text.contains(answer)), "{question}");
        }
    }

    #[test]
    fn a_section_has_only_addresses_that_work_in_the_console() {
        let found = search("How do I use HTTPS?").into_iter().find(|one| one.text.contains("wildcard")).unwrap();
        assert_eq!(found.page, "/dashboard/manual/self-hosting");
        assert!(found.text.contains("](/dashboard/manual/replicas)") && !found.text.contains(".md)"));
    }

    #[test]
    fn what_the_manual_is_silent_on_finds_nothing() {
        for question in ["What is the capital of France?", "Countersign Kubernetes", ""] {
            assert!(search(question).is_empty(), "{question}");
        }
    }

    #[test]
    fn every_page_has_a_title_and_every_link_between_pages_leads_somewhere() {
        assert_eq!(pages().count(), DOCS.files().count());
        for target in pages().flat_map(|page| page.text.split("](").skip(1)).filter_map(|rest| rest.split_once(')')) {
            assert!(target.0.starts_with("http") || DOCS.contains(target.0), "{}", target.0);
        }
    }
}
