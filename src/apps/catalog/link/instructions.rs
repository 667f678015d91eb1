//! How to run an app, from the code blocks of its README or docs page.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::{Found, Recipe, docker_run};
use crate::base::Result;
use crate::runners::{Containers, Files, Program, Published, Runtime};

const MAX_BLOCKS: usize = 200;

pub(super) fn read(name: &str, page: &str) -> Found {
    let page = page.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let start = format!("{:.15}", page.trim_start()).to_lowercase();
    let (text, mut blocks) = match start.starts_with("<!doctype") || start.starts_with("<html") {
        true => of_html(&page).unwrap_or_default(),
        false if page.starts_with("services:") || page.contains("\nservices:") && !page.contains("```") => {
            (page.clone(), vec![page])
        }
        false => (page.clone(), of_markdown(&page)),
    };
    blocks.truncate(MAX_BLOCKS);
    let commands: Vec<Vec<String>> = blocks.iter().flat_map(|block| commands(block)).collect();
    let files = blocks.into_iter().filter(|block| block.lines().any(|line| line.trim_end() == "services:"));
    let files = files.chain(commands.iter().filter_map(|words| docker_run::as_compose(words)));
    let recipes =
        files.map(|compose| Recipe::of_compose(name, Containers { compose, ..Containers::default() }, None, None));
    Found { recipes: recipes.chain(package(&commands, &text)).collect(), text }
}

fn of_html(page: &str) -> Option<(String, Vec<String>)> {
    let document = tl::parse(page, tl::ParserOptions::default()).ok()?;
    let texts = |selector: &str| -> Vec<String> {
        let nodes =
            document.query_selector(selector).into_iter().flatten().filter_map(|node| node.get(document.parser()));
        nodes.map(|node| html_escape::decode_html_entities(&node.inner_text(document.parser())).into_owned()).collect()
    };
    Some((texts("h1, p, pre").join("\n"), texts("pre")))
}

fn of_markdown(page: &str) -> Vec<String> {
    let (mut blocks, mut open) = (Vec::new(), None);
    for event in Parser::new(page) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(_)), _) => open = Some(String::new()),
            (Event::Text(text), Some(block)) => block.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            (Event::Code(code), _) => blocks.push(code.into_string()),
            _ => {}
        }
    }
    blocks
}

/// The words of each line, without a prompt.
fn commands(block: &str) -> Vec<Vec<String>> {
    let words = |line: &str| {
        Some(shlex::split(line)?.into_iter().skip_while(|word| ["$", "sudo"].contains(&word.as_str())).collect())
    };
    block.replace("\\\n", " ").lines().filter_map(words).collect()
}

/// One that is installed from its registry, started by its own name, and said to listen on a port.
fn package(commands: &[Vec<String>], text: &str) -> Option<Result<Recipe>> {
    let after_host = ["localhost:", "127.0.0.1:"].into_iter().flat_map(|host| text.split(host).skip(1));
    let port = after_host.filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()).next()?;
    let (runtime, package) = commands.iter().find_map(|words| {
        let plain: Vec<&str> = words.iter().map(String::as_str).filter(|word| !word.starts_with('-')).collect();
        let (runtime, typed) = match plain.as_slice() {
            [.., "pip" | "pip3" | "pipx" | "tool", "install", typed] | ["uvx", typed, ..] => (Runtime::Python, typed),
            ["npm", "install" | "i", typed] | ["npx", typed, ..] => (Runtime::Node, typed),
            _ => return None,
        };
        Some((runtime, Published::parse(runtime, typed, None, &[]).filter(|_| !typed.ends_with(".txt"))?))
    })?;
    let arguments = commands.iter().find_map(|words| {
        let mut words = words.iter().skip_while(|word| ["npx", "uvx", "-y"].contains(&word.as_str()));
        words
            .next()
            .is_some_and(|first| package.name.ends_with(first.as_str()) || first.starts_with(&package.name))
            .then_some(words)
    })?;
    let mut files = Files::new();
    package.name_in(&mut files);
    let program = Program {
        runtime,
        lock: files.into_iter().map(|(name, text)| (name, String::from_utf8_lossy(&text).into_owned())).collect(),
        start: [format!("{{code}}/{}", package.usual_script())].into_iter().chain(arguments.cloned()).collect(),
        port: Some(port),
        // Only this folder outlasts a restart.
        env: [("HOME".to_owned(), "{data}".to_owned())].into(),
        health: "/".to_owned(),
        ..Program::default()
    };
    let version = if package.is_pinned { package.requirement.rsplit('=').next()? } else { "latest" }.to_owned();
    Some(Ok(Recipe { name: package.name, version, program: Some(program), ..Recipe::default() }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::Language;

    fn parts(page: &str) -> String {
        read("app", page).recipes.remove(0).unwrap().parts().unwrap().say(Language::English)
    }

    #[test]
    fn each_way_of_giving_instructions_is_understood() {
        for (page, expected) in [
            ("Run:\r\n```yaml\r\nservices:\r\n  a:\r\n    image: one:1\r\n    ports: ['80:80']\r\n```", "one:1"),
            ("```\n$ sudo docker run -d --name x \\\n -p 81:80 -v $PWD/d:/d -e A=b two:2\n```", "two:2"),
            ("<!DOCTYPE html><pre><code><span>docker</span> run -p=80:80 &quot;three:3&quot;</code></pre>", "three:3"),
            (
                "`pip install -U four`, then `four serve` and open http://localhost:5000.",
                "python_modules/bin/four serve",
            ),
            ("```\nnpx five@1.2.3 --open\n```\nat 127.0.0.1:3000", "node_modules/.bin/five --open"),
        ] {
            assert_eq!(parts(page), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_page_with_no_command_gives_no_recipe(page in "(<html>|```|<pre>|\\PC{0,9}|\n){0,12}") {
            prop_assert!(read("app", &page).recipes.is_empty());
        }
    }
}
