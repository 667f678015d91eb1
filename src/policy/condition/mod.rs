//! A rule's condition, in the Common Expression Language.

mod check;
mod helpers;
mod scope;
mod shape;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cel_interpreter::common::ast::{Expr, SourceInfo};
use cel_interpreter::{Env, IdedExpr, RuntimeOptions, extensions};
use parking_lot::Mutex;
pub(super) use scope::Scope;
pub use scope::Variable;
use serde_json::Value;
use shape::Shape;

use crate::base::Phrase;
use crate::phrase;

const MAX_CHARACTERS: usize = 2000;
const MAX_BRACKETS: usize = 16;
const MAX_ITERATIONS: u64 = 20_000;
/// The parser needs megabytes for what these limits allow, and an overflow would end the process.
const PARSER_STACK_BYTES: usize = 256 << 20;
const MAX_REMEMBERED: usize = 10_000;

static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib().with_optional_support(false);
    env.set_options(RuntimeOptions::default().with_max_iterations(MAX_ITERATIONS));
    env.add_extension(extensions::strings).ok();
    Arc::new(env)
});

pub struct Condition {
    written: IdedExpr,
    positions: SourceInfo,
    /// As it is evaluated.
    lenient: IdedExpr,
    variables: Vec<Variable>,
}

/// What is wrong with a condition, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Counted in characters, from 1.
    pub position: usize,
    pub problem: Phrase,
}

impl Condition {
    /// Parses it and checks all but the names of arguments. Parsing is slow, so results are remembered.
    pub fn parse(text: &str) -> Result<Arc<Self>, Flaw> {
        static PARSED: LazyLock<Mutex<HashMap<String, Arc<Condition>>>> = LazyLock::new(Mutex::default);
        if let Some(known) = PARSED.lock().get(text) {
            return Ok(Arc::clone(known));
        }
        require_small(text)?;
        let parsed = std::thread::scope(|threads| {
            let parser = std::thread::Builder::new().stack_size(PARSER_STACK_BYTES);
            let parsing = parser.spawn_scoped(threads, || Self::parse_on_large_stack(text));
            parsing.map_err(|_| phrase!(flaw_no_memory))?.join().map_err(|_| phrase!(flaw_too_deep))
        });
        let condition = Arc::new(parsed.map_err(|problem| Flaw { position: 1, problem })??);
        let mut remembered = PARSED.lock();
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(text.to_owned(), Arc::clone(&condition));
        Ok(condition)
    }

    pub fn uses(&self, variable: Variable) -> bool {
        self.variables.contains(&variable)
    }

    /// Checks `args` against the input schemas of the functions that the rule is for.
    pub fn check<'a>(&self, schemas: impl IntoIterator<Item = &'a Value>) -> Result<(), Flaw> {
        let arguments = schemas.into_iter().map(Shape::of_arguments).reduce(Shape::or);
        check::condition(&self.written, &self.positions, arguments.unwrap_or(Shape::Any)).map(drop)
    }

    fn parse_on_large_stack(text: &str) -> Result<Self, Flaw> {
        let (written, mut positions) = ENV.parser().parse_with_source_info(text).map_err(|errors| {
            let (line, column) = errors.errors.first().map(|error| error.pos).unwrap_or_default();
            let before = text.split_inclusive('\n').take(line.unsigned_abs().saturating_sub(1));
            let position = (before.flat_map(str::chars).count() + column.unsigned_abs()).max(1);
            let rest: String = text.chars().skip(position - 1).take(12).collect();
            let problem = match rest.as_str() {
                "" => phrase!(flaw_unfinished),
                _ if rest.starts_with('=') && !rest.starts_with("==") => phrase!(flaw_single_equals),
                _ => phrase!(flaw_syntax, text = rest),
            };
            Flaw { position, problem }
        })?;
        text.clone_into(&mut positions.source);
        let variables = check::condition(&written, &positions, Shape::Any)?;
        let mut lenient = written.clone();
        helpers::tolerate_missing_fields(&mut lenient);
        Ok(Self { written, positions, lenient, variables })
    }
}

impl Flaw {
    pub fn phrase(self) -> Phrase {
        phrase!(flaw_at, position = self.position, problem = self.problem)
    }
}

fn require_small(text: &str) -> Result<(), Flaw> {
    let mut depth = 0_usize;
    for (c, position) in text.chars().zip(1..) {
        match c {
            _ if position > MAX_CHARACTERS => {
                return Err(Flaw { position, problem: phrase!(flaw_too_long, limit = MAX_CHARACTERS) });
            }
            '(' | '[' | '{' if depth == MAX_BRACKETS => return Err(Flaw { position, problem: phrase!(flaw_too_deep) }),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

fn is_identifier(node: &IdedExpr, name: &str) -> bool {
    matches!(&node.expr, Expr::Ident(own) if own == name)
}

#[cfg(test)]
mod tests;
