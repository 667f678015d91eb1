use countersign_domain::ops::Change;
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
