## Shared

verbatim = { $text }
duration_seconds =
    { $count ->
        [one] 1 second
       *[other] { $count } seconds
    }
duration_minutes =
    { $count ->
        [one] 1 minute
       *[other] { $count } minutes
    }
duration_hours =
    { $count ->
        [one] 1 hour
       *[other] { $count } hours
    }
# Only ever follows "ago" or "in".
duration_days =
    { $count ->
        [one] 1 day
       *[other] { $count } days
    }
ago = { $time } ago
just_now = just now
nothing = none
save = Save
saved = Saved.
search = Search
close = Close
next_page = Next page
back_home = Go to Countersign's home page
offline = That did not reach the server. Check your connection and try again.
heading_not_found = Not found
heading_forbidden = Not allowed
heading_failed = That did not work
yes = Yes
no = No
# When something expires.
never = never
in_time = in { $time }
# In a filter: no restriction.
any = Any
export = Export
rename = Rename
revoke = Revoke
revealed_once = Copy it now. It is shown only this once.
revealed_and_mailed = A mail with this link is on its way. You can also pass it on yourself; it is shown only this once.
heading_unavailable = Not available right now
unknown_name = There is no “{ $name }”.
unknown_name_like = There is no “{ $name }”. Did you mean “{ $suggestion }”?
unknown_name_among = There is no “{ $name }”. There are: { $known }.
for_example = For example: { $example }
optional_field = { $name } (optional)
dismiss = Dismiss
cancel = Cancel
remove_entry = Remove
two_sentences = { $first } { $second }
and_more = and { $count } more
local_only_remedy = How to open it to phones
revealed_secret = This is the secret that signs its requests. Copy it now. It is shown only this once.

## Fields

field_address = Address
field_audience = Who may open it
field_current_password = Current password
field_email = Email
field_homepage = Website
field_key = OpenRouter API key
field_language = Language
field_model = Model
field_name = Name
field_needs = Runs on
field_new_password = New password
field_password = Password
field_program = App
field_state = State
field_term = How long
field_user = User name
field_version = Version
field_view = View
field_your_name = Your name
field_expires = Expires
field_role = Role
field_may = What it may do
field_your_password = Your password
field_reason = Reason
field_why = Reason for this change
field_caller = Caller
field_job = Job
field_source = Source
field_writable = May write there
field_host = Host
field_folder = Folder on the server
field_type = Type
field_function = Function
field_arguments = Arguments, as JSON
field_origin = Job started by
field_called_before = After the job has called
field_condition = Condition (optional)
field_decision = Decision
field_rule_reason = Reason, as the caller is told it
field_mode = Mode
field_new_number = New number
field_preset = Preset
field_yaml = A policy in YAML
field_why_it_asks = Why it asks
field_reason_for_caller = Reason for the caller (optional)
field_only_plugins = Only these plugins (optional)
field_data = Its data
change_allowance_end = Ask again before { $function }
change_connection_renew = Replace the login of the connection { $name }

## Navigation

main_navigation = Main
skip_to_content = Skip to content
nav_home = Home
nav_apps = Apps
nav_catalog = Catalog
nav_audit = Audit trail
nav_settings = Settings
nav_account = My account
sign_out = Sign out
switch_workspace = Switch workspace
personal_workspace = Personal
new_team = New team
create_team = Create the team
nav_approvals = Approvals
nav_manual = Manual
nav_server = Server
new_team_lead = A team has its own members, apps, key and audit trail.
nav_plugins = Plugins
nav_policy = Policy
nav_jobs = Jobs
demo_notice = This is a demo with sample data. All of it is deleted when the demo stops.
menu = Menu

## First start and sign-in

first_run_title = Welcome
first_run_lead = Create the first account. It looks after this server.
password_hint = At least 8 characters.
purpose = Who is this for?
purpose_person = Just me
purpose_person_hint = One workspace, in the simple view.
purpose_household = A household
purpose_household_hint = A team for the family, in the simple view.
purpose_company = A company
purpose_company_hint = A team for your colleagues, in the detailed view.
create_account = Create the account
team_household = Household
team_company = Company
sign_in = Sign in
sign_in_unclaimed = This server has no admin yet. Open the link that it printed when it started.
forgot_password = Forgot your password?
send_reset_link = Send me a link
reset_sent = If there is an account for that address, a mail with a link is on its way. The link works for one hour.
reset_no_mail = This server sends no mail. Whoever runs it can set a new password for you with this command:
mail_reset_subject = Set a new password for Countersign
mail_reset_text = Someone asked to set a new password for your Countersign account. If that was not you, ignore this mail. The link works once, for one hour:
join_title = Join { $team }
join_lead = { $inviter } invites you ({ $email }). Your role will be: { $role }.
join = Join the team
mail_invitation_subject = You are invited to { $team } on Countersign
mail_invitation_text = { $name } ({ $email }) invites you to the team { $team } on Countersign. The link works once, for seven days:

## Home

what_do_you_need = What do you need?
greeting = Hello, { $name }
home_lead = What is running in this workspace, and what changed lately.
your_apps = Your apps
recent_changes = Recent changes
done_to_account = Someone with access to the server did this to your account: { $what }
all_apps = All apps

## Catalog

catalog_lead = Apps that you can start on this server.
catalog_search_label = What do you need?
catalog_search_placeholder = A family calendar, photo backup …
catalog_no_match_title = Nothing fits
catalog_no_match = No app in the catalog fits that. Try other words.
show_all_apps = Show all apps
cannot_run_here = Cannot run here yet
browse_catalog = Browse the catalog
start_panel = Start
about_app = About
app_name_hint = Leave it empty to call it { $name }.
first_steps = First steps
cannot_run_yet = This server cannot run it yet. Its page says what is missing.
more_in_catalog = See more in the catalog
app_own_words = What the app reported

## Apps

add_app = Add an app
apps_empty_title = No apps yet
apps_empty_text = Ask the assistant for what you need, or pick one from the catalog.
apps_empty_command = There are no apps here yet. Find one with /find.
app_sections = This app
tab_overview = Overview
open = Open
open_app = Open the app
open_named = Open { $name }
ask_about_this = Ask about this
state_starting = Starting
state_running = Running
state_not_responding = Not responding
state_stopping = Stopping
state_stopped = Stopped
state_removing = Being removed
state_failed = Failed
term_trial = One-hour trial
term_kept = Kept
trial_left = Trial, { $time } left
trial_over = Trial, not running. Its data is still here.
trial_warning = The trial of { $name } ends in { $time }. It then stops, and its data stays.
update_ready = The catalog has another version of this app.
access = Access
audience_members = Members of this workspace
audience_members_hint = They sign in to Countersign first. Phone and desktop programs cannot do that.
audience_anyone = Anyone with the app's own login
audience_anyone_hint = For phone and desktop programs. Only for apps that have a password.
show_password = Show
qr_code = QR code of the address
local_only = For now, this server's addresses work only on the computer it runs on.
history = History
log = Log
log_empty = Nothing has been written yet.
technical_details = Technical details
removal = Remove
update_is_ready = Update ready

## Changes, as cards, jobs and the audit trail name them

change_start = Start { $name }
change_stop = Stop { $name }
change_restart = Restart { $name }
change_keep = Keep { $name }
change_remove = Remove { $name }
change_audience = Change who may open { $name }
change_end_trial = End the trial of { $name }
change_resume = Start { $name } after the server restarted
change_retry = Try again after this: { $problem }
change_set_key = Save the assistant's key
change_remove_key = Remove the assistant's key
change_account = Change the account
change_password = Change the password
change_create_team = Create the team { $name }
change_add_account = Create the account { $email }
change_add_server_admin = Create the account { $email } as a server admin
change_admin_token = Make a token that can act as you and approve changes
effect_start_trial = It runs for one hour and then stops by itself. Its data stays, and you can keep it at any time.
effect_start_kept = It runs until you stop it, also after the server restarts.
effect_stop = Nobody can use it until it is started again. Its data stays.
effect_restart = It is away for a few seconds. Its data stays.
effect_keep = It will no longer stop by itself after an hour.
effect_remove = The app, everything stored in it and its backups on this server will be deleted. Backups at an outside service stay. This cannot be undone.
button_start_trial = Start the trial
button_start = Start it
button_stop = Stop it
button_restart = Restart it
button_keep = Keep it
button_remove = Remove the app
tick_remove = I understand the app and its data will be deleted for good.
change_stop_forbidden = Stop { $name }, as this workspace may no longer run apps here
change_runner_access = Change where { $name } may run apps
change_rename_team = Rename the team
change_delete_team = Delete the team { $name }
change_delete_account = Delete the account
change_invite = Invite { $email }
change_revoke_invitation = Revoke the invitation of { $email }
change_join = Join the team, invited by { $inviter }
change_member = Change what { $email } may do
change_remove_member = Remove { $email } from the team
change_leave = Leave the team
change_create_token = Create the personal token { $name }
change_create_key = Create the API key { $name }
change_revoke = Revoke { $name }
change_file_request = Request: { $title }
change_approve = Approve: { $title }
change_reject = Reject: { $title }
change_withdraw = Withdraw: { $title }
change_plugin_install = Install the plugin { $name }
change_plugin_remove = Remove the plugin { $name }
change_plugin_configure = Change the settings of { $name }
change_plugin_listed = { $name } listed its functions
change_plugin_drifted = { $name } changed how it describes its functions
change_plugin_accept = Accept the new definitions of { $name }
change_secret_set = Set the secret { $secret } of { $name }
change_secret_remove = Remove the secret { $secret } of { $name }
change_host_approve = Let { $name } reach { $host }
change_host_revoke = Keep { $name } from reaching { $host }
change_folder_share = Share { $folder } with { $name }
change_folder_unshare = Stop sharing { $folder } with { $name }
change_policy = Change the tool policy ({ $comparison })
change_four_eyes_on = Turn four eyes on
change_four_eyes_off = Turn four eyes off
change_call_approve = Approve a call of { $function }
change_call_allow = Allow { $function } for an hour
change_call_deny = Deny a call of { $function }
tick_remove_plugin = I understand what the plugin has saved will be deleted for good.
runner_local_docker = Docker on this server
change_admin_command = Run countersign admin { $command } on the server
change_try_again = Try again

