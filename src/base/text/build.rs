//! Checks that the translations agree, and declares one type per message for `phrase!` to name.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

/// Each message's variables, by its key.
type Messages = BTreeMap<String, BTreeSet<String>>;

fn main() -> Result<(), Box<dyn Error>> {
    // Macros embed these folders, and would not notice a new file in them.
    println!("cargo::rerun-if-changed=catalog\ncargo::rerun-if-changed=docs\ncargo::rerun-if-changed=migrations");

    let english = messages("en")?;
    for language in ["de", "es"] {
        let translated = messages(language)?;
        for key in english.keys().chain(translated.keys()) {
            if english.get(key) != translated.get(key) {
                println!("cargo::error=`{key}` or its variables differ between en.ftl and {language}.ftl");
            }
        }
    }

    let mut code = String::new();
    for (key, variables) in english {
        let fields: String = variables.iter().map(|name| format!("pub {name}: (), ")).collect();
        writeln!(code, "pub struct {key} {{ {fields}}}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("keys.rs"), code)?)
}

fn messages(language: &str) -> Result<Messages, Box<dyn Error>> {
    let path = format!("app/locales/{language}.ftl");
    println!("cargo::rerun-if-changed={path}");
    let source = fs::read_to_string(&path)?;
    let resource =
        fluent_syntax::parser::parse(source.as_str()).map_err(|(_, errors)| format!("{path}: {errors:?}"))?;

    let mut messages = Messages::new();
    for entry in resource.body {
        if let Entry::Message(message) = entry {
            let variables = message.value.iter().flat_map(pattern_variables).collect();
            if messages.insert(message.id.name.to_owned(), variables).is_some() {
                return Err(format!("{path}: `{}` is defined twice", message.id.name).into());
            }
        }
    }
    Ok(messages)
}

fn pattern_variables(pattern: &Pattern<&str>) -> Vec<String> {
    let mut found = Vec::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (inline, variants) = match expression {
            Expression::Inline(inline) => (inline, [].as_slice()),
            Expression::Select { selector, variants } => (selector, variants.as_slice()),
        };
        if let InlineExpression::VariableReference { id } = inline {
            found.push(id.name.to_owned());
        }
        found.extend(variants.iter().flat_map(|variant| pattern_variables(&variant.value)));
    }
    found
}
