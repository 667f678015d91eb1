//! Finds a misspelt name or a wrong type when a rule is saved, which CEL would only when it runs.
//! It also keeps out what could make a value grow without bound.

use cel_interpreter::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, SourceInfo, operators as op,
};
use cel_interpreter::{IdedExpr, Value};
use strum::VariantArray;

use super::scope::{self, Variable};
use super::{Flaw, Shape, is_identifier};
use crate::base::{Phrase, closest};
use crate::phrase;

/// Evaluating recurses on an ordinary stack.
const MAX_DEPTH: usize = 32;
/// Each `+`, and each computed item of a list, can copy an argument.
const MAX_COPIES: usize = 12;
const MAX_LOOPS_NESTED: usize = 3;

const FUNCTIONS: &str = "contains startsWith endsWith matches size lowerAscii upperAscii trim split substring indexOf \
    int double string timestamp duration getFullYear getMonth getDate getDayOfWeek getHours getMinutes \
    domains host inside under has all exists exists_one filter";

type Checked = Result<Shape, Flaw>;

struct Checker<'a> {
    positions: &'a SourceInfo,
    arguments: Shape,
    /// The variables of the loops around the present node.
    bound: Vec<(&'a str, Shape)>,
    used: Vec<Variable>,
    depth: usize,
    copies: usize,
}

/// Answers the variables that it uses.
pub(super) fn condition(root: &IdedExpr, positions: &SourceInfo, arguments: Shape) -> Result<Vec<Variable>, Flaw> {
    let mut checker = Checker { positions, arguments, bound: Vec::new(), used: Vec::new(), depth: 0, copies: 0 };
    checker.expect(root, &Shape::Bool)?;
    Ok(checker.used)
}

impl<'a> Checker<'a> {
    fn expect(&mut self, node: &'a IdedExpr, wanted: &Shape) -> Checked {
        let found = self.shape(node)?;
        self.require_fit(node, &found, wanted).map(|()| found)
    }

    fn require_fit(&self, node: &IdedExpr, found: &Shape, wanted: &Shape) -> Result<(), Flaw> {
        match (literal_text(node), wanted) {
            _ if !found.fits(wanted) => {
                Err(self.flaw(node, phrase!(flaw_type, found = found.label(), wanted = wanted.label())))
            }
            (Some(text), Shape::Text(values)) if !values.is_empty() && !values.iter().any(|value| value == text) => {
                Err(self.unknown(node, text, values.iter().map(String::as_str)))
            }
            _ => Ok(()),
        }
    }