## Jobs

job_waiting = Getting ready
job_done = Done
job_superseded = A later change took its place.
step_stop = Stopping the app
step_install = Downloading the app
step_set_up = Setting it up
step_start = Starting it and waiting for an answer
step_delete = Deleting its data
problem_install = The download failed. Check this server's internet connection; the app's page has the details.
problem_setup = The app could not be set up. Its page has the details.
problem_exited = The app quit unexpectedly (code { $code }). Its page has the details.
problem_no_answer = The app did not answer within { $wait }. Its page has the details.
problem_data_missing = The app's data is missing, so it was not started empty. Put the data back, or restore a backup.
problem_check = The app answers our check with an error ({ $status }). Its page has the details.
job_of_key = Calls by { $name }
job_open = Open
job_replaced = Replaced
jobs_lead = Long work, and the calls of each API key. A key's job ends once it has been quiet for an hour.
jobs_empty_title = No jobs yet
jobs_empty_text = When an app starts or an agent calls a plugin, you can follow it here.
step_plugin_server = Starting the server { $server }
problem_plugin_start = It is installed, and could not be started. { $cause }
call_content = Arguments and result
no_arguments = No arguments.
outcome_done = Done in { $millis } ms
outcome_failed = Failed
outcome_asked = The plugin asked for more
outcome_not_sent = It did not reach the plugin
outcome_unknown = No answer came, so it may or may not have been done
outcome_none = No answer has been recorded

## The built-in runner

tab_runner = Runners
runner_panel = Built-in runner
runner_lead = It runs apps on this machine, each in a sandbox with its own files and no network.
runner_ready = Ready
runner_unconfined = This system cannot make a sandbox, and a server admin chose to run apps without one. They can read and change all of the server's data.
runner_needs_python = This needs Python 3.10 or later with pip on the server. On Debian and Ubuntu: apt install python3-pip.
runner_needs_node = This needs Node.js 20 or later with npm on the server. Get it from nodejs.org or from your system's packages.
runner_cannot_confine = This system does not let Countersign make a sandbox for apps ({ $cause }). Allow user namespaces for it; or, to run apps without a sandbox, a server admin can start it with --allow-unconfined.
runner_not_allowed = This workspace may not run apps on this machine yet. A server admin can allow it under Server.
server_lead = Which workspaces may use which runner on this machine. Taking that back stops their apps there and keeps their data.
allow_apps = Allow
forbid_apps = Take back
runner_needs_conda = This needs a recent micromamba on the server. Get it from mamba.readthedocs.io.

## The assistant

assistant = Assistant
ask_countersign = Ask Countersign
conversation = Conversation
messages = Messages
message = Message
send = Send
# The button that ends a reply.
stop_turn = Stop
try_again = Try again
new_conversation = New conversation
recent_conversations = Recent conversations
placeholder_message = Ask for an app, or type /
placeholder_command = Type / for commands
asking_about = About { $name }
chat_welcome_title = Say it in your own words
chat_welcome_text = For example "I need a family calendar" or "Why did my app stop?". Nothing changes until you confirm it.
chat_welcome_commands = Quick commands work without it. They find, start and check apps, and cost nothing.
chat_hint_provider = When you ask, this conversation goes to OpenRouter and the model's provider.
chat_hint_commands = Commands stay on this server.
assistant_not_set_up = The assistant isn't set up on this server
turn_on_assistant = Turn on the assistant
quick_commands = All quick commands
quick_find = Find an app
quick_status = Check my apps
try_named = Try { $name }
tool_catalog_search = Search the catalog
tool_catalog_show = Read about an app in the catalog
tool_app_list = Check your apps
tool_app_status = Check an app
tool_app_diagnose = Look into a problem with an app
tool_app_start = Start an app
tool_app_stop = Stop an app
tool_app_restart = Restart an app
tool_app_keep = Keep a trial
tool_app_remove = Remove an app
step_refused = { $step }: not possible
not_now = Not now
card_waiting = Waiting for you
card_working = Working
card_confirmed = Confirmed
card_declined = Declined
card_expired = Expired
login_and_first_steps = Login and first steps
turn_stopped = Stopped.
turn_too_long = The assistant took too many steps and was stopped. Ask for one thing at a time.
tool_manual_search = Search the manual
you = You
conversations = Conversations
conversations_lead = Your last 20 in this workspace; search to find older ones. Nobody else can open them.
conversations_empty_title = No conversation found
conversations_empty_text = What you ask the assistant in this workspace appears here.
manage_conversations = Search and manage
field_words = Words from the conversation
rename_or_delete = Rename or delete
delete_conversation = Delete the conversation
tick_delete_chat = I understand the conversation will be deleted for good.
this_finding = this finding: { $text }
recipe_has_host_access = A server admin has let this app reach the machine itself: { $what }

## When the model fails

model_wrong_key = OpenRouter does not accept the key. An admin can save a new one under Settings, AI.
model_no_credit = The OpenRouter account has no credit left. Whoever owns the key can add some at openrouter.ai; then try again.
model_key_limit = The key has reached its spending limit. Raise the limit at openrouter.ai, then try again.
model_rate_limited = The model is getting too many requests. Try again in { $wait }.
model_unavailable = The model's provider has a problem right now. Try again in a moment.
model_unreachable = OpenRouter could not be reached. Check this server's internet connection, then try again.
model_gone = The model is not available, or not with our privacy settings. An admin can choose another under Settings, AI, or for the whole server.
model_blocked = The model's provider declined to answer this. Try putting it differently.
model_too_long = This conversation is too long for the model. Begin a new one.
model_rejected = The model's provider refused the request. Try again, or begin a new conversation.
model_timed_out = The model took too long to answer. Try again.
model_interrupted = The answer broke off. Try again.
model_cut_off = The answer grew too long and was cut off. Try again, or ask for less at once.
model_empty = The model gave no answer. Try again.
provider_no_credit = The account at { $name } has no credit left, or has reached its limit. An admin can mend that there.

## Settings

tab_ai = AI
key_panel = Assistant AI key
key_lead = The assistant uses a model through OpenRouter. With a key of your own, that is billed to your OpenRouter account.
key_get_one = Create a key at openrouter.ai
key_in_use = In use
key_own = This workspace's key, ending in { $last_four }
key_server = The server's key
key_none = No key yet, so only quick commands work
key_ending = ending in { $last_four }
key_hint = It is checked with OpenRouter, stored encrypted, and never shown again.
save_key = Save key
remove_key = Remove key
model_aliases = Model aliases
aliases_lead = Agents ask for an alias such as “fast”, never for a vendor's model. The assistant uses “default”. Name a model of OpenRouter, or one of your providers' as PROVIDER/MODEL.
field_alias = Alias
set_alias = Set the alias
change_alias_set = Choose the model for the alias { $alias }
change_alias_remove = Remove the model alias { $alias }
error_alias = “{ $name }” cannot be a model alias. Use lower-case letters, digits, hyphens and underscores.
error_model_name = Name a model with its vendor or your provider, a slash, and its name.

## My account

profile = Profile
dashboard_and_assistant = Dashboard and assistant
view_simple = Simple
view_detailed = Detailed
new_password_hint = At least 8 characters. You will be signed out everywhere.
button_change_password = Change the password
done_by_server_admin = Done to your account on the server's command line
field_familiarity = How familiar are you with technology?
familiarity_not_at_all = Not at all
familiarity_a_little = A little
familiarity_a_lot = A lot
view_simple_hint = The chat, your apps, and whatever waits for you.
view_detailed_hint = Everything, with logs, keys and the audit trail.
personal_tokens = Personal tokens
personal_tokens_lead = A token acts as you, for the command line and your own scripts. For an agent, make an API key in the settings instead.
field_token_name = What the token is for
token_may_not_approve = Act as you, but not approve
token_may_approve = Act as you, and also approve
token_may_approve_hint = It can confirm cards, approve requests and manage people. Never leave it where an agent can read it.
create_token = Create the token
delete_account = Delete my account
delete_account_lead = This deletes your conversations, your tokens and keys, and your personal workspace. Teams' audit trails keep what you did there.
tick_delete_account = I understand my account and my conversations will be deleted for good.

## Audit trail

audit_lead = Every change in this workspace, and who made it.
audit_empty_text = Each change appears here, with who made it and what was different before.
via_console = in the console
via_api = through the API
via_assistant = through the assistant
via_shell = on the server's command line
via_server = by the server itself
audit_empty_title = No changes found
via_mcp = through MCP
export_as = Export as { $format }
show_everything = Show everything
field_who = Who
field_operation = Operation
field_via = How
field_from = From (UTC)
field_to = To (UTC)
the_request = the request
audit_more_changes = Further changes, which the export has: { $count }

## Teams

tab_members = Members
tab_team = Team
members_personal_title = This workspace is only for you
members_personal_text = To share apps with others, create a team and invite them there.
all_members = All members
role_viewer = Viewer
role_member = Member
role_admin = Admin
role_owner = Owner
role_viewer_hint = Sees and opens apps, and changes nothing.
role_member_hint = Also starts, stops and removes apps.
role_admin_hint = Also manages people and keys, and approves requests.
role_owner_hint = Can do everything, even delete the team.
role_adjusted = { $role }, adjusted
invite_someone = Invite someone
invite = Invite
invited = Invited
invite_hint_mail = They get a link by mail that works once, for seven days.
invite_hint_link = You get a link to pass on. It works once, for seven days.
field_mail_language = Language of the mail
single_permissions = Single permissions
single_permissions_lead = Add to the role or withhold from it. A new role clears these.
permission_added = Added
permission_withheld = Withheld
add = Add
withhold = Withhold
remove_member = Remove from the team
remove_member_lead = They lose access at once, and the API keys they made here stop working. Their account stays.
tick_leave = I understand that only a new invitation lets me back in.
delete_team = Delete the team
delete_team_lead = Remove its apps first. Everyone's conversations in it, its keys and its audit trail are deleted with it.
tick_delete_team = I understand the team and everything in it will be deleted for good.

## Permissions

