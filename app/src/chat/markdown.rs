//! The model's text as HTML: no raw HTML, no images, and links only to addresses we can vouch for.

use countersign_domain::apps::catalog;
use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream, html};
use url::Url;

use crate::web::paths;

/// The addresses that may become links. By default there are none.
#[derive(Default)]
pub struct Links {
    console: Option<Url>,
    known: Vec<Url>,
}

impl Links {
    /// The console's pages, the catalog's home pages, and what the person `wrote` themselves.
    pub fn new<'a>(console: &Url, wrote: impl Iterator<Item = &'a str>) -> Self {
        let finder = finder();
        let written = wrote.flat_map(|text| finder.links(text)).map(|link| link.as_str());
        let known = written.chain(catalog::homepages().map(|page| -> &'a str { page })).flat_map(Url::parse);
        Self {
            console: Some(console.clone()),
            known: known.filter(|url| matches!(url.scheme(), "http" | "https")).collect(),
        }
    }

    /// The address as a browser would read it, if it is allowed.
    fn target(&self, address: &str) -> Option<String> {
        let console = self.console.as_ref()?;
        let url = console.join(address).ok()?;
        if url.origin() == console.origin() && url.path().starts_with(paths::HOME) {
            // A query could switch the workspace or put words in the page.
            return Some(url.path().to_owned());
        }
        self.known.contains(&url).then(|| url.into())
    }
}

pub fn render(text: &str, links: &Links) -> String {
    let mut events = Vec::new();
    // For each open link or image, what closes it.
    let mut closers: Vec<Event> = Vec::new();
    let mut in_code = false;
    for event in TextMergeStream::new(Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)) {
        match event {
            Event::Html(raw) | Event::InlineHtml(raw) => events.push(Event::Text(raw)),
            Event::Start(Tag::HtmlBlock) => events.push(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => events.push(Event::End(TagEnd::Paragraph)),
            // A heading is how a card begins.
            Event::Start(Tag::Heading { .. }) => events.extend([Tag::Paragraph, Tag::Strong].map(Event::Start)),
            Event::End(TagEnd::Heading(_)) => events.extend([TagEnd::Strong, TagEnd::Paragraph].map(Event::End)),
            Event::Start(Tag::Image { .. }) => closers.push(Event::Text("".into())),
            Event::Start(Tag::Link { link_type, dest_url, .. }) => match links.target(&dest_url) {
                Some(target) if link_type != LinkType::Email => {
                    events.push(link(target));
                    closers.push(Event::End(TagEnd::Link));
                }
                _ if matches!(link_type, LinkType::Autolink | LinkType::Email) => closers.push(Event::Text("".into())),
                _ => closers.push(Event::Text(format!(" ({dest_url})").into())),
            },
            Event::End(TagEnd::Link | TagEnd::Image) => events.extend(closers.pop()),
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                in_code = !in_code;
                events.push(if in_code {
                    Event::Start(Tag::CodeBlock(pulldown_cmark::CodeBlockKind::Indented))
                } else {
                    event
                });
            }
            // Alignment is written as a style attribute, which our content policy forbids.
            Event::Start(Tag::Table(_)) => events.push(Event::Start(Tag::Table(Vec::new()))),
            Event::Text(text) if closers.is_empty() && !in_code => events.extend(linked(&text, links)),
            other => events.push(other),
        }
    }
    let mut output = String::new();
    html::push_html(&mut output, events.into_iter());
    output
}

/// Plain text, with the allowed addresses in it as links.
fn linked(text: &str, links: &Links) -> Vec<Event<'static>> {
    let spans = finder().spans(text).map(|span| {
        let words = Event::Text(span.as_str().to_owned().into());
        match span.kind().and_then(|_| links.target(span.as_str())) {
            Some(target) => vec![link(target), words, Event::End(TagEnd::Link)],
            None => vec![words],
        }
    });
    spans.flatten().collect()
}

fn link(target: String) -> Event<'static> {
    Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url: target.into(), title: "".into(), id: "".into() })
}

fn finder() -> LinkFinder {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]);
    finder
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn html(text: &str) -> String {
        let links =
            Links::new(&"http://console.test/".parse().unwrap(), ["see https://mine.example/page."].into_iter());
        render(text, &links).trim().to_owned()
    }

    #[test]
    fn only_vouched_addresses_become_links() {
        assert_eq!(html("[apps](/dashboard/apps?workspace=x)"), r#"<p><a href="/dashboard/apps">apps</a></p>"#);
        assert!(html("https://radicale.org").contains(r#"href="https://radicale.org/""#));
        assert!(html("[it](https://mine.example/page)").contains("href"));
        for address in [
            "https://mine.example/page?leak=1",
            "https://other.example/",
            "//other.example/dashboard",
            "/\\other.example/dashboard",
            "/dashboard/../open/app?to=x",
            "javascript:alert(1)",
            "http://console.test@other.example/dashboard",
        ] {
            assert!(!html(&format!("[click]({address}) {address} <{address}>")).contains("<a"), "{address}");
        }
        assert_eq!(html("[click](https://other.example/)"), "<p>click (https://other.example/)</p>");
    }

    #[test]
    fn no_image_loads() {
        assert_eq!(html("![a](https://other.example/x.png) ![b][ref]\n\n[ref]: /dashboard"), "<p>a b</p>");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn only_plain_formatting_comes_out(
            text in r#"(<form>|<img src=x>|<button class="card">|!\[a\]\(b\)|\[|\]\(/dashboard\)|```card|# |- \[x\] |\|a\|\n\|:-\|\n|\n|\n\n|[*_`>"a ]){0,14}"#
        ) {
            let allowed = "p em strong del code pre ul ol li blockquote table thead tbody tr th td a hr br";
            for tag in html(&text).split('<').skip(1).map(|rest| rest.split('>').next().unwrap().trim_matches(['/', ' '])) {
                prop_assert!(tag == r#"a href="/dashboard""# || allowed.split(' ').any(|name| name == tag), "{}", tag);
            }
        }
    }
}
