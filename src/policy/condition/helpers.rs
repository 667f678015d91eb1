//! Functions that make the usual rules right. Whatever two programs might read differently is an error,
//! which never widens access.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use cel_interpreter::common::ast::{CallExpr, Expr, LiteralValue, SelectExpr, operators};
use cel_interpreter::extractors::Arguments;
use cel_interpreter::objects::Key;
use cel_interpreter::{Context, ExecutionError, IdedExpr, Value};
use lettre::message::Mailboxes;
use url::Url;

const RECIPIENT_FIELDS: [&str; 7] = ["to", "cc", "bcc", "recipient", "recipients", "email", "address"];
const MAX_RECIPIENT_BYTES: usize = 20_000;

type Answer<T> = Result<T, ExecutionError>;

pub(super) fn add_to(root: &mut Context) {
    // Adding fails only for a name that the interpreter has itself.
    root.add_function("domains", |Arguments(values): Arguments| -> Answer<Value> {
        let mut found = Vec::new();
        values.iter().try_for_each(|value| domains(value, &mut found)).ok_or_else(unclear)?;
        Ok(found.into())
    })
    .ok();
    root.add_function("host", |url: Arc<String>| -> Answer<Value> { Ok(host(&url).ok_or_else(unclear)?.into()) }).ok();
    root.add_function("under", |name: Arc<String>, domain: Arc<String>| under(&name, &domain)).ok();
    root.add_function("inside", |path: Arc<String>, folder: Arc<String>| -> Answer<Value> {
        let (path, folder) = absolute(&path).zip(absolute(&folder)).ok_or_else(unclear)?;
        Ok(path.starts_with(folder).into())
    })
    .ok();
}

/// Makes `domains(args.cc)` mean "none" and not an error when there is no `cc`.
pub(super) fn tolerate_missing_fields(node: &mut IdedExpr) {
    match &mut node.expr {
        Expr::Call(call) => {
            call.target.as_deref_mut().into_iter().chain(&mut call.args).for_each(tolerate_missing_fields);
            if call.func_name == "domains" {
                call.args.iter_mut().for_each(or_null);
            }
        }
        Expr::Comprehension(each) => {
            [&mut each.iter_range, &mut each.loop_step].into_iter().for_each(tolerate_missing_fields);
        }
        Expr::List(list) => list.elements.iter_mut().for_each(tolerate_missing_fields),
        _ => {}
    }
}

fn or_null(node: &mut IdedExpr) {
    let Expr::Select(select) = &node.expr else { return };
    let branches = [
        Expr::Select(SelectExpr { test: true, ..select.clone() }),
        node.expr.clone(),
        Expr::Literal(LiteralValue::Null),
    ];
    let args = branches.map(|expr| IdedExpr { id: node.id, expr }).into();
    node.expr = Expr::Call(CallExpr { func_name: operators::CONDITIONAL.to_owned(), target: None, args });
}

/// Of text, a list, or a record such as `args` itself, which must have a field that names recipients.
fn domains(value: &Value, found: &mut Vec<String>) -> Option<()> {
    match value {
        Value::Null => {}
        Value::String(text) => {
            let text = text.trim_matches(|c: char| c == ',' || c.is_whitespace());
            if text.len() > MAX_RECIPIENT_BYTES || text.contains(['\r', '\n']) {
                return None;
            }
            if !text.is_empty() {
                let mailboxes: Mailboxes = text.parse().ok()?;
                found.extend(mailboxes.iter().map(|mailbox| mailbox.email.domain().to_ascii_lowercase()));
            }
        }
        Value::List(items) => items.iter().try_for_each(|item| domains(item, found))?,
        Value::Map(record) => {
            let is_recipient = |name: &str| RECIPIENT_FIELDS.iter().any(|field| field.eq_ignore_ascii_case(name));
            let fields = record.map.iter().filter(|(name, _)| matches!(name, Key::String(name) if is_recipient(name)));
            fields.clone().next()?;
            fields.into_iter().try_for_each(|(_, field)| domains(field, found))?;
        }
        _ => return None,
    }
    Some(())
}

fn host(url: &str) -> Option<String> {
    let (scheme, rest) = url.split_once("://")?;
    let authority = rest.split(['/', '?', '#']).next()?;
    let is_plain = |c: char| c != '\\' && !c.is_whitespace() && !c.is_control();
    (scheme.chars().all(char::is_alphanumeric) && !authority.is_empty() && authority.chars().all(is_plain))
        .then_some(())?;
    Some(Url::parse(url).ok()?.host_str()?.trim_end_matches('.').to_ascii_lowercase())
}

fn under(name: &str, domain: &str) -> bool {
    let (name, domain) = (name.to_ascii_lowercase(), domain.to_ascii_lowercase());
    name.strip_suffix(&domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// With `.` and `..` resolved. Where a relative path leads, only the plugin knows.
fn absolute(path: &str) -> Option<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in Some(Path::new(path)).filter(|_| path.starts_with('/') && !path.contains(['\0', '\\']))?.components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            other => resolved.push(other),
        }
    }
    Some(resolved)
}

fn unclear() -> ExecutionError {
    ExecutionError::function_error("helper", "the value can be read in more than one way")
}