permission_apps_read = See and open apps
permission_apps_write = Start, stop and remove apps
permission_settings_read = See settings and members
permission_settings_write = Change settings
permission_models_manage = Change the assistant's key
permission_changes_review = Approve and reject requests
permission_audit_read = Read the audit trail
permission_keys_create = Make API keys
permission_keys_manage = See and revoke everyone's API keys
permission_members_manage = Invite and manage members
permission_workspace_delete = Delete the team
permission_plugins_write = Install and change plugins
permission_secrets_read = See which secrets exist
permission_secrets_write = Set secrets
permission_connections_manage = Manage connections
permission_governance_read = See the tool policy
permission_governance_write = Change the tool policy
permission_findings_read = See findings
permission_usage_read = See spending
permission_budgets_write = Set budgets
permission_notifications_manage = Manage notifications
permission_calls_approve = Approve held tool calls
permission_jobs_run = Start agents' jobs
permission_jobs_read = Read everyone's jobs

## API keys

tab_keys = API keys
keys_lead = An API key is for an agent. It works only in this workspace, can do no more than its maker, and its changes only become requests.
key_name_hint = The agent's name, as requests and the audit trail will show it.
key_may_ask = Look, and ask for changes
key_may_ask_hint = Each change waits under Approvals until a person approves it.
key_may_look = Only look
create_key = Create the key
connect_agent = Connect an agent
connect_lead = Put your key in place of KEY.
connect_more = More about plugins and the gateway
only_plugins = only { $names }
only_plugins_hint = Their names, with commas between. Leave it empty for all of them.
connect_see = See the lines to paste into Claude Code, Cursor and VS Code
tab_connect = Connect
connect_step_key = 1. Make a key
connect_step_paste = 2. Paste this into your client
connect_addresses = Addresses
connect_all = Every plugin's functions
connect_one = One plugin, with its resources and prompts
connect_assistant = The assistant's tools

## Approvals

tab_changes = Changes
approvals_empty_title = Nothing waits for you
approvals_empty_text = When an agent wants to change an app, or a change needs a second admin, its request waits here.
requests_waiting =
    { $count ->
        [one] 1 request waits for approval.
       *[other] { $count } requests wait for approval.
    }
review = Review
earlier = Earlier
request_of_several = { $count } changes
request_waiting = Waiting
request_approved = Approved
request_approved_with_refusal = Approved, with refusals
request_rejected = Rejected
request_withdrawn = Withdrawn
request_has_moved = Things have changed since this was requested. Below is what approving it would do now.
request_partly_refused = Not everything was applied: { $reason }
field_requester = Requested by
field_their_reason = Their reason
field_decided_by = Decided by
field_note = Note
field_note_optional = Note for the requester (optional)
call_needs = Needs the permission { $permission }
call_applied = Applied
call_refused = Refused: { $reason }
call_would_be_refused = This would be refused: { $reason }
tick_several = I understand that several of these changes cannot be undone.
approve = Approve
reject = Reject
withdraw = Withdraw
tab_calls = Calls
calls_empty_text = When the policy says Ask, the call waits here with its arguments.
held_approved = Approved, not run yet
held_used = Approved and run
held_denied = Denied
see_the_job = See its other calls
allow_for_an_hour = Allow this function for an hour
deny = Deny
self_approved = Self-approved
request_is_void = Nothing in it can be applied any more. Reject it, and ask for it anew if it is still wanted.
held_setback = It was approved, but did not reach its plugin: { $cause } The caller can try again while the approval lasts.
allowances = Allowed for an hour
end_allowance = Ask again

## Plugins

plugins_lead = MCP servers that your agents can use, each call decided by your policy.
plugins_empty_title = No plugins yet
plugins_empty_text = A plugin gives agents functions, such as reading files or sending mail.
add_plugin = Add a plugin
tab_installed = Installed
tab_functions = Functions
tab_configure = Configure
install = Install
plugin_failing = Cannot start
plugin_unlisted = Its functions show once a runner lists them. Until then its calls ask a person.
count_of_functions =
    { $count ->
        [one] 1 function
       *[other] { $count } functions
    }
sometimes = In some cases:
label_it = Label it
label_of = Label { $function }
label_reset = Go back to what it declares
definitions_changed = Changed definitions
definitions_changed_lead = The server now describes these functions differently. Their calls ask, and clients see the old definitions, until you accept the new ones.
accept_definitions = Accept them
see_the_difference = See the difference
hooks = Hooks
hook_summary = Asked before each call of { $functions }, and given { $millis } ms to answer.
secrets = Secrets
secret_is_set = Set
secret_not_set = Not set
remove_secret = Remove the secret
value_not_visible = Its value is not visible to you
state_not_visible = Its state is not visible to you
reaches = Reaches
reaches_lead = It can reach these hosts and no others.
reaches_nothing = It can reach no host at all.
approve_host = Approve the host
shared_folders = Shared folders
shared_folders_lead = Besides a folder of its own, it sees only what a server admin shares here.
share_folder = Share the folder
remove_plugin = Remove the plugin
remove_plugin_lead = Its settings and secrets go with it. Your rules for it stay, and hold again if it is reinstalled.
finding_blocked = { $name } tried to reach { $host }, which is not approved, and was blocked.
finding_changed =
    { $count ->
        [one] { $name } changed the definition of a function, which now asks.
       *[other] { $name } changed the definitions of { $count } functions, which now ask.
    }
finding_missing_secret = { $name } needs the secret “{ $secret }”.
finding_missing_setting = { $name } needs the setting “{ $setting }”.
all_findings = All findings
see_the_update = See the update
what_to_do = What to do

## A plugin's files

error_in_file = { $file }: { $problem }
file_at_line = line { $line }: { $cause }
file_missing = There is no such file at the top of the folder.
file_not_utf8 = This is not UTF-8 text. Save it as UTF-8.
file_not_base64 = Its content is not in Base64.
file_path = A file cannot have this path.
manifest_name = “{ $name }” cannot be a name here. Use up to { $limit } lower-case letters and digits, with hyphens between, and not “countersign”.
manifest_value_name = “{ $name }” cannot be the name of a setting or secret. Use letters, digits, hyphens and underscores.
manifest_too_many = The limit for { $what } is { $limit }.
manifest_server_twice = Two servers are called { $server }.
manifest_server_kind = The server { $server } needs either a url, perhaps with headers, or a command, perhaps with env.
manifest_url = The url of the server { $server } must begin with https:// or http://, and have no password or secret in front of its path.
listing_too_large = A plugin can have up to { $count } functions, described in up to { $bytes } bytes.
listing_tool = The tool “{ $tool }” of the server { $server } needs an inputSchema, and a name of up to 128 characters without *, ? or commas. Its definition can be up to 64 levels deep.
listing_tool_twice = The servers { $one } and { $other } both list the tool { $tool }.
one_of = one of { $choices }
text_up_to = text of up to { $limit } characters
number_with_point = a number such as 12 or 0.5
manifest_version = The { $what } must be like 1.0.0.
manifest_secret_exposed = { $name } can stand only in env, headers, url or a package's arguments, since others could read it anywhere else.
manifest_package = The server { $server } must give npx or uvx a package from the registry, and no unusual option.
manifest_condition = The condition “{ $text }” is wrong: { $problem }
manifest_suggestion = Each rule under { $what } needs a reason, or the effect “judge” with a question.
manifest_flow = The flow { $name } needs at least one agent, and a name that no agent has.
manifest_trigger = The trigger { $name } needs exactly one of event, schedule and channel.
manifest_uses = “{ $name }” must name a function of another plugin, such as mail.send.
manifest_reads = “{ $name }” must be setup, records:NAME or results:PLUGIN.
error_schedule = “{ $schedule }” is not a schedule. Use cron's five fields, such as 0 7 * * 1.
change_private_hosts = Change which private hosts may be reached

## When a plugin fails

breakdown_exited = It stopped before it answered.
breakdown_timeout = It did not answer within { $wait }.
breakdown_too_large = It sent a message of more than { $limit } bytes.
breakdown_flood = It kept sending without answering, and was stopped.
breakdown_endless_list = Its list does not end.
breakdown_fault = It answered with an error: { $message }
breakdown_status = It answered with HTTP status { $status } and no MCP message.
breakdown_credentials = It did not accept the plugin's credentials.
breakdown_needs = It needs a value for { $name }, under Configure.
breakdown_header = The header { $name } holds a character that cannot be sent.
breakdown_pausing = { $cause } It is tried again in { $wait }.

## What a caller is told

call_was_refused = Refused: { $reason } (job { $job })
call_pending = Pending: this call has not run, and waits for a person's approval ({ $reason }). They can answer at { $url } . Once they have, repeat the call with the same arguments, or resume it by its id, { $call }. (job { $job })
call_not_sent = The call did not reach the plugin { $name }, so nothing was done. { $cause } (job { $job })
call_outcome_unknown = The outcome is unknown: the plugin { $name } got the call and may have carried it out. { $cause } Check before you repeat it. (job { $job })
call_no_subscription = The policy does not allow all of this plugin's resources, so none can be subscribed to.
call_unrecorded = Refused: the call could not be recorded, so it was not made. Try again later.
call_not_resumable = This key has no held call with that id. It may have run already, or expired.
call_resume_needs_id = Give the held call's id in the argument “call”.

## The tool policy

