//! The functions that come with a plugin's grants, for all of its agents.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use strum::{Display, VariantArray};

use super::manifest::RESERVED_NAME;
use super::{Agent, Grants, Offered, Plugin};
use crate::mcp::Object;
use crate::policy::{Effect, Function, FunctionType, Rule, Selector, Traits, plugin_and_tool};

#[derive(Clone, Copy, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum BuiltIn {
    RecordsPut,
    RecordsQuery,
    Results,
}

impl BuiltIn {
    pub fn named(function: &str) -> Option<Self> {
        let tool = function.strip_prefix(RESERVED_NAME)?.strip_prefix('.')?;
        Self::VARIANTS.iter().copied().find(|one| one.to_string() == tool)
    }

    fn offered(self) -> Offered {
        let text = |description: &str| json!({ "type": "string", "description": description });
        let (description, properties, required) = match self {
            Self::RecordsPut => (
                "Stores a record under its key, in place of any that is there. Without a value, deletes it.",
                json!({ "collection": { "type": "string" }, "key": { "type": "string" }, "value": { "type": "object" } }),
                json!(["collection", "key"]),
            ),
            Self::RecordsQuery => (
                "Lists up to 50 of a collection's records, by their keys.",
                json!({
                    "collection": { "type": "string" },
                    "where": { "type": "object", "description": "Only those whose value has these very fields" },
                    "after": text("The last key of the answer before, if it said that there are more"),
                }),
                json!(["collection"]),
            ),
            Self::Results => (
                "Lists the final answers of a plugin's latest jobs.",
                json!({ "plugin": text("Its name") }),
                json!(["plugin"]),
            ),
        };
        // Another agent wrote what is read here, perhaps at an outsider's word.
        let read = Traits { kind: FunctionType::Read, private_data: true, outside_input: true, ..Traits::default() };
        let declared =
            if self == Self::RecordsPut { Traits { kind: FunctionType::Write, ..Traits::default() } } else { read };
        let name = format!("{RESERVED_NAME}.{self}");
        let suggested = [Rule::new(name.as_str().into(), Effect::Allow, "granted".to_owned())].into();
        Offered {
            function: Function { name, declared, doubt: None, suggested },
            server: String::new(),
            exposed_name: format!("{RESERVED_NAME}__{self}"),
            definition: json!({ "description": description, "inputSchema": { "type": "object", "properties": properties, "required": required } }).into(),
            is_listed: true,
        }
    }
}

impl Offered {
    pub fn built_in() -> &'static [Arc<Self>] {
        static ALL: LazyLock<Vec<Arc<Offered>>> =
            LazyLock::new(|| BuiltIn::VARIANTS.iter().map(|one| one.offered().into()).collect());
        &ALL
    }
}

impl Grants {
    /// The collections or plugins that a built-in function may be called on.
    pub fn subjects_of(&self, function: BuiltIn) -> Vec<&str> {
        let read = |kind: &'static str| self.reads.iter().filter_map(move |read| read.strip_prefix(kind));
        let filled = self.provides.iter().map(String::as_str);
        match function {
            BuiltIn::RecordsPut => filled.collect(),
            BuiltIn::RecordsQuery => filled.chain(read("records:")).collect(),
            BuiltIn::Results => read("results:").collect(),
        }
    }

    /// False if it is a built-in function, and the arguments name something that was not granted.
    pub fn cover(&self, function: &str, arguments: &Object) -> bool {
        BuiltIn::named(function).is_none_or(|function| {
            let subject = arguments.get(if function == BuiltIn::Results { "plugin" } else { "collection" });
            subject.and_then(Value::as_str).is_some_and(|subject| self.subjects_of(function).contains(&subject))
        })
    }
}

impl Plugin {
    /// Whether one of its agents may call a function, which is named in full.
    pub fn lets(&self, agent: &Agent, function: &str) -> bool {
        if let Some(built_in) = BuiltIn::named(function) {
            return !self.grants.subjects_of(built_in).is_empty();
        }
        let is_used =
            || self.grants.uses.iter().any(|used| Selector::from(used.as_str()).includes(function, Traits::default()));
        (plugin_and_tool(function).0 == self.name() || is_used())
            && self.manifest.functions_of(agent).includes(function, Traits::default())
    }
}