    fn shape(&mut self, node: &'a IdedExpr) -> Checked {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.flaw(node, phrase!(flaw_too_deep)));
        }
        let shape = match &node.expr {
            Expr::Literal(LiteralValue::Boolean(_)) => Shape::Bool,
            Expr::Literal(LiteralValue::String(_)) => Shape::TEXT,
            Expr::Literal(LiteralValue::Int(_) | LiteralValue::UInt(_) | LiteralValue::Double(_)) => Shape::Number,
            Expr::Literal(_) => Shape::Any,
            Expr::Ident(name) => self.variable(node, name)?,
            Expr::Select(select) => {
                let holder = self.shape(&select.operand)?;
                let field = self.field(node, holder, &select.field)?;
                if select.test { Shape::Bool } else { field }
            }
            Expr::List(list) => Shape::list(self.items(list.elements.iter())?),
            Expr::Map(map) => {
                let entries = map.entries.iter().filter_map(|entry| match &entry.expr {
                    EntryExpr::MapEntry(entry) => Some([&entry.key, &entry.value]),
                    EntryExpr::StructField(_) => None,
                });
                self.items(entries.flatten()).map(|_| Shape::Any)?
            }
            Expr::Call(call) => self.call(node, call)?,
            Expr::Comprehension(each) => self.each(node, each)?,
            Expr::Struct(_) | Expr::Unspecified => return Err(self.flaw(node, phrase!(flaw_syntax, text = "{"))),
        };
        self.depth -= 1;
        Ok(shape)
    }

    fn variable(&mut self, node: &IdedExpr, name: &str) -> Checked {
        if let Some((_, shape)) = self.bound.iter().rev().find(|(own, _)| *own == name) {
            return Ok(shape.clone());
        }
        let names = Variable::VARIANTS.iter().map(<&str>::from);
        let variable: Variable = name.parse().map_err(|_| self.unknown(node, name, names))?;
        if !self.used.contains(&variable) {
            self.used.push(variable);
        }
        Ok(variable.shape(&self.arguments))
    }

    fn field(&self, node: &IdedExpr, holder: Shape, name: &str) -> Checked {
        match holder {
            Shape::Any => Ok(Shape::Any),
            Shape::Record(fields) => {
                fields.get(name).cloned().ok_or_else(|| self.unknown(node, name, fields.keys().map(String::as_str)))
            }
            other => Err(self.flaw(node, phrase!(flaw_type, found = other.label(), wanted = phrase!(shape_record)))),
        }
    }

    fn items(&mut self, items: impl Iterator<Item = &'a IdedExpr>) -> Checked {
        let mut shapes = Vec::new();
        for item in items {
            if !matches!(item.expr, Expr::Literal(_)) {
                self.count_copy(item)?;
            }
            shapes.push(self.shape(item)?);
        }
        Ok(shapes.into_iter().reduce(Shape::or).unwrap_or(Shape::Any))
    }

    /// `all`, `exists`, `exists_one` and `filter`, which the parser has turned into loops.
    fn each(&mut self, node: &IdedExpr, each: &'a ComprehensionExpr) -> Checked {
        let item = match self.shape(&each.iter_range)? {
            Shape::List(item) => *item,
            Shape::Any | Shape::Record(_) => Shape::Any,
            other => {
                return Err(self.flaw(node, phrase!(flaw_type, found = other.label(), wanted = phrase!(shape_list))));
            }
        };
        let keeps_item = |step: &IdedExpr| match &step.expr {
            Expr::Call(CallExpr { args, .. }) => match args.last().map(|added| &added.expr) {
                Some(Expr::List(list)) => list.elements.iter().all(|added| is_identifier(added, &each.iter_var)),
                _ => true,
            },
            _ => false,
        };
        let test = match &each.loop_step.expr {
            Expr::Call(CallExpr { func_name, args, .. }) => match (func_name.as_str(), args.as_slice()) {
                (op::LOGICAL_AND | op::LOGICAL_OR, [_, test]) => Some(test),
                (op::CONDITIONAL, [test, step, _]) if keeps_item(step) => Some(test),
                _ => None,
            },
            _ => None,
        };
        let test = test.ok_or_else(|| self.unknown(node, "map", ["exists"]))?;
        if self.bound.len() == MAX_LOOPS_NESTED {
            return Err(self.flaw(node, phrase!(flaw_too_deep)));
        }
        self.bound.push((&each.iter_var, item.clone()));
        self.expect(test, &Shape::Bool)?;
        self.bound.pop();
        Ok(if matches!(each.accu_init.expr, Expr::List(_)) { Shape::list(item) } else { Shape::Bool })
    }

    fn call(&mut self, node: &IdedExpr, call: &'a CallExpr) -> Checked {
        let operands: Vec<&IdedExpr> = call.target.as_deref().into_iter().chain(&call.args).collect();
        match (call.func_name.as_str(), operands.as_slice()) {
            (op::EQUALS | op::NOT_EQUALS | op::LESS | op::LESS_EQUALS | op::GREATER | op::GREATER_EQUALS, [a, b]) => {
                let (left, right) = (self.shape(a)?, self.shape(b)?);
                self.require_fit(b, &right, &left)?;
                self.require_fit(a, &left, &right).map(|()| Shape::Bool)
            }
            (op::IN, [item, collection]) => match (self.shape(item)?, self.shape(collection)?) {
                (shape, Shape::List(items)) => self.require_fit(item, &shape, &items).map(|()| Shape::Bool),
                (_, Shape::Any | Shape::Record(_)) => Ok(Shape::Bool),
                (_, other) => self.require_fit(collection, &other, &Shape::list(Shape::Any)).map(|()| Shape::Bool),
            },
            (op::INDEX, [holder, index]) => match (self.shape(holder)?, self.shape(index)?, literal_text(index)) {
                (Shape::List(item), shape, _) => self.require_fit(index, &shape, &Shape::Number).map(|()| *item),
                (holder, _, Some(name)) => self.field(index, holder, name),
                _ => Ok(Shape::Any),
            },
            (op::CONDITIONAL, [test, then, otherwise]) => {
                self.expect(test, &Shape::Bool)?;
                Ok(self.shape(then)?.or(self.shape(otherwise)?))
            }
            (op::ADD | op::SUBSTRACT, [a, b]) => {
                self.count_copy(node)?;
                match (self.shape(a)?, self.shape(b)?) {
                    (Shape::Time, Shape::Time) => Ok(Shape::Span),
                    (Shape::Time, Shape::Span) | (Shape::Span, Shape::Time) => Ok(Shape::Time),
                    (Shape::Text(_), Shape::Text(_)) => Ok(Shape::TEXT),
                    (left, right) => self.require_fit(b, &right, &left).map(|()| left.or(right)),
                }
            }
            ("matches", [_, pattern]) if !literal_text(pattern).is_some_and(is_regular_expression) => {
                Err(self.flaw(pattern, phrase!(flaw_pattern)))
            }
            (name, _) => {
                let Some((parameters, result)) = signature(name, call.target.is_some(), operands.len()) else {
                    let known = FUNCTIONS.split_whitespace();
                    return Err(match known.clone().any(|function| function == name) {
                        true => self.flaw(node, phrase!(flaw_usage, name = name)),
                        false => self.unknown(node, name, known),
                    });
                };
                for (operand, parameter) in operands.into_iter().zip(parameters) {
                    self.expect(operand, &parameter)?;
                }
                Ok(result)
            }
        }
    }

    fn count_copy(&mut self, node: &IdedExpr) -> Result<(), Flaw> {
        self.copies += 1;
        if self.copies > MAX_COPIES { Err(self.flaw(node, phrase!(flaw_too_much))) } else { Ok(()) }
    }

    fn unknown<'n>(&self, node: &IdedExpr, name: &str, known: impl IntoIterator<Item = &'n str>) -> Flaw {
        self.flaw(node, closest(name, known))
    }

    fn flaw(&self, node: &IdedExpr, problem: Phrase) -> Flaw {
        let offset = self.positions.offset_for(node.id).map_or(0, |(start, _)| start as usize);
        let before = self.positions.source.char_indices().take_while(|(index, _)| *index < offset);
        Flaw { position: before.count() + 1, problem }
    }
}

