use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::views_setup;
use crate::base::{Phrase, Result};
use crate::ops::{Command, Context, Field};
use crate::phrase;
use crate::plugins::{Offered, Setup};

const MAX_DESCRIBED: usize = 10;
const MAX_NAMED: usize = 100;
const MAX_ARGUMENTS: usize = 30;

/// Finds installed functions with their arguments. Call it before writing a rule.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindFunctions {
    /// English words from a name or description, such as `mail send`. By default, all.
    pub query: Option<String>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct FoundFunctions {
    /// The best fits first.
    pub functions: Vec<FoundFunction>,
    /// The names of some more.
    pub others: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct FoundFunction {
    pub name: String,
    pub does: Phrase,
    pub description: String,
    /// Each as `name: type`.
    pub arguments: Vec<String>,
}

views_setup!(FindFunctions => FoundFunctions, "setup.functions", Command { name: "functions", fields: &["query"], label: || phrase!(tool_setup_functions) });

impl FindFunctions {
    async fn look(self, cx: &mut Context) -> Result<FoundFunctions> {
        let (setup, query) = (Setup::of(cx).await?, self.query.unwrap_or_default().to_lowercase());
        let words: Vec<&str> =
            query.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(MAX_DESCRIBED).collect();
        let fit = |offered: &Offered| {
            let count = |text: &str| words.iter().filter(|word| text.contains(**word)).count();
            2 * count(&offered.function.name.to_lowercase()) + count(&offered.description().to_lowercase())
        };
        let mut all: Vec<&Offered> = setup.functions().map(|offered| &**offered).collect();
        all.sort_by_cached_key(|offered| std::cmp::Reverse(fit(offered)));
        let described = all.iter().take(MAX_DESCRIBED).take_while(|offered| words.is_empty() || fit(offered) > 0);
        let described = described.map(|offered| FoundFunction {
            name: offered.function.name.clone(),
            does: setup.plan(offered).traits.label(),
            description: format!("{:.200}", offered.description()),
            arguments: offered
                .input_schema()
                .into_iter()
                .flat_map(Field::all_in)
                .take(MAX_ARGUMENTS)
                .map(argument)
                .collect(),
        });
        let functions: Vec<_> = described.collect();
        let others = all.iter().skip(functions.len()).take(MAX_NAMED).map(|offered| offered.function.name.clone());
        Ok(FoundFunctions { others: others.collect(), functions })
    }
}

/// Without its default or examples, into which a server may have put a setting.
fn argument(field: Field) -> String {
    let kinds =
        field.schema.get("type").map_or("any".to_owned(), |kinds| Value::to_string(kinds).replace(['"', '[', ']'], ""));
    format!("{:.60}{}: {kinds:.60}", field.name, if field.is_required { "" } else { " (optional)" })
}
