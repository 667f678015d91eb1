//! Changes a live element until it equals a newly drawn one, keeping focus, scroll and typed text.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, Node};

/// Where the new markup came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The answer to something the person did.
    Action,
    /// The same in the chat, which is no reason to touch what was chosen in the page beside it.
    Chat,
    /// A push from the server, which knows nothing of a refused form and must not wipe its message.
    Push,
}

/// Islands in another page, or in another language, need a fresh start instead.
pub fn is_same_page(old: &Element, new: &Element) -> bool {
    old.get_attribute("data-identity") == new.get_attribute("data-identity")
}

pub fn morph(old: &Element, new: &Element, source: Source) {
    let source = if source == Source::Chat && ["chat", "page-error"].contains(&old.id().as_str()) {
        Source::Action
    } else {
        source
    };
    let is_kept = old.has_attribute("data-keep") && source != Source::Action;
    // What is costly to draw comes with the page, and not with each refresh of it.
    if is_kept || old.has_attribute("data-once") || old.local_name() == "leptos-island" {
        return;
    }
    sync_attributes(old, new);
    // The server works out where such a control stands, from all that was chosen.
    if let Some(input) = old.dyn_ref::<HtmlInputElement>().filter(|_| old.has_attribute("data-drawn")) {
        input.set_checked(new.has_attribute("checked"));
    }

    let mut cursor = old.first_child();
    for wanted in children(new) {
        let Some(existing) = counterpart(cursor.clone(), &wanted) else {
            old.insert_before(&wanted, cursor.as_ref()).ok();
            continue;
        };
        remove_from(old, cursor, Some(&existing));
        match (existing.dyn_ref(), wanted.dyn_ref()) {
            (Some(existing), Some(wanted)) => morph(existing, wanted, source),
            _ if existing.node_value() != wanted.node_value() => {
                existing.set_node_value(wanted.node_value().as_deref())
            }
            _ => {}
        }
        cursor = existing.next_sibling();
    }
    remove_from(old, cursor, None);
}

/// With an id, a later sibling that has it too. Without, the very next one if it is of the same kind.
fn counterpart(cursor: Option<Node>, wanted: &Node) -> Option<Node> {
    let id = |node: &Node| node.dyn_ref::<Element>().map(Element::id).unwrap_or_default();
    let (wanted_id, wanted_name) = (id(wanted), wanted.node_name());
    let reach = if wanted_id.is_empty() { 1 } else { usize::MAX };
    std::iter::successors(cursor, Node::next_sibling)
        .take(reach)
        .find(|node| node.node_name() == wanted_name && id(node) == wanted_id)
}

fn remove_from(parent: &Element, mut cursor: Option<Node>, until: Option<&Node>) {
    while let Some(node) = cursor.filter(|node| Some(node) != until) {
        cursor = node.next_sibling();
        parent.remove_child(&node).ok();
    }
}

fn sync_attributes(old: &Element, new: &Element) {
    // Whether a `details` is open is the person's choice.
    let names = |element: &Element| {
        element.get_attribute_names().into_iter().filter_map(|name| name.as_string()).filter(|name| name != "open")
    };
    for name in names(old).chain(names(new)) {
        match new.get_attribute(&name) {
            value if value == old.get_attribute(&name) => {}
            Some(value) => drop(old.set_attribute(&name, &value)),
            None => drop(old.remove_attribute(&name)),
        }
    }
}

/// Collected first, since adopting a node takes it out of its parent.
fn children(parent: &Element) -> Vec<Node> {
    std::iter::successors(parent.first_child(), Node::next_sibling).collect()
}
