use countersign_domain::ops::{Change, Via};
use leptos::prelude::*;

use crate::web::say;

/// Each field's value before and after, in words.
#[component]
pub fn Changes(changes: Vec<Change>) -> impl IntoView {
    let row = |Change { field, before, after }: Change| {
        view! {
            <dt>{say(&field)}</dt>
            <dd>
                {before.map(|before| view! { <del>{say(&before)}</del> " → " })}
                <ins>{after.map_or_else(|| t!(nothing), |after| say(&after))}</ins>
            </dd>
        }
    };
    (!changes.is_empty())
        .then(|| view! { <dl class="facts changes">{changes.into_iter().map(row).collect_view()}</dl> })
}

pub fn via_label(via: Via) -> String {
    match via {
        Via::Console => t!(via_console),
        Via::Api => t!(via_api),
        Via::Assistant => t!(via_assistant),
        Via::Mcp => t!(via_mcp),
        Via::Shell => t!(via_shell),
        Via::Server => t!(via_server),
    }
}
