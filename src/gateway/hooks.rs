//! Asks policy plugins about a call. They can only make a decision stricter.

use std::time::Duration;

use serde_json::{Value, json};

use crate::base::note;
use crate::mcp::{Object, object};
use crate::ops::Platform;
use crate::phrase;
use crate::plugins::{Hook, Plugin, Setup, supervisor};
use crate::policy::{Basis, Call, Decision, Effect, Traits};

/// The strictest objection, if any hook has one.
pub(super) async fn consult(
    platform: &Platform,
    setup: &Setup,
    function: &str,
    traits: Traits,
    call: Call<'_>,
) -> Option<Decision> {
    let hooks =
        setup.with_hooks.iter().flat_map(|one| one.plugin.manifest.hooks.iter().map(|hook| (&one.plugin, hook)));
    let asked: Vec<_> = hooks
        .filter(|(_, hook)| hook.functions.includes(function, traits))
        .map(|(plugin, hook)| {
            let about =
                json!({ "function": function, "args": call.arguments, "caller": call.caller, "origin": call.origin });
            ask(platform, plugin, hook, about)
        })
        .collect();
    futures::future::join_all(asked).await.into_iter().flatten().max_by_key(|decision| decision.effect)
}

async fn ask(platform: &Platform, plugin: &Plugin, hook: &Hook, about: Value) -> Option<Decision> {
    let answered = async {
        let listed = plugin.listing.tools().find(|(_, tool, _)| *tool == hook.tool).map(|(server, ..)| server);
        let server = supervisor::ready(platform, plugin, listed.or(plugin.unlisted().next())?).await.ok()?;
        let params = object(json!({ "name": hook.tool, "arguments": about }));
        read(&server.request("tools/call", params, None, None).await.ok()?.ok()?)
    };
    let limit = Duration::from_millis(hook.timeout_ms.into());
    let (effect, reason) = match platform.clock.timeout(limit, answered).await {
        Some(Some((Effect::Allow, _))) => return None,
        Some(Some((effect, reason))) if hook.decisions.contains(&effect) => {
            (effect, phrase!(reason_hook, plugin = plugin.name(), reason = reason))
        }
        Some(Some((effect, _))) => {
            (Effect::Ask, phrase!(reason_hook_undeclared, plugin = plugin.name(), decision = effect.label()))
        }
        Some(None) => (Effect::Ask, phrase!(reason_hook_failed, plugin = plugin.name())),
        None => (Effect::Ask, phrase!(reason_hook_late, plugin = plugin.name())),
    };
    Some(Decision { effect, reason, basis: Basis::Hook })
}

/// Any doubt counts as a failure, which asks.
fn read(result: &Object) -> Option<(Effect, String)> {
    let answer =
        result.get("structuredContent").filter(|_| result.get("isError").is_none_or(|failed| failed == false))?;
    let reason = answer.get("reason").and_then(Value::as_str).map(|reason| format!("{reason:.300}"));
    Some((answer.get("decision")?.as_str()?.parse().ok()?, note("", reason.as_deref()).ok()?.unwrap_or_default()))
}