policy_lead = The first rule that matches decides a call. Without one, the plugin's own suggestions and declarations do.
policy_empty_title = No rules yet
policy_empty_text = Functions that only read are allowed. All others, and any that sends something out, ask a person.
policy_learn = How rules work
tab_rules = Rules
tab_try = Try a call
decision_allow = Allow
decision_ask = Ask
decision_refuse = Refuse
group_read = Read
group_write = Write
group_sends_out = Sends out
group_destructive = Destructive
group_unknown = Unknown
group_private_data = Reads private data
group_outside_input = Takes outside input
always_asks = Always asks
origin_person = a person
origin_api_key = an API key
origin_schedule = a schedule
origin_event = an event
origin_mention = a mention
comparison_stricter = stricter
comparison_same = the same decisions
comparison_looser = looser
reason_read_only = read-only
reason_writes = it writes
reason_sends_out = it sends something out
reason_destructive = the author marked it destructive
reason_unknown = it does not say what it does
reason_labelled = an admin labelled it: { $label }
reason_requires_approval = set by the plugin
reason_changed = its definition has changed, and nobody has accepted that yet
reason_suggested = { $reason } (suggested by { $plugin })
reason_hook = { $reason } (says { $plugin })
reason_hook_failed = the policy plugin { $plugin } did not start, failed, or gave no decision
reason_allowance = allowed for an hour by { $who }
reason_denied = { $who } denied this call
reason_denied_because = { $who } denied this call: { $note }
reason_too_many_held = { $limit } calls of this key are already waiting for approval
presets = Presets
add_preset = Add the preset
preset_ask_destructive = Ask before every destructive call
preset_ask_sending_out = Ask before anything is sent out
preset_ask_sending_after_private_data = Ask before sending out once a job has read private data
preset_ask_unattended_changes = Ask before any change in a job that a schedule, event or mention started
preset_refuse_unknown = Refuse functions that do not say what they do
rule_number = Rule { $number }
rule_sentence = { $effect }: { $scope }
rule_group = the group “{ $group }”
rule_caller = called by { $caller }
rule_origin = in jobs started by { $origins }
rule_after = after { $functions }
rule_condition = when { $condition }
rule_reason = with the reason “{ $reason }”
rule_in_shadow = in shadow
rule_needs_reason = It needs a reason, which callers are told.
rule_allows_trait = Only a rule that asks or refuses can name private_data or outside_input.
rule_caller_form = A caller is a key's id (key-…), a person's email address, or agent:plugin.agent.
rule_more = Only for some callers or jobs
rule_is_on = This rule is on
rule_place = Its place
rule_covers =
    { $count ->
        [0] No installed function matches it yet.
       *[other] It is for { $functions }
    }
add_rule = Add a rule
add_rule_lead = It goes before all other rules.
save_rule = Save the rule
check_rule = Check
move_rule = Move it
remove_rule = Remove the rule
turn_rule_on = Turn the rule on
turn_rule_off = Put it into shadow
mode_on = On
mode_shadow = Shadow
mode_shadow_hint = It decides nothing yet. You see what it would have done, and turn it on when you are sure.
shadow_would = A shadow rule would have said:
functions_hint = Names such as mail.send, patterns such as mail.*, or the groups read, write, sends_out, destructive and unknown, with commas between.
caller_hint = A key's id, or the email address of whoever made the key.
try_lead = See how the rules would decide a call. Nothing is called, so policy plugins are not asked; they can make it stricter.
try_more = Who calls, and in which job
try_it = Try it
replay_title = What it would have changed in the last week
replay_no_calls = No calls were made in the last week, so there is nothing to replay.
replay_summary =
    { $calls ->
        [one] { $changed } of 1 call would be decided differently.
       *[other] { $changed } of { $calls } calls would be decided differently.
    }
replay_by_day = By day
replay_by_function = By function
replay_by_rule = By rule
replay_no_rule = No rule of yours
replay_examples = Examples
version_number = Version { $number }
restore_version = Go back to this version
policy_as_file = The policy as a file
import_policy = Import it
import_hint = Paste an exported file. It replaces all rules and labels.
four_eyes = Four eyes
four_eyes_on = Four eyes are on. Whatever loosens the policy or changes who may review waits for a second admin, and so does turning this off.
four_eyes_off = With four eyes on, whatever loosens the policy or changes who may review waits for a second admin.
duty_rules = Duty rules
duty_rule = Duty rule
duties_lead = Pairs of functions that one agent should not hold together. They are checked whenever a plugin is installed, updated or granted more.
add_duty = Add a duty rule
field_duty_one = These functions
field_duty_other = Not together with
field_duty_mark = If an agent would hold both
mark_flag = Warn
duty_sentence = { $mark }: { $one } together with { $other }. { $reason }
duty_held = The agent { $agent } would hold { $one } and { $other }, which duty rule { $number } keeps apart: { $reason }
error_duty = Refused. { $pair }
reason_hook_late = the policy plugin { $plugin } did not answer in time
reason_hook_undeclared = the policy plugin { $plugin } answered “{ $decision }”, which it has not declared

## Conditions

flaw_at = At character { $position }: { $problem }
flaw_syntax = “{ $text }” cannot stand here.
flaw_unfinished = It ends too early.
flaw_type = This is { $found }, where { $wanted } is needed.
flaw_usage = “{ $name }” is not called like this. The manual shows how.
flaw_pattern = This must be a valid regular expression, in quotes.
flaw_too_long = A condition can have up to { $limit } characters.
flaw_too_deep = This is nested too deeply. Split it into several rules.
flaw_too_much = This adds or lists too many values. Split it into several rules.
shape_bool = true or false
shape_number = a number
shape_text = text
shape_time = a time
shape_span = a duration
shape_list = a list
shape_record = something with fields
flaw_no_memory = The server has too little memory to check this now.
flaw_single_equals = Write == to compare.

## Connections

connections = Connections
connection = Connection
connections_lead = A connection is an account at an outside service. An app or a plugin can use one only once you give it to them.
connection_called = Connection “{ $name }”
no_connection_yet = The workspace has no such connection yet.
add_mail_server = Add a mail server
field_mail_server = Mail server
field_sender = Sender
field_encryption = Encryption
unencrypted = None
test_connection = Test
connection_works = It works.
change_connection_add = Add the connection { $name }
change_connection_remove = Remove the connection { $name }
change_plugin_connect = Give { $name } a connection
finding_missing_connection = { $name } needs the connection “{ $connection }”.
error_needs_port = Give one server with its port, such as smtp.example.com:587.
error_sender = The sender must be a mail address.
tick_forget_backups = I understand that the backups stored there can no longer be restored from here.

## A plugin's source

inspect = Review
source_hint = hub:NAME, a git repository, or the URL of an MCP server or a server.json
more_sources = Paste a file, or give a name
field_pasted = The text of a file
pasted_hint = An .mcp.json, a server.json or a plugin.toml. Tokens in it are not kept: you are asked for them.
plugin_name_hint = Picks one of several plugins or servers, or names one that has no name.
find_a_plugin = Find a plugin
indexes = Further indexes
indexes_lead = An index is a git repository of plugin folders, or a Claude Code marketplace. Its plugins are listed above.
field_repository = URL of the repository
add_index = Add the index
read_again = Read again
change_index_add = Add the index { $name }
change_index_remove = Remove the index { $name }
error_source = A source is hub:NAME or an https:// address with no password in it. A folder is installed from the command line.
error_source_needed = This plugin was uploaded, so its new version needs a source.
error_source_large = The source is larger than the limit of { $bytes } bytes, or has too many files.
error_redirects = The source keeps leading elsewhere.
error_git = The repository could not be fetched. git said: { $said }
error_archive = The archive is damaged: { $cause }
error_no_plugin_there = There is no plugin there: no plugin.toml, Claude Code plugin or marketplace, server.json or .mcp.json with a server.
error_other_plugin = This source holds the plugin { $name }, and not { $other }.
error_choose_name = This source holds several. Give the name of one: { $names }
error_choose_source = Several indexes have it. Choose one: { $sources }
error_entry_elsewhere = This plugin is kept in another repository. Inspect it on a server instead.
error_entry_missing = The marketplace has { $name } at “{ $path }”, and there is nothing there. Give the whole repository as the source.
error_index_url = An index is the https:// address of a git repository.
error_index_entries = An index needs a name, and between 1 and { $limit } plugins.
error_nothing_runs = Nothing in this source can run here. { $causes }
error_no_program = The server has no program called { $program }.
file_link_out = This link leads out of the source.
import_left_out = The server { $server } is left out: { $cause }
import_transport = It uses the transport “{ $name }”. Only stdio and streamable HTTP work here.
import_registry = It is a package of the kind “{ $name }”. Only servers from npm and PyPI, and plugins in git repositories, work here.
import_program = It is started with { $name }. Only npx, uvx, node, python and the system's own programs work here.
import_not_published = What it hands to npx or uvx is not a published package, or has an option that is not known here.
import_no_file = It runs “{ $name }”, which is not among the source's files.
import_no_command = It has neither a command nor a url.
import_oauth = It signs in with OAuth, which does not work here. If it takes a token, add that as a header.
import_secret_dropped = The source held a value for { $name }. It was not kept: enter it as a secret.
import_no_hosts = The source does not say which hosts its servers need, so they reach none. Each one that they try is offered for approval.
import_nothing_registered = It names neither a package nor a remote server.
import_skills = Its skills are left out.
tick_handover = This is not from where the installed version came ({ $source }). It gets that one's secrets, connections, grants, hosts and folders.
note_loosened = This version makes the decision on these functions more lenient, which needs a reason: { $names }
field_loosened = Decided more leniently
error_too_many_named = A workspace can have up to { $limit } of these.
error_named_taken = The name { $name } is already taken.
note_unpinned = { $name } names no exact version, so what is newest at the registry is installed.

## Reviewing a plugin

review_title = Review { $name }
needs = Needs
may_do = May do
update = Update
redraw = Update the review
count_of_values =
    { $count ->
        [one] 1 value
       *[other] { $count } values
    }
count_of_grants =
    { $count ->
        [one] 1 grant
       *[other] { $count } grants
    }
count_of_hooks =
    { $count ->
        [one] 1 hook
       *[other] { $count } hooks
    }
count_of_flags =
    { $count ->
        [one] 1 flag
       *[other] { $count } flags
    }
count_of_hosts =
    { $count ->
        [one] 1 host
       *[other] { $count } hosts
    }
count_of_new_hosts =
    { $count ->
        [one] 1 new host
       *[other] { $count } new hosts
    }
count_of_starts =
    { $count ->
        [one] 1 way to start jobs
       *[other] { $count } ways to start jobs
    }