/// The shapes of a function's operands, the receiver first, and of its result.
fn signature(name: &str, is_method: bool, operands: usize) -> Option<(Vec<Shape>, Shape)> {
    use Shape::{Any, Bool, Number, Span, Time};
    const TEXT: Shape = Shape::TEXT;
    Some(match (name, is_method, operands) {
        (op::LOGICAL_AND | op::LOGICAL_OR | op::LOGICAL_NOT, _, count) => (vec![Bool; count], Bool),
        (op::MULTIPLY | op::DIVIDE | op::MODULO | op::NEGATE, _, count) => (vec![Number; count], Number),
        ("contains" | "startsWith" | "endsWith" | "matches", true, 2) | ("inside" | "under", false, 2) => {
            (vec![TEXT, TEXT], Bool)
        }
        ("lowerAscii" | "upperAscii" | "trim", true, 1) | ("host", false, 1) => (vec![TEXT], TEXT),
        ("split", true, 2) => (vec![TEXT, TEXT], Shape::list(TEXT)),
        ("indexOf", true, 2) => (vec![TEXT, TEXT], Number),
        ("substring", true, 2 | 3) => (vec![TEXT, Number, Number], TEXT),
        ("size", _, 1) | ("int" | "double", false, 1) => (vec![Any], Number),
        ("string", false, 1) => (vec![Any], TEXT),
        ("timestamp", false, 1) => (vec![Any], Time),
        ("duration", false, 1) => (vec![TEXT], Span),
        ("getFullYear" | "getMonth" | "getDate" | "getDayOfWeek" | "getHours" | "getMinutes", true, 1 | 2) => {
            (vec![Time, TEXT], Number)
        }
        ("domains", false, count @ 1..=8) => (vec![Any; count], Shape::list(TEXT)),
        _ => return None,
    })
}

fn literal_text(node: &IdedExpr) -> Option<&str> {
    match &node.expr {
        Expr::Literal(LiteralValue::String(text)) => Some(text.inner()),
        _ => None,
    }
}

/// Asks the interpreter, so that the two cannot disagree.
fn is_regular_expression(pattern: &str) -> bool {
    let text = |text: &str| IdedExpr { id: 0, expr: Expr::Literal(LiteralValue::String(text.to_owned().into())) };
    let call =
        CallExpr { func_name: "matches".to_owned(), target: Some(Box::new(text(""))), args: vec![text(pattern)] };
    Value::resolve(&IdedExpr { id: 0, expr: Expr::Call(call) }, &scope::ROOT).is_ok()
}
