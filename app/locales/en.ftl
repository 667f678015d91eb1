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
update_ready = The catalog has a newer version. This app stays on the version it was started with.
access = Access
audience_members = Members of this workspace
audience_members_hint = They sign in to Countersign first. Phone and desktop programs cannot do that.
audience_anyone = Anyone with the app's own login
audience_anyone_hint = For phone and desktop programs. Only for apps that have a password.
show_password = Show
qr_code = QR code of the address
local_only = For now, this server's addresses work only on the computer it runs on. For phones, start it with --listen 0.0.0.0:3000.
history = History
log = Log
log_empty = The app has written nothing yet.
technical_details = Technical details
removal = Remove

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
effect_remove = The app and everything stored in it will be deleted. This cannot be undone.
button_start_trial = Start the trial
button_start = Start it
button_stop = Stop it
button_restart = Restart it
button_keep = Keep it
button_remove = Remove the app
tick_remove = I understand the app and its data will be deleted for good.
change_stop_forbidden = Stop { $name }, as this workspace may no longer run apps here
change_runner_access = Change whether { $name } may run apps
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
problem_data_missing = The app's data folder is missing, so it was not started empty. Put the folder back, or remove the app.
problem_check = The app answers our check with an error ({ $status }). Its page has the details.

## The built-in runner

tab_runner = Runner
runner_panel = Built-in runner
runner_lead = It runs apps on this machine, each in a sandbox with its own files and no network.
runner_ready = Ready
runner_unconfined = This system cannot make a sandbox, and a server admin chose to run apps without one. They can read and change all of the server's data.
runner_needs_python = This app needs Python 3.10 or later with pip on the server. On Debian and Ubuntu: apt install python3-pip.
runner_needs_node = This app needs Node.js 20 or later with npm on the server. Get it from nodejs.org or from your system's packages.
runner_cannot_confine = This system does not let Countersign make a sandbox for apps ({ $cause }). Allow user namespaces for it; or, to run apps without a sandbox, a server admin can start it with --allow-unconfined.
runner_not_allowed = This workspace may not run apps on this machine yet. A server admin can allow it under Server.
server_lead = Which workspaces may run apps on this machine. Taking that back stops their apps and keeps their data.
field_may_run_apps = May run apps
may_not_run_apps = May not run apps
allow_apps = Allow
forbid_apps = Take back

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

## When the model fails

model_wrong_key = OpenRouter does not accept the key. An admin can save a new one under Settings, AI.
model_no_credit = The OpenRouter account has no credit left. Add some at openrouter.ai, then try again.
model_key_limit = The key has reached its spending limit. Raise the limit at openrouter.ai, then try again.
model_rate_limited = The model is getting too many requests. Try again in { $wait }.
model_unavailable = The model's provider has a problem right now. Try again in a moment.
model_unreachable = OpenRouter could not be reached. Check this server's internet connection, then try again.
model_gone = The model is not available, or not with our privacy settings. Whoever runs this server can choose another with COUNTERSIGN_MODEL.
model_blocked = The model's provider declined to answer this. Try putting it differently.
model_too_long = This conversation is too long for the model. Begin a new one.
model_rejected = The model's provider refused the request. Try again, or begin a new conversation.
model_timed_out = The model took too long to answer. Try again.
model_interrupted = The answer broke off. Try again.
model_cut_off = The answer grew too long and was cut off. Try again, or ask for less at once.
model_empty = The model gave no answer. Try again.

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
via_assistant = on a card from the assistant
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
connect_lead = Any MCP client can use the assistant's tools with a key. For Claude Code, put your key in place of KEY:
connect_more = More about MCP, the API and the command line

## Approvals

tab_changes = Changes
approvals_empty_title = Nothing waits for you
approvals_empty_text = When an agent with an API key wants to change an app, its request waits here.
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
error_command_argument = Add the app's name after /{ $command }.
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