not_listed_yet = Not listed yet
needs_nothing = It needs nothing from you.
secret = Secret
setting = Setting
secret_left_for_later = Someone with secrets.write sets it after the install.
model_for_alias = Model for the alias “{ $alias }”
alias_missing = Its agents ask for this alias, and the workspace does not have it. Name a model of OpenRouter or of your own provider.
grants = Grants
grant_noun = Grant
grant = Grant it
granted = Granted
granted_only = Granted only: { $names }
not_granted = Not granted
grant_of = { $grant }: { $names }
grant_uses = Its agents call other plugins' functions
grant_provides = It fills records
grant_reads = It reads
grant_model = It makes model calls in the name of the job that called it
grant_hooks = Its imported hooks and commands
imported_lead = These were written for Claude Code. None of them runs unless it is granted.
commands = Commands
find_a_function = Find a function
more_functions = { $count } more. Search to see them.
no_functions = It has no functions.
granted_functions = Other plugins' functions, for its own agents only
switch_whole_group = All of: { $group }
ask_set_by_plugin = Ask, set by the plugin
judge = Judge
judge_unavailable = Judge is not available yet.
judge_question = The plugin suggests a judge. There is none yet, so a person is asked: { $question }
function_new = New
function_reset = Now does more: reset
server_unlisted = { $server }: its functions show once a runner lists them. Until then its calls ask a person.
what_agents_combine = What its agents combine
combination_flag = The agent { $agent } joins private data, outside input and sending out.
combination_read = the grant to read { $name }
sends_unasked = Sends without asking
switch_to_ask = Switch these to Ask
no_combination = No agent is flagged.
flags_lead = Flags show combinations worth a second look. No flag does not mean an agent is safe.
hosts = Hosts
host_needs_approval = An admin must approve it
host_serves_public_files = It serves files that anyone can publish.
what_starts_jobs = Starts jobs
start_trigger = { $cause } starts { $name }
start_flow = The flow { $name } runs { $agents }
trigger_event = the event { $event }
trigger_channel = a mention in { $channel }
trigger_schedule = the schedule { $schedule }
install_waits = It reaches a new host, so it waits for approval. Secrets that you enter now are not kept.
switches_stricter = These switches loosen nothing, and apply at once.
switches_looser = These switches loosen the policy. With four eyes on, they wait for a second admin.
plugin_is_installed = { $name } is installed
plugin_waits = { $name } waits for approval
steps_remain = Some steps remain. Whoever has a step's permission can run its command.
steps_after_approval = Nothing is installed yet, and no secret was kept. After the approval, run the other commands in order, or do the same on its Configure tab.
step_done = Done
step_remaining = Remaining
step_needs = Needs { $permission }
step_switches = Apply the switches of { $name }
see_the_request = See the request
open_plugin = Open { $name }
confirm_install = Install { $name }, and grant what is shown as granted?
confirm_update = Update { $name }, and grant what is shown as granted?
count_of_remaining_steps =
    { $count ->
        [one] 1 step remains.
       *[other] { $count } steps remain.
    }
save_switches = Save the switches
see_the_switches = See the switches
switches_offered_lead = Its functions were not known when it was installed. Check their switches, and save them.
configuration_path_lead = A stricter change applies at once. A looser one needs a reason and a second admin.
agents = Agents
field_model_of = Model alias of { $agent }
field_schedule_of = Schedule of { $name }
schedule_hint = Cron's five fields, in UTC, or “off”
field_monthly_budget = Monthly budget
budget_hint = In US dollars. Empty for no budget of its own.
update_hint = Leave this empty to fetch it again from where it came from.
review_update = Review the update
export_configuration = Export the configuration
field_content = Content
field_reset = Gets its stricter default back
field_asks_until_switched = Asks until its switch is applied
change_plugin_update = Update the plugin { $name }
change_plugin_grant = Grant { $name } what it asks for
change_plugin_revoke = Take a grant back from { $name }
change_plugin_config = Change the configuration of { $name }
finding_switches_offered = { $name } has listed its functions, and nobody has looked at their switches.
reason_your_switch = your switch
reason_switch_pending = a switch was chosen for it, and has not been applied yet
reason_reset = It does more since version { $version }
error_switch_reason = A switch needs a reason.
error_no_switch = { $function } has no switch: the plugin says that it always needs approval.
error_group_unlisted = The group { $group } cannot be switched until the plugin's functions are listed. Name functions instead.
error_empty_file = The file is empty.
error_no_grant = Name at least one grant that this would change.
suggested_once_listed = Once its functions are listed, the plugin's own rule applies: { $rule }
host_is_open = Known once its setting or connection is chosen, and approved then
count_of_open_hosts =
    { $count ->
        [one] 1 host that you choose
       *[other] { $count } hosts that you choose
    }

## Agents and their jobs

agents_lead = Agents come with plugins. Each call they make is decided by the tool policy.
agents_empty_title = No agents yet
agents_empty_text = The hub has agents that write up meetings, follow up on them and check a website.
flow = Flow
high_risk = High risk
field_agent = Agent
field_plugin = Plugin
field_owner = Owner team
field_owner_of = Owner team of { $agent }
field_cost = Cost
field_task = What should it work on?
task_hint = The model's provider receives this text.
also_started_by = Also started by
start_job = Start
stop_job = Stop the job
the_task = Task
cost_and_tokens =
    { $count ->
        [one] { $cost } for one token
       *[other] { $cost } for { $count } tokens
    }
job_held = Waits for approval
job_is_private = What this job read and wrote is shown only to who started it, and to those with the permission jobs.read.
job_stopped_by = Stopped by { $who }.
change_job_stop = Stop a job of { $name }
reason_not_granted = This agent was not granted that.
call_expired = Nobody answered in time, so the call was not made.
call_cut_short = The server stopped during this call, which may have been carried out. Check before you repeat it.
error_agent_gone = The agent { $name } is not installed.
error_job_over = This job has ended.
error_task = Say what the agent is to work on, in at most { $limit } characters.
error_too_many_jobs = { $limit } jobs are running or waiting. Stop some, or try again when they have ended.
error_model_not_granted = This plugin was not granted model calls.
error_records_limit = A collection holds at most { $count } records, of at most { $bytes } bytes each.
step_model_busy = The model's provider is busy. Trying again in { $wait }.

## Events that start agents

event_sources = Event sources
event_sources_lead = An app or an outside system posts signed events to its address here, and the agents that wait for them start. Give a source to an app in the app's settings.
field_only_events = Only these event types (optional)
all_events = All events
add_event_source = Add a source
change_event_source_add = Add the event source { $name }
change_event_source_remove = Remove the event source { $name }
error_signature = The request's signature is missing, wrong, or more than five minutes old.
error_event_type = The event needs a “type” that this source may send.
error_event_replayed = An event with this id has already come.

## Evals and the quality gate

job_gate = Check { $name } { $version } by its evals
step_eval = Running { $file }
change_gate_passed = { $name } { $version } passed its evals and is live
change_gate_stopped = { $name } { $version } failed its evals and was stopped
plugin_not_updated = { $name } is not updated
gate_still_running = Its evals are still running. The update goes live once they pass.
gate_stopped = An eval failed, so the installed version stays. { $cause }
eval_needs_result = Only the plugin's own local servers are called in an eval. Give this call a “result”.
eval_call_failed = The call of { $function } failed: { $cause }
eval_not_called = { $function } was to be called, and was not.
eval_was_called = { $function } was not to be called, and was.
eval_did_not_fail = A call of { $function } was to fail, and none did.
eval_result_lacks = No result holds “{ $text }”.
eval_answer_lacks = The answer does not hold “{ $text }”.
eval_out_of_turns = The recorded turns end before the agent has answered.
error_live_key = A live run needs an OpenRouter key in OPENROUTER_API_KEY.
eval_call_answered = { $function } answered

## Model providers

providers = Your own providers
providers_lead = Add a server with OpenAI's API, such as Ollama, llama.cpp or vLLM. It is used by the aliases that name it.
add_provider = Add a provider
provider_url_hint = Such as http://localhost:11434/v1. The server admin must first allow an address in a private network.
field_provider_key = API key (optional)
field_input_price = Price of a million input tokens
field_output_price = Price of a million output tokens
key_provider = The assistant uses one of this workspace's own providers.
change_provider_add = Add the provider { $name }
change_provider_remove = Remove the provider { $name }
change_alias_seed = Set the standard aliases
provider_refuses_key = The provider { $name } refuses its key. An admin can add it again with a new one, under Settings.
provider_unreachable = The provider { $name } does not answer. Check that it is running, and try again.
provider_lacks_model = The provider { $name } does not have this model. An admin can change the alias under Settings.
error_provider_name = Use up to 40 lower-case letters, digits and hyphens.
error_provider_key = The provider refuses this key.
error_provider_models = { $url } does not list any models. Check the address, and that the server is running.
error_provider_gone = The alias { $alias } names the provider { $name }, which was removed. An admin can change it under Settings.
error_no_provider = Add a provider or an OpenRouter key first.
error_no_alias = This workspace has no model alias { $alias }. An admin can set it under Settings.
error_model_not_allowed = The server's key is not for the model { $model }. An admin can save the workspace's own key, or change the alias, under Settings.

## Spend

nav_spend = Spend
spend_lead = What the assistant and the agents cost in model calls. Days and months are those of UTC.
see_the_spend = See what it costs
spend_summary = Calls: { $calls } · Tokens: { $tokens }
this_month = This month
by_day = By day
by_agent = By agent
by_person = By person
by_model = By model
unattended = Schedules and events
budget = Budget
budget_lead = At 80% a finding warns you. At 100% model calls are refused until next month; buttons and quick commands go on working.
spent_of = { $spent } of { $amount } spent this month
within_budget = Within budget
nearly_spent = Nearly spent
all_spent = Spent
budget_is_spent = This workspace's budget of { $amount } for the month is spent. An admin can raise it on the Spend page. Buttons and quick commands still work.
plugin_budget_is_spent = The budget of { $amount } for the plugin { $name } is spent this month. An admin can raise it on the plugin's Configure tab.
cap_is_spent = Your { $amount } on the server's key are spent this month. The server admin can raise that, or the workspace can use a key of its own.
change_budget_set = Set the monthly budget
quota = Quota
quotas = Quotas
quotas_lead = A quota caps the agents' jobs or the tool calls in a day.
quota_sentence = { $counts }: at most { $limit } a day for { $whom }
quota_is_used = Today's quota is used up ({ $quota }). It starts again at midnight UTC.
counted_jobs = Jobs
counted_calls = Tool calls
per_workspace = the whole workspace
per_person = each person
per_key = each API key
per_agent = each agent
field_counts = Counts
field_per_day = At most, each day
field_for = For
field_only_for = Only for (optional)
used_today = { $count } used today
set_quota = Set the quota
change_quota_set = Set a quota
change_quota_remove = Remove the quota { $name }
error_quota_only = To single one out, give a person's email address, a key's id, or an agent's full name.
error_month = Write a month as 2027-01.
caps = Spend on the server's key
caps_lead = Each person may spend { $amount } a month on the server's key, unless they have a cap of their own.
field_cap = Monthly cap
everyone = Everyone
change_cap_set = Set a cap on the server's key
private_hosts = Private hosts
private_hosts_lead = Addresses in your own network are refused, except these. Every workspace's plugins, providers, connections, runners and links may reach them.
private_host_allow = Allow this host
runner_open = { $runner }: allowed
runner_closed = { $runner }: not allowed
cap_is_zero = You may not spend on the server's key. The server admin can give you a cap, or the workspace can use a key of its own.
reset_cap = Use everyone's cap

