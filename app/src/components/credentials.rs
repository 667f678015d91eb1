//! What personal tokens and API keys have in common.

use std::time::Duration;

use countersign_domain::people::Listed;
use leptos::prelude::*;

use super::{ActionButton, Ago, Badge, Select, Tone};
use crate::web::scene;

/// `revoke` is the operation that ends one, and `field` its input.
#[component]
pub fn Credentials(items: Vec<Listed>, revoke: &'static str, field: &'static str) -> impl IntoView {
    let row = |item: Listed| {
        let scope = match &item.permissions {
            Some(permissions) => format!(
                "{} · {}",
                item.maker,
                permissions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
            ),
            None if item.may_approve => t!(token_may_approve),
            None => t!(token_may_not_approve),
        };
        let expiry = match item.expires_at {
            Some(time) if time <= scene().now() => {
                view! { <Badge tone=Tone::Neutral text=t!(card_expired) /> }.into_any()
            }
            Some(time) => view! { <span class="muted">{t!(field_expires)} " " <Ago time /></span> }.into_any(),
            None => ().into_any(),
        };
        view! {
            <li>
                <div class="grow">
                    <p class="title">{item.name}</p>
                    <p class="muted">{scope} {item.plugins.map(|names| format!(" · {}", t!(only_plugins, names = Vec::from_iter(names.0).join(", "))))} " · " <Ago time=item.created_at /></p>
                </div>
                {expiry}
                <ActionButton op=revoke id=format!("revoke-{}", item.id) label=t!(revoke) fixed=vec![(field, item.id.to_string())] />
            </li>
        }
    };
    (!items.is_empty()).then(|| view! { <ul class="rows">{items.into_iter().map(row).collect_view()}</ul> })
}

#[component]
pub fn Expiry() -> impl IntoView {
    let after = |days: u64| (days.to_string(), t!(in_time, time = Duration::from_secs(days * 86_400)));
    let options = [7, 30, 90, 365].map(after).into_iter().chain([(String::new(), t!(never))]).collect();
    view! { <Select name="expires_in_days" label=t!(field_expires) options chosen="90".to_owned() /> }
}
