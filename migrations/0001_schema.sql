-- One schema for SQLite and PostgreSQL: TEXT for ids and JSON, BIGINT for flags and for times in
-- milliseconds, BYTEA for bytes.

-- The key that encrypts secrets, itself encrypted with the master key. Two rows during a rotation.
CREATE TABLE data_keys (
    sealed BYTEA NOT NULL
);

-- The servers that use this database, if it is PostgreSQL.
CREATE TABLE replicas (
    machine TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    seen_at BIGINT NOT NULL,
    -- For how many seconds it was told to keep calls.
    keeps_calls BIGINT NOT NULL
);

CREATE TABLE private_hosts (
    host TEXT PRIMARY KEY
);

CREATE TABLE first_run_links (
    digest TEXT PRIMARY KEY,
    machine TEXT NOT NULL
);

CREATE TABLE people (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    server_admin BIGINT NOT NULL,
    language TEXT NOT NULL,
    view TEXT NOT NULL,
    familiarity TEXT NOT NULL,
    personal_workspace TEXT NOT NULL
);

CREATE TABLE workspaces (
    id TEXT PRIMARY KEY,
    -- A personal workspace has none.
    name TEXT,
    -- The server's own runners that it may use, as a list in JSON.
    runners TEXT NOT NULL,
    -- Who made it. They may have left since.
    founder TEXT NOT NULL,
    four_eyes BIGINT NOT NULL DEFAULT 0,
    had_second_reviewer BIGINT NOT NULL DEFAULT 0,
    -- Raised by every change, so that what a server remembers of the workspace can be checked in one read.
    generation BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE members (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    person_id TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    added TEXT NOT NULL,
    withheld TEXT NOT NULL,
    PRIMARY KEY (workspace_id, person_id)
);
CREATE INDEX members_by_rights ON members (workspace_id, role, added, withheld);
CREATE INDEX members_by_person ON members (person_id);

CREATE TABLE invitations (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    workspace_id TEXT NOT NULL,
    inviter TEXT NOT NULL,
    email TEXT NOT NULL,
    role TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    UNIQUE (workspace_id, email),
    FOREIGN KEY (workspace_id, inviter) REFERENCES members (workspace_id, person_id) ON DELETE CASCADE
);

CREATE TABLE password_resets (
    digest TEXT PRIMARY KEY,
    person_id TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

-- Browser sessions, personal tokens and API keys.
CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    person_id TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    -- The workspace that a browser last switched to.
    workspace_id TEXT REFERENCES workspaces (id) ON DELETE SET NULL,
    name TEXT NOT NULL,
    -- An API key's one workspace and the most it may do there. It ends with its maker's membership.
    key_workspace TEXT,
    key_permissions TEXT,
    key_plugins TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    FOREIGN KEY (key_workspace, person_id) REFERENCES members (workspace_id, person_id) ON DELETE CASCADE
);
CREATE INDEX credentials_by_workspace ON credentials (key_workspace);
CREATE INDEX credentials_by_person ON credentials (person_id);

CREATE TABLE attempts (
    bucket TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX attempts_by_bucket ON attempts (bucket, at);
CREATE INDEX attempts_by_time ON attempts (at);

CREATE TABLE secrets (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    sealed BYTEA NOT NULL,
    PRIMARY KEY (workspace_id, name)
);

CREATE TABLE audit (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    at BIGINT NOT NULL,
    who TEXT,
    -- In lower case, since SQLite folds only ASCII.
    who_key TEXT NOT NULL,
    via TEXT NOT NULL,
    op TEXT NOT NULL,
    delta TEXT NOT NULL,
    job TEXT,
    change TEXT,
    -- Of a long list of changes, `delta` has the first few. These are the count of the others, and they themselves.
    more_changes BIGINT NOT NULL,
    rest TEXT,
    PRIMARY KEY (workspace_id, id)
);
CREATE INDEX audit_by_way ON audit (workspace_id, via, at, id);
CREATE INDEX audit_by_who ON audit (workspace_id, who_key, at, id);
CREATE INDEX audit_by_op ON audit (workspace_id, op, at, id);
CREATE INDEX audit_by_time ON audit (workspace_id, at, id);

-- Whatever waits for a person's decision.
CREATE TABLE pending (
    id TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    -- The list it is in: a card's conversation, a change request's requester, a held call's key.
    list TEXT NOT NULL,
    -- The one member who may decide it, if it is not for anyone with a permission.
    addressee TEXT,
    body TEXT NOT NULL,
    state TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    job TEXT,
    FOREIGN KEY (workspace_id, addressee) REFERENCES members (workspace_id, person_id) ON DELETE CASCADE
);
CREATE INDEX pending_by_list ON pending (workspace_id, list, id);
CREATE INDEX pending_by_kind ON pending (workspace_id, kind, id);
CREATE INDEX pending_by_state ON pending (workspace_id, kind, state, expires_at);

CREATE TABLE tasks (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    payload TEXT NOT NULL,
    lane TEXT NOT NULL,
    position BIGINT NOT NULL,
    -- The only machine that may run it, if any.
    machine TEXT,
    owner TEXT,
    fence BIGINT NOT NULL,
    -- When it may be claimed: at first now, then the end of its lease or of its back-off.
    due_at BIGINT NOT NULL,
    UNIQUE (lane, position)
);

CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    title TEXT NOT NULL,
    state TEXT NOT NULL,
    steps TEXT NOT NULL DEFAULT '[]',
    failure TEXT,
    started_at BIGINT NOT NULL,
    -- The rest is for jobs that call functions or a model.
    starter TEXT REFERENCES people (id) ON DELETE SET NULL,
    history TEXT NOT NULL DEFAULT '{}',
    -- Raised whenever the history grows.
    revision BIGINT NOT NULL DEFAULT 0,
    -- When a key's job ends, unless another call comes.
    open_until BIGINT,
    tokens BIGINT NOT NULL DEFAULT 0,
    -- Like every cost, in millionths of a dollar.
    cost BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX jobs_listed ON jobs (workspace_id, id) WHERE kind <> 'chat';
CREATE INDEX jobs_by_subject ON jobs (workspace_id, subject, id);
CREATE INDEX jobs_by_kind ON jobs (workspace_id, kind, state);

CREATE TABLE job_answers (
    job TEXT PRIMARY KEY REFERENCES jobs (id) ON DELETE CASCADE,
    sealed BYTEA NOT NULL
);

-- An agent's job: its task, transcript and calls under way, encrypted.
CREATE TABLE runs (
    job TEXT PRIMARY KEY REFERENCES jobs (id) ON DELETE CASCADE,
    workspace_id TEXT NOT NULL,
    sealed BYTEA NOT NULL,
    -- While it waits: when to look again at the latest, and the generation in which it last looked.
    wake_at BIGINT,
    generation BIGINT
);
CREATE INDEX runs_waiting ON runs (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE apps (
    id TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces (id),
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    recipe TEXT NOT NULL,
    version TEXT NOT NULL,
    -- A hash of how it runs, and of how the workspace's own recipe would have it run.
    fingerprint TEXT NOT NULL,
    offered TEXT,
    label TEXT NOT NULL UNIQUE,
    port BIGINT NOT NULL UNIQUE,
    machine TEXT NOT NULL,
    -- The Docker runner's name, unless it is on the built-in one.
    runner TEXT,
    audience TEXT NOT NULL,
    settings TEXT NOT NULL,
    trial_ends_at BIGINT,
    desired TEXT NOT NULL,
    state TEXT NOT NULL,
    responding BIGINT NOT NULL,
    has_data BIGINT NOT NULL,
    -- Names the copy of its data that is live. Changing it is what makes a restore or an update take effect.
    data TEXT NOT NULL,
    job TEXT,
    -- Whether that job is a backup, a restore or an update, whose place no other may take.
    has_chore BIGINT NOT NULL,
    upkeep TEXT NOT NULL,
    problem TEXT,
    failures BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    -- Follows from the other columns, so that findings need not read the apps that are well.
    troubled_after BIGINT,
    UNIQUE (workspace_id, name_key)
);

-- How each app runs, copied from its recipe so that a new catalog changes no running app.
CREATE TABLE app_blueprints (
    app_id TEXT PRIMARY KEY REFERENCES apps (id) ON DELETE CASCADE,
    blueprint TEXT NOT NULL
);

-- A row outlives its app if the backup is at an outside service.
CREATE TABLE backups (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    app_id TEXT NOT NULL,
    place TEXT NOT NULL,
    id TEXT NOT NULL,
    made_at BIGINT NOT NULL,
    reason TEXT NOT NULL,
    version TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    PRIMARY KEY (workspace_id, app_id, place, id)
);

CREATE TABLE uptime (
    app_id TEXT NOT NULL REFERENCES apps (id) ON DELETE CASCADE,
    day BIGINT NOT NULL,
    checks BIGINT NOT NULL,
    passed BIGINT NOT NULL,
    -- Of the day's last check. None once the app is no longer watched.
    checked_at BIGINT,
    PRIMARY KEY (app_id, day)
);

-- A workspace's own.
CREATE TABLE recipes (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    -- The catalog source or the link that it came from, unless someone wrote it.
    source TEXT NOT NULL,
    recipe TEXT NOT NULL,
    PRIMARY KEY (workspace_id, id)
);

CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    person_id TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    title TEXT NOT NULL,
    title_key TEXT NOT NULL,
    -- Raised whenever the person acts, which ends the work begun for the number before.
    turn BIGINT NOT NULL,
    running BIGINT NOT NULL,
    -- The reply so far, while one is streaming.
    draft TEXT,
    active_at BIGINT NOT NULL
);
CREATE INDEX conversations_by_person ON conversations (workspace_id, person_id, active_at);

CREATE TABLE conversation_entries (
    conversation_id TEXT NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    entry TEXT NOT NULL,
    -- What was said, in lower case, since the two databases fold case differently.
    words TEXT NOT NULL,
    PRIMARY KEY (conversation_id, position)
);

CREATE TABLE policies (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    version BIGINT NOT NULL,
    who TEXT NOT NULL,
    at BIGINT NOT NULL,
    reason TEXT,
    -- Last, or SQLite would read through it to list the versions.
    policy TEXT NOT NULL,
    PRIMARY KEY (workspace_id, version)
);

-- The files of plugins that were inspected or installed, by the hash of their content.
CREATE TABLE packages (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    fetched_at BIGINT NOT NULL,
    package TEXT NOT NULL,
    PRIMARY KEY (workspace_id, digest)
);

CREATE TABLE plugins (
    id TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    revision BIGINT NOT NULL,
    plugin TEXT NOT NULL,
    -- Where its local servers run and save, if it has any. It is the same for all of a workspace's plugins.
    machine TEXT,
    UNIQUE (workspace_id, name)
);

CREATE TABLE calls (
    -- No foreign key here or in the results: checking it costs PostgreSQL a third of its rate, and a million rows
    -- must not be deleted in one transaction. A task deletes them after their workspace.
    workspace_id TEXT NOT NULL,
    id TEXT NOT NULL,
    job TEXT NOT NULL,
    at BIGINT NOT NULL,
    function TEXT NOT NULL,
    verdict TEXT NOT NULL,
    -- The arguments, and all else that the policy saw, encrypted.
    sealed BYTEA NOT NULL,
    PRIMARY KEY (workspace_id, id)
);
CREATE INDEX calls_by_job ON calls (job, id);

-- Apart from the calls, so that both tables are only ever appended to.
CREATE TABLE call_results (
    workspace_id TEXT NOT NULL,
    id TEXT NOT NULL,
    outcome TEXT NOT NULL,
    millis BIGINT NOT NULL,
    sealed BYTEA NOT NULL,
    PRIMARY KEY (workspace_id, id)
);

-- The small things that a workspace keeps by name. Their secrets are in the table of those.
CREATE TABLE named (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (workspace_id, kind, name)
);

CREATE TABLE schedules (
    plugin_id TEXT NOT NULL REFERENCES plugins (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    workspace_id TEXT NOT NULL,
    schedule TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    -- What the time was when that was worked out.
    planned_at BIGINT,
    job TEXT,
    PRIMARY KEY (plugin_id, name)
);

-- The signed events and mentions that have come, so that none counts twice.
CREATE TABLE arrivals (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    id TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (workspace_id, id)
);
CREATE INDEX arrivals_by_age ON arrivals (workspace_id, at);

CREATE TABLE records (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    collection TEXT NOT NULL,
    -- The one plugin that fills it.
    plugin_id TEXT NOT NULL REFERENCES plugins (id) ON DELETE CASCADE,
    -- The signature of its key.
    slot TEXT NOT NULL,
    sealed BYTEA NOT NULL,
    PRIMARY KEY (workspace_id, collection, slot)
);

-- The model calls under way. One outlives its workspace, since it also counts against a person's cap.
CREATE TABLE reservations (
    id TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL,
    server_key_payer TEXT,
    most BIGINT NOT NULL,
    charge TEXT NOT NULL
);

-- Days and months are counted in days from 1970. The assistant's plugin and agent are empty.
CREATE TABLE model_usage (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    day BIGINT NOT NULL,
    person TEXT NOT NULL,
    plugin TEXT NOT NULL,
    agent TEXT NOT NULL,
    model TEXT NOT NULL,
    calls BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    cost BIGINT NOT NULL,
    PRIMARY KEY (workspace_id, day, person, plugin, agent, model)
);

CREATE TABLE server_key_usage (
    person_id TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE,
    month BIGINT NOT NULL,
    cost BIGINT NOT NULL,
    PRIMARY KEY (person_id, month)
);

CREATE TABLE server_key_caps (
    -- A person's id, or empty for everyone else.
    person TEXT PRIMARY KEY,
    cap TEXT NOT NULL
);

CREATE TABLE quota_usage (
    workspace_id TEXT NOT NULL REFERENCES workspaces (id) ON DELETE CASCADE,
    quota TEXT NOT NULL,
    subject TEXT NOT NULL,
    day BIGINT NOT NULL,
    used BIGINT NOT NULL,
    PRIMARY KEY (workspace_id, quota, subject)
);