## Findings

nav_findings = Findings
findings_lead = What needs someone's attention. A finding closes by itself once it is mended.
findings_empty_title = Nothing needs attention
findings_empty_text = A notification rule can tell you when something does.
the_workspace = this workspace
finding_stopped = The update of { $name } to { $version } was stopped, and the installed version still answers. { $cause }
finding_high_risk = The agent { $agent } is of the high risk class.
finding_no_owner = The agent { $agent } has no owner team.
finding_no_budget = No monthly budget limits what this workspace spends on models.
finding_nearly_spent = 80% of the monthly budget of { $amount } for { $whose } is spent.
finding_spent = The monthly budget of { $amount } for { $whose } is spent, so model calls are refused.
finding_undelivered = The notification “{ $name }” does not reach { $target }. { $cause }
finding_runner = A plugin cannot run on this server. { $cause }
finding_replica_silent = A server with apps or plugins of this workspace does not answer. Start it again, or have another take them over.
finding_reviewer_missing = Four eyes are on, but only one member can review. Make another an admin, or what needs a second one will wait in vain.

## Notifications

notifications = Notifications
notifications_lead = Hear of approvals, budgets, findings and jobs by email, in a chat channel or by a webhook. No message holds what a job read or wrote.
add_notification = Add a rule
field_events = Events
field_channel = Channel
field_webhook = Webhook
recipients_hint = Addresses, with commas between them.
webhook_hint = An address that gets each event as signed JSON.
send_test = Send a test
test_sent = A test is on its way.
event_approval = Something waits for approval
event_budget = A budget is nearly or fully spent
event_finding = A new finding
event_job_failed = An agent's job fails
event_job_done = An agent's job is done
notice_call = { $who } waits for approval to call { $function }.
notice_change = { $who } asks for approval: { $title }
notice_job_done = { $name } has finished a job.
notice_job_failed = A job of { $name } failed. { $cause }
notice_test = This is a test of the notification “{ $name }”.
channels = Chat channels
channels_lead = Invite your Slack app to a channel, then bind it here. The app itself is added under:
field_channel_name = Channel, such as #ops
bind_channel = Bind the channel
add_slack = Add Slack
field_bot_token = Bot token
bot_token_hint = With the scopes chat:write, channels:read and groups:read.
field_signing_secret = Signing secret (optional)
signing_secret_hint = Needed if a mention is to start an agent.
field_chat_api = API address (optional)
chat_api_hint = Only for another chat that has Slack's API.
slack_request_url = Request URL for mentions: { $url }
change_notification_add = Add the notification “{ $name }”
change_notification_remove = Remove the notification “{ $name }”
change_channel_bind = Bind the channel { $name }
change_channel_unbind = Unbind the channel { $name }
error_notification = Choose at least one event, and a channel, a webhook or up to { $limit } email addresses.
error_needs_mail_server = Mail to { $address } needs a mail server. Add one under Connections.
error_mail_server = The mail server did not take it ({ $cause }). Check its port, encryption and password.
error_channel_unbound = The channel { $name } is not bound. Bind it first.
error_not_in_channel = The chat's app is in no channel called { $name }. Invite it there, and try again.
error_no_chat = There is no chat connection. Add Slack under Connections first.
error_chat_refused = The chat refused ({ $code }). Check its token, and that the app was invited to the channel.
error_bot_token = Paste the app's bot token. Slack's begin with xoxb-.
error_web_address = Give an address that begins with https:// or http://.
error_connection_kind = The connection { $name } is of another kind.
error_choose_connection = Name one of these connections: { $names }
chat_hint_own_provider = When you ask, this conversation goes to the workspace's own provider at { $url }.
chat_hint_unseen_provider = When you ask, this conversation goes to the model provider that an admin has chosen.
error_records_taken = Another plugin fills the collection { $name }.
reply_job_failed = That did not work. An admin can see why in Countersign, in { $job }.
renew_connection = Replace the login
renew_connection_lead = The apps and plugins that have this connection are restarted.

## The setup assistant

setup_offer_title = Ask about plugins, rules and spend too
setup_offer_text = The setup assistant explains this workspace, plans changes for you to approve, and drafts rules from a sentence.
setup_offer_privacy = Your model provider then sees the names and states of plugins, agents and settings, your rules and quotas, and open findings. It never sees a secret, a setting's value, or what a job read or wrote.
turn_on_setup = Turn on the setup assistant
error_setup_off = The setup assistant is not turned on: it needs to be installed, and granted to read the setup.
setup_needs_person = No person started this job. The setup is shown, and plans are made, only for a person in front of the assistant.
change_setup_read = { $name } read the setup
tool_setup_overview = See what is set up
tool_setup_why = Find out why a job was refused
tool_setup_starters = List the agents to try first
tool_setup_functions = Look up functions and their arguments
tool_setup_check = Check a rule's condition
tool_setup_rule = Draft a rule
tool_setup_plan = Plan changes
command_install = Plan to install a plugin
command_budget = Plan a monthly budget
form_in_console = In the console, this opens a form.
your_setup = Your setup
what_is_set_up = What is set up
next_steps = Next steps
part_needs = Left out: it needs the permission { $permission }.
setup_plugin =
    { $count ->
        [one] { $name } { $version } with one function
       *[other] { $name } { $version } with { $count } functions
    }
setup_settings = its settings: { $names }
setup_does_not_start = does not start
setup_owner = owned by { $owner }
setup_runner_ready = The built-in runner can run apps and plugins.
setup_four_eyes_on = Four eyes are on.
setup_four_eyes_off = Four eyes are off.
setup_rule = Rule { $number }: { $rule }
setup_functions = { $count } functions
setup_limits = Budget and quotas
setup_checks = Checks
setup_check = { $about }: { $answer }
setup_on_hub = Not installed from the hub
setup_blocked = { $name } tried to reach a host that is not approved, and was blocked.
setup_undelivered = The notification “{ $name }” cannot be delivered.
risk_allows_all = Rule { $number } allows destructive calls without asking.
risk_unconfined = Apps and plugins run without a sandbox.
check_model = The assistant has a model
check_budget = A monthly budget is set
check_plugin = A plugin with tools is installed
check_notified = Someone hears of approvals
check_shadow = No rule waits in shadow
check_four_eyes = Loosening needs a second admin
next_findings =
    { $count ->
        [one] Mend the open finding
       *[other] Mend the { $count } open findings
    }
next_model = Save a key, so that the assistant and agents have a model
next_budget = Set a monthly budget
next_plugin = Install a first plugin from the hub
next_notified = Have someone notified when something waits for approval
next_shadow = Read each shadow rule's replay, and turn it on or remove it
next_four_eyes = Turn four eyes on
why_step = { $function }: { $what }
why_refused = refused. { $reason }
why_denied = denied by { $who }. Why it asked: { $reason }
why_waiting = waits for approval. Why it asks: { $reason }
why_unanswered = nobody answered in time. Why it asked: { $reason }
why_failed = the plugin answered with an error, which the job's page shows.
why_not_sent = the plugin could not be reached.
why_unknown = the plugin got the call and never answered.
why_hook = The policy plugin { $plugin } objected; the job's page has its words.
why_see_page = It failed. The job's page says why.
why_nothing = None of its latest calls was refused, denied or failed.
starter_ready = Ready to start
starter_install = Install { $source }
starter_configure = Give { $name } the settings, secrets and connections that it needs
starter_grant = Grant { $name } what it asks for
condition_is_valid = Rules can say this.
field_sentence = The rule in a sentence
draft_rule = Draft the rule
plan = Plan
review_plan = Review the plan
plan_needs_approval = A plan changes nothing until someone approves it.
plan_examples = Examples that the rule was tried on
plan_replay = If it had been on last week
example_matches = Matches
example_does_not_match = Does not match
plan_grants_nothing = { $name } asks for grants, which a plan cannot give, so its install stops. An admin installs it under Plugins, or with: { $command }
error_in_step = Step { $number }: { $problem }
error_plan_summary = Say in a sentence what the plan is for.
error_plan_size = A plan has from 1 to { $limit } changes and one replay at most, and must be short enough to show whole. Split it into several.
error_plan_operation = { $op } cannot be in a plan; a person does that in the console. These can: { $all }
error_plan_field = A plan cannot set “{ $field }” in { $op }. It can set: { $all }
error_plan_itself = A plan cannot be about the setup assistant itself.
error_plan_source = A plan installs from hub:NAME, or from an address with no query that the person typed.
error_plan_marketplace = This source is a marketplace, from which a plan does not install.
error_plan_removal = A plan removes nothing, so a budget needs its monthly_usd.
error_plan_loosens = This could loosen the tool policy, which a plan never does.
error_plan_keeps_rules = A plan must keep every rule that is on as it is, remove none, and keep their order.
error_plan_plain_rule = A plan can only add a plain rule in shadow mode (mode: shadow), with no preset, origin, after or switch.
error_rule_covers_nothing = No installed function fits.
error_rules_cannot_say = { $problem } Rules can only test a call's arguments, function, caller, origin and time. If the sentence needs a judgement, such as of tone or meaning, rules cannot say it.
error_examples_needed = Give the arguments of at least one call under must_match, and of one under must_not_match.
error_example_missed = The condition is false for { $example }, which it must match. It must be true for the calls that get the effect.
error_example_hit = The condition is true for { $example }, or fails on it, and must not match it. Guard an optional argument with has().
error_plan_policy_first = Put this step before the plan's other changes to the policy.
setup_no_engine = There is no Docker runner.
setup_engines = Docker runners: { $names }

