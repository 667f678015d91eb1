//! Every address in the console.

use countersign_domain::apps::AppId;

pub const SIGN_IN: &str = "/sign-in";
pub const SIGN_OUT: &str = "/sign-out";
pub const FIRST_RUN: &str = "/welcome";
pub const JOIN: &str = countersign_domain::people::join::PATH;
pub const FORGOT_PASSWORD: &str = "/forgot-password";
pub const RESET_PASSWORD: &str = countersign_domain::people::password_reset::PATH;
pub const MCP: &str = "/mcp/countersign";
pub const GATEWAY: &str = "/mcp";
pub const GATEWAY_PLUGIN: &str = "/mcp/plugins/{name}";
pub const DOWNLOAD: &str = "/download/{name}";
pub const OPEN_APP: &str = "/open/{app}";
pub const HOME: &str = "/dashboard";
pub const APPS: &str = "/dashboard/apps";
pub const APP: &str = "/dashboard/apps/{name}";
pub const APP_SETTINGS: &str = "/dashboard/apps/{name}/settings";
pub const APP_BACKUPS: &str = "/dashboard/apps/{name}/backups";
pub const STATUS: &str = countersign_domain::apps::uptime::PATH;
pub const LEFTOVERS: &str = "/dashboard/leftovers";
pub const OWN_RECIPES: &str = "/dashboard/recipes";
pub const RECIPE_EDITOR: &str = "/dashboard/recipes/{name}";
pub const BACKUP_SETTINGS: &str = "/dashboard/settings/backups";
pub const CATALOG: &str = "/dashboard/catalog";
pub const RECIPE: &str = "/dashboard/catalog/{name}";
pub const SETTINGS: &str = "/dashboard/settings";
pub const AI_SETTINGS: &str = "/dashboard/settings/assistant";
pub const RUNNER_SETTINGS: &str = "/dashboard/settings/runner";
pub const MEMBERS: &str = "/dashboard/settings/members";
pub const MEMBER: &str = "/dashboard/settings/members/{name}";
pub const KEYS: &str = "/dashboard/settings/keys";
pub const TEAM_SETTINGS: &str = "/dashboard/settings/team";
pub const PLUGINS: &str = "/dashboard/plugins";
pub const HUB: &str = "/dashboard/hub";
pub const INSTALL: &str = "/dashboard/install/{name}";
pub const CONNECTIONS: &str = "/dashboard/settings/connections";
pub const CONNECT: &str = "/dashboard/connect";
pub const PLUGIN: &str = "/dashboard/plugins/{name}";
pub const PLUGIN_CONFIGURE: &str = "/dashboard/plugins/{name}/configure";
pub const PLUGIN_LOG: &str = "/dashboard/plugins/{name}/log";
pub const POLICY: &str = "/dashboard/policy";
pub const POLICY_TRY: &str = "/dashboard/policy/try";
pub const POLICY_HISTORY: &str = "/dashboard/policy/history";
pub const NEW_RULE: &str = "/dashboard/policy/new";
pub const RULE: &str = "/dashboard/policy/rules/{name}";
pub const AGENTS: &str = "/dashboard/agents";
pub const AGENT: &str = "/dashboard/agents/{name}";
pub const SPEND: &str = "/dashboard/spend";
pub const FINDINGS: &str = countersign_domain::findings::PATH;
pub const NOTIFICATIONS: &str = countersign_domain::notify::PATH;
pub const JOBS: &str = "/dashboard/jobs";
pub const JOB: &str = countersign_domain::jobs::PATH;
pub const CALLS: &str = "/dashboard/approvals/calls";
pub const CALL: &str = countersign_domain::gateway::CALL_PATH;
pub const APPROVALS: &str = "/dashboard/approvals";
pub const CHANGE: &str = countersign_domain::ops::request::PATH;
pub const CONVERSATIONS: &str = "/dashboard/conversations";
pub const MANUAL: &str = "/dashboard/manual";
pub const MANUAL_PAGE: &str = countersign_domain::manual::PATH;
pub const API_REFERENCE: &str = "/dashboard/api";
pub const SERVER: &str = "/dashboard/server";
pub const AUDIT: &str = "/dashboard/audit";
pub const ACCOUNT: &str = "/dashboard/account";
pub const NEW_TEAM: &str = "/dashboard/teams/new";

/// The parameter of [`SIGN_IN`] in the demo's link.
pub const DEMO_SESSION: &str = "demo";

/// A path with its `{name}` filled in.
pub fn named(pattern: &str, name: &str) -> String {
    pattern.replace("{name}", &encode(name))
}

/// Where a form leads, with this field of its operation's answer as the `{name}`.
pub fn named_by(pattern: &str, field: &str) -> String {
    pattern.replace("{name}", &format!("{{{field}}}"))
}

/// Where a form that inspects a plugin leads.
pub fn review() -> String {
    named_by(INSTALL, "digest")
}

/// Where an app's door sends someone who has no pass.
pub fn open_app(app: &AppId, to: &str) -> String {
    with_query(&OPEN_APP.replace("{app}", app.as_str()), &[("to", to)])
}

pub fn with_query(path: &str, pairs: &[(&str, &str)]) -> String {
    pairs.iter().fold(path.to_owned(), |path, (name, value)| {
        format!("{path}{}{name}={}", if path.contains('?') { '&' } else { '?' }, encode(value))
    })
}

/// Fit for a path segment as well as for a query's value.
pub(crate) fn encode(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

/// `wanted` if it leads into the console, else home. So no link can use us to send people elsewhere.
pub(crate) fn local(wanted: Option<&str>) -> &str {
    let is_ours = |path: &&str| {
        [HOME, JOIN, "/open/"].iter().any(|start| path.starts_with(start))
            && path.bytes().all(|byte| byte.is_ascii_graphic())
    };
    wanted.filter(is_ours).unwrap_or(HOME)
}