## Compose files and recipes

compose_no_services = This is no Compose file: it has no “services”.
compose_no_port = It names no port at which it serves a web page. Give the service and the port that people open.
compose_unsupported = “{ $key }” is not supported. Leave it out, or write what it stands for into the file itself.
compose_invalid = “{ $text }” cannot be used here.
compose_image = It needs the name of an image, and “{ $text }” is none.
compose_needs_file = It needs the file { $file }. Give that mount the file's text under “content”.
compose_asks_for_host = It asks for access to the machine itself, which only a server admin can permit: { $what }
compose_missing = Its recipe needs values for { $names }. Add them in the recipe editor, under [containers.variables].
recipe_one_address = An app has one address, so these parts of it cannot be reached from outside: { $others }
recipe_program_or_containers = A recipe has either [program] or [containers].
error_recipe_built_in = A built-in recipe cannot be removed.
error_recipe_no_compose = This recipe runs without Docker, on the built-in runner.
error_template_index = This is not Coolify's template index, which is the JSON file service-templates-latest.json ({ $cause }).
error_one_word = Give one word of letters, digits, dots and hyphens.
change_recipe_save = Save the recipe { $name }
change_recipe_remove = Remove the recipe { $name }
change_source_add = Add { $name } to the catalog
change_source_remove = Take { $name } off the catalog
field_parts = Downloads and runs
field_host_access = Access to the machine
field_recipes = Recipes
field_uses = Can use
outside_mail = A mail server
outside_storage = S3 storage
outside_domain = A domain with HTTPS
about_outside_services = How to set these up
add_your_own = Add your own
own_lead = Bring an app that the catalog does not have. Nobody has checked these, so add only what you trust.
from_a_link = From a link
link_hint = A repository, a Hugging Face Space or a page with instructions.
read_link = Read the link
from_compose = From a Compose file
field_compose = Compose file
compose_hint = Its ports, networks and restart rules are replaced by ours. Folders beside it become the app's data.
field_service = Service that people open
field_port = Its port
permit_host = Give it what it asks of the machine. It could then take over the whole server.
add_recipe = Add the recipe
sources_panel = Coolify's templates
field_index = Address or text of the index
index_hint = The file service-templates-latest.json of Coolify's repository.
add_source = Add the templates
source_counts = { $imported } imported, { $refused } refused
edit_recipe = Edit the recipe
field_recipe = Recipe
recipe_hint = Saving changes no running app. Those that came from this recipe are offered an update.
remove_recipe = Remove this workspace's recipe
compose_nested_folders = Two services share files through { $inner }, which lies inside { $outer }. Give them one named volume instead.
recipe_keeps_nothing = It names no place for its data, so what is saved in it may be lost at each restart and is in no backup.

## Links

tool_link_read = Read a link
tool_link_allow = Allow a link
error_link_not_typed = The person did not type this link, so it was not fetched. If they need it, ask them with link_allow.
link_no_recipe = No Compose file, Docker command, Dockerfile or package with a start command was found there.
change_link = Read a link that you did not type
effect_link = The server will fetch this address. Whoever runs that site sees all of it.
button_link = Read it

## Docker runners

runner_needs_docker = This needs Docker. Install it on the server (docs.docker.com/engine/install), or add a machine that has it under Settings, Runners.
runner_docker_closed = Docker on this server does not let Countersign in ({ $cause }). Start it, and add the server's user to the group docker.
runner_needs_compose = The server needs Docker's command line with Compose 2.24 or later (docs.docker.com/compose/install).
problem_engine_silent = Docker on “{ $name }” does not answer: { $cause }
problem_docker = Docker says: { $said }
error_runner_address = Give an address such as { $example }.
error_runner_public = Over TLS, apps' ports would lie open to the internet on that machine. Use SSH for it.
error_runner_certificates = Give the text of ca.pem, cert.pem and key.pem, in that order.
error_in_use_by = The app { $name } still uses it.
error_other_runner = Its recipe has changed between Docker and the built-in runner, so its data would not carry over. Start it as a new app.
runner_added = Add the runner { $name }
runner_removed = Remove the runner { $name }
engines_lead = Docker runs the recipes that the built-in runner cannot. An engine on this server is found by itself.
this_server = This server
authorise_key = Add this line to ~/.ssh/authorized_keys of that user:
add_ssh_runner = Add a machine over SSH
add_tls_runner = Add a machine over TLS
tls_runner_lead = Only for a private network that you trust: anyone in it can reach an app's port directly.
field_certificates = Certificates and key
finding_runner_silent = Docker on “{ $name }” does not answer, so its apps are down.

## Backups and updates

tool_app_backup = Back up an app
tool_app_restore = Restore an app
tool_app_update = Update an app
tool_backup_list = List an app's backups
change_backup = Back up { $name }
change_restore = Restore { $name }
change_restore_new = Restore { $name } as { $new }
change_update = Update { $name }
change_settings = Change the settings of { $name }
change_backup_place = Choose where backups go
change_kit = Download the recovery kit
effect_backup = Everything in the app is copied and checked. It pauses for a moment at the end.
effect_restore = The app goes back to how it was at this backup. What is in it now is backed up first.
effect_update = The app is backed up first, and pauses while the new version is tried. If that does not start, everything stays as it was.
button_backup = Back it up
button_restore = Restore it
button_update = Update it
tick_restore = I understand that changes since the backup will be lost.
tick_own_login = To open it to anyone: I have set up the app's own login, and nothing else will protect it.
step_open_backup = Opening the backup
step_fetch_version = Downloading version { $version }
step_back_up = Copying its data
step_pause = Pausing the app
step_verify = Checking the backup
step_unpack = Unpacking the backup beside the present data
step_try_version = Trying version { $version } on that copy
step_left_over = Its machine does not answer, so its data stays there, as a leftover
state_paused = Paused
problem_update = Version { $new } was not taken, and the app stays on { $old } with its data. { $cause }
problem_restore = Nothing was restored, and the app is as it was. { $cause }
problem_volume_dropped = The new version has no place for the data in “{ $name }”.
problem_no_room = The disk has too little room: { $needed } are needed, and { $free } are free.
problem_disk = A file could not be read or written: { $cause }
problem_storage_refused = The storage service refuses ({ $code }). Check the bucket and the keys under Connections.
problem_read_back = What was written to the backups' place did not read back the same. That storage may be failing.
problem_place_missing = The backups' place, { $place }, is not there. If it is a drive, connect it again.
problem_backup_damaged = The backups are damaged or cannot be read: { $cause }
problem_backup_partial = Some of the app's files could not be read, so this is no backup.
error_no_backup = There is no such backup.
error_app_busy = Something is already being done to { $name }. Try again when that has ended.
error_never_ran = { $name } has never run, so it has no data yet.
error_up_to_date = { $name } already has the catalog's version.
error_backups_kept = Keep between 1 and { $limit } backups.
error_backup_folder = Give the full path of a folder that exists on the server, outside its data folder.
error_one_place = Choose either a connection or a folder.
error_holds_backups = Backups go there. Choose another place for them first.
error_endpoint = Give the service's address with no bucket or path, such as https://s3.eu-central-1.amazonaws.com.
backup_asked = on request
backup_scheduled = scheduled
backup_before_restore = before a restore
backup_before_update = before an update
backup_label = { $time }, { $reason }
backups = Backups
no_backup_yet = None yet
backups_empty = There is no backup yet. A kept app is backed up every night.
the_latest_backup = The latest
go_back_panel = Go back to a backup
restore_new = Restore as a new app
restore_new_lead = Look at an old state without changing this app.
field_backup = Backup
field_last_backup = Last backup
field_backups = Back up
field_backups_kept = Backups to keep
field_backup_place = Backups go to
field_auto_update = Automatic updates
field_status_page = Public status page
status_page_hint = Anyone with its address sees the app's name and whether it was up.
auto_update_hint = At night, after a backup. One that does not start is undone.
every_hour = Every hour
every_day = Every night
every_week = Every week
only_when_asked = Only when asked
general = General
generated_values = Generated values
app_connections_lead = The app gets the connection's key, and is restarted.
give_connection = Give it to the app
take_connection_back = Take it back
place_server = The server's own data folder
place_panel = Where backups go
place_lead = Backups are encrypted. Choose a place that outlasts this server: storage at an outside service, or another disk.
field_storage = Storage
on_this_server = On this server
field_backup_folder = Folder on the server
backup_folder_hint = Such as /mnt/backup. Leave it empty for the server's data folder.
add_storage = Add S3 storage
field_endpoint = Endpoint
field_bucket = Bucket
field_key_id = Access key ID
field_secret_key = Secret key
field_region = Region
kit_panel = Recovery kit
kit_explained = If this server is lost, only this file opens the backups. Keep it somewhere else, such as in a password manager or on paper.
kit_fetched = Downloaded
kit_lead = Countersign's recovery kit. Whoever has it can read all backups. Install restic 0.14 or later, and load this file with: . ./countersign-recovery-kit.txt
kit_commands = $BACKUPS is the last place above; for an earlier one, use its lines instead. Each app has a folder there, later apps too. These commands unpack the latest backup of each:
finding_kit = The recovery kit has not been downloaded. Without it, the backups cannot be read if this server is lost.
finding_shared_disk = Backups are on the same disk as the data, so both would be lost together.
finding_low_space = The server's disk is nearly full.
finding_low_backup_space = The disk with the backups is nearly full.
finding_backup_failed = The last backup of { $name } failed. { $cause }
status_up = Up
status_down = Down
uptime_summary = Up in { $percent }% of the checks of the last { $days } days.
not_checked = Not checked
finding_backup_overdue = { $name } has no recent backup.
app_events = Events
field_event_source = Sends events as
app_events_hint = The app gets this source's address and secret, and is restarted. Its events can start agents.
no_event_source = Sends none

## Leftovers

tool_leftover_list = Look for leftovers
tool_leftover_remove = Remove a leftover
leftovers = Leftovers
leftovers_lead = What removed apps have left in your storage and on your machines. Only what this workspace made is listed.
leftovers_empty = Nothing is left over.
leftover_backups = Backups of { $name }, at: { $place }
leftover_volume = The data “{ $name }” on { $place }
leftover_container = The program “{ $name }” on { $place }
field_leftover = Leftover
change_leftover = Remove a leftover
effect_leftover = It belongs to no app any more, and will be deleted. This cannot be undone.
button_leftover = Remove the leftover
tick_leftover = I understand that it will be deleted for good.
problem_replica_down = The server that it runs on does not answer.
call_misplaced = The workspace's plugins have just moved to another server. Nothing was sent; try again.
step_await_replica = Waiting for the server that it runs on, which does not answer

## The manual

manual_lead = The assistant answers from these same pages, which are in English.
manual_no_match = The manual has nothing on that. It is in English, so try English words.
field_question = Your question
api_reference = API reference
api_reference_lead = Every operation, as the API and the command line take it.
tab_api = API
command_line = Command line
field_permission = Permission
field_credentials = Credentials
field_output = Output
server_admin = Server admin
credentials_any = Any, API keys too
credentials_person = A person's session or token
credentials_consent = A session, or a token that may approve
required = required
optional = optional

## Errors

error_internal = Something went wrong on the server. Try again; if it happens again, the server's log says why.
error_unauthenticated = Sign in, or send a valid token as "Authorization: Bearer".
error_permission = You need the permission { $permission } for this. An owner of the workspace can give it to you.
error_no_page = There is no page at this address.
error_no_operation = There is no operation called { $name }.
error_method = Use POST for this operation. Reads also take GET.
error_too_large = The request is larger than the limit of { $limit } bytes.
error_json = The request is not valid JSON: { $cause }
error_not_an_object = The input must be a JSON object.
error_nul = The input holds a NUL character.
error_input = The input does not fit: { $cause }
error_name = A name needs 1 to { $limit } visible characters, and more than dots.
error_not_ticked = Nothing was done. Tick the box first: { $text }
error_expired = This has expired, so nothing was done. Ask again.
error_decided = This has already been answered, so nothing more was done.
error_email = That is not an email address.
error_email_taken = There is already an account for { $email }.
error_no_account = There is no account for { $email }.
error_password_length = A password needs { $min } to { $max } characters.
error_current_password = That is not your current password.
error_sign_in = The email address or the password is wrong.
error_too_many_guesses = Too many attempts. Try again in { $wait }.
error_first_run_link = This link no longer works. If the server has no admin yet, restart it and use the new link that it prints.
error_no_workspace = There is no such workspace.
error_too_many_workspaces = One person can be in at most { $limit } workspaces.
error_no_job = There is no such job.
error_key_refused = OpenRouter does not accept this key. Copy the whole of it again; it begins with sk-or-.
error_key_unchecked = OpenRouter could not be reached to check the key, so it was not saved. Try again in a moment.
error_no_key = This workspace has no key of its own.
error_no_app = There is no app called "{ $name }" here.
error_no_recipe = The catalog has no app called "{ $name }".
error_recipe_or_app = Give either "recipe" for a new app, or "app" for a stopped one. "name" is only for a new app.
error_name_taken = There is already an app called "{ $name }". Choose another name.
error_already_started = { $name } is already started.
error_not_started = { $name } is not running.
error_already_kept = { $name } is already kept.
error_being_removed = { $name } is being removed.
error_too_many_trials = At most { $limit } trials can run at once. Stop or keep one first.
error_no_login = { $name } has no login of its own, so only members can open it.
error_no_app_here = There is no app at this address.
error_app_down = This app is not running right now. Its page in Countersign says why.
error_ticket = This link has expired. Open the app again from Countersign.
error_members_only = This app is only for members of its workspace. Reload the page to sign in.
error_cross_site = This request came from another site and was refused.
error_no_conversation = There is no such conversation.
error_no_card = There is no such card.
error_card_signature = The signature does not belong to this card, so nothing was done.
error_asked_already = The person was already asked about this very change and has not agreed. Do not ask again.
error_no_tool = There is no tool called { $name }.
error_no_command = There is no such command. These exist: { $commands }
error_command_argument = Add what it is about after /{ $command }, such as a name.
error_no_model = The assistant isn't set up on this server. Quick commands work without it, such as /find calendar.
error_message_empty = Write something first.
error_message_long = The message has { $length } characters, and the limit is { $limit }. Shorten it and send it again.
error_message_has_key = The message seems to hold a key, so it was neither stored nor sent. Keys belong in the settings.
error_too_many_messages = That is too many messages in a short time. Try again in { $wait }.
error_nothing_to_retry = There is nothing to try again.
error_consent = This needs you yourself: the console, or a personal token that may approve.
error_stale = Nothing was done, because things have changed since this was shown. Ask again.
error_not_for_keys = An API key cannot do this. It needs a person.
error_server_admin = Only a server admin can do this.
error_account_gone = That account no longer exists.
error_note_long = The text is longer than the limit of { $limit } characters.
error_day = Give a day such as 2027-01-31.
error_days = Give 1 to { $limit } days, or leave it out.
error_personal_workspace = That is only for teams, and this is your personal workspace.
error_no_member = { $email } is not a member here.
error_already_member = { $email } is already a member.
error_owners_only = Only an owner can make, change or remove an owner.
error_owner_has_all = An owner always has every permission.
error_last_owner = A team needs an owner. Make someone else an owner first.
error_no_invitation = There is no open invitation for { $email }.
error_invitation_link = This invitation no longer works: it was used, has expired or was revoked. Ask for a new one.
error_invitation_for_other = This invitation is for { $email }. Sign in with that address.
error_reset_link = This link no longer works. Ask for a new one on the sign-in page.
error_no_credential = There is no such token or key.
error_too_many_credentials = One person can have at most { $limit } tokens and keys. Revoke some first.
error_team_has_apps = The team still has apps, such as { $name }. Remove them first.
error_account_has_apps = Your personal workspace still has apps, such as { $name }. Remove them first.
error_sole_owner = You are the only owner of { $team }. First make someone else an owner, or delete that team.
error_last_server_admin = You are the only server admin, and others still use this server. First add another with: countersign admin add-user EMAIL --server-admin
error_no_change = There is no such request.
error_not_requester = Only whoever filed a request can withdraw it. You can reject it instead.
error_change_moved = Nothing was applied, because this request would now do something other than what you saw. Read it again.
error_target_replaced = The app that this was meant for is gone, and another now has its name.
error_too_many_requests = { $limit } of your requests are already waiting. Withdraw some, or wait for a person to decide.
error_reason_needed = This loosens something, so it needs a reason.
error_own_request = You filed this request, so another admin must approve it.
error_one_reviewer = Four eyes need two members who may review changes.
error_invite_reviewer = With four eyes on, invite them as a member. A second admin can then approve a higher role.
error_private_address = { $host } is a private address. A server admin can allow it under Server, or in COUNTERSIGN_ALLOW_HOSTS.
error_unreachable = { $host } cannot be reached: { $cause }
error_key_needed = The gateway takes an API key, and this is a personal token. Make a key under Plugins, Connect.
error_no_plugin = There is no plugin called { $name } here.
error_no_package = That content is no longer stored. Inspect the source again.
error_no_call = There is no such held call.
error_no_rule = There is no rule { $number }.
error_no_version = The policy has no such version.
error_no_folder = There is no such folder on the server. Give its whole path.
error_folder_reserved = The system's folders and the server's own data cannot be shared, nor a folder that holds them.
error_folder_nested = This folder lies inside one that is shared, or holds one.
error_plugin_installed = A plugin called { $name } is already installed.
error_package_large = A plugin can have up to { $files } files, of { $bytes } bytes together.
error_measure =
    The server { $server } could not be listed. { $cause }
    { $log }
error_host = “{ $host }” is not a host such as api.example.com, db.example.com:5432 or *.example.com.
error_setting = { $name } must be { $wanted }.
error_secret_length = A secret cannot be empty, or longer than { $limit } bytes.
error_requirement = requirements.txt may name only packages, versions, markers and hashes, and it has “{ $text }”.
error_allowance = A rule asks for this call, so each one needs its own approval.
error_policy_moved = The policy has changed since this was prepared, so it cannot be saved. Begin again from the current policy.
error_in_rule = Rule { $number }: { $problem }
error_yaml = The YAML cannot be used: { $cause }
error_no_leftover = There is no such leftover.
error_being_restored = A new app is being made of these backups. Try again when that has ended.
error_private_host = Give one host, such as nas.local or 192.168.1.20:11434.
error_amount = Write an amount of dollars such as 1000 or 12.50. Leave out a separator for thousands: 1,000 and 1.000 could also mean one dollar.
error_alias_without_key = The model alias { $alias } needs an OpenRouter key. An admin can save one under Settings, AI.
error_remove_secret_first = { $name } is part of the policy, and four eyes are on. Remove the secret first, which a second admin approves.
error_plan_empty = A plan needs at least one change.
error_not_json = This is not valid JSON, at line { $line }, column { $column }. Names and texts need double quotes.
error_no_lock = This recipe is not for this server's processor: it has no { $file }.
error_conda_lock = Each line of { $file } must read PLATFORM/FILE#SHA256, and one is “{ $text }”.
error_no_allowance = That is no longer allowed for an hour.
error_no_backup_yet = This app has no backup yet.
error_no_repository = The app's backups are not at this place: { $place }. Put them back there, or choose a backup from another place.
error_leftover_in_use = The program “{ $name }” still holds this data. Remove that first.
error_folder_closed = The server may not write to { $folder }. Give the folder to the server's user, whose number is { $user }, for example with chown.
error_conda_channels = On the server, micromamba's channel_alias must be an address that needs no login.
error_no_password = Enter the new password, token or key.
error_no_user_in_chat = A chat connection has only a token. Leave the user out.
error_user_in_host = With another user, the plugin { $name } would reach another host. Add a new connection and give it that one.
