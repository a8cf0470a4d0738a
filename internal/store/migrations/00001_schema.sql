-- The same SQL runs on SQLite and PostgreSQL. Times are microseconds since 1970.

-- +goose Up
CREATE TABLE projects (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL UNIQUE,
    title    TEXT NOT NULL, -- stands until there is a definition
    version  INTEGER NOT NULL DEFAULT 0,
    base_url TEXT NOT NULL,
    target   BYTEA,
    secrets  BYTEA, -- encrypted
    created  BIGINT NOT NULL,
    used     BIGINT NOT NULL
);

CREATE TABLE definitions (
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    version    INTEGER NOT NULL,
    title      TEXT NOT NULL,
    format     TEXT NOT NULL,
    operations INTEGER NOT NULL,
    source     TEXT NOT NULL,
    digest     TEXT NOT NULL,
    added      BIGINT NOT NULL,
    bundle     BYTEA NOT NULL,
    PRIMARY KEY (project_id, version)
);

CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    started    BIGINT NOT NULL,
    state      TEXT NOT NULL,
    has_result BOOLEAN NOT NULL DEFAULT FALSE,
    setup      TEXT NOT NULL DEFAULT '', -- the same for runs that should reach the same operations
    owner      TEXT NOT NULL DEFAULT '', -- the process that works on it
    heartbeat  BIGINT NOT NULL,
    cancel     BOOLEAN NOT NULL DEFAULT FALSE,
    job        BIGINT, -- set while the queue answers for it
    request    BYTEA,
    info       TEXT NOT NULL
);
CREATE INDEX runs_by_project ON runs (project_id, started);
CREATE INDEX runs_by_setup ON runs (setup, started);
CREATE INDEX runs_by_state ON runs (state);

-- A result is kept in parts, so that a page reads only what it shows.
CREATE TABLE parts (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    name   TEXT NOT NULL,
    data   BYTEA NOT NULL,
    PRIMARY KEY (run_id, name)
);

CREATE TABLE undos (
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    id       TEXT NOT NULL,
    position BIGINT NOT NULL,
    entry    TEXT NOT NULL,
    PRIMARY KEY (run_id, id)
);

-- Each run updates its project's faults, so trends cost the same however long the history.
CREATE TABLE faults (
    project_id   TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    id           TEXT NOT NULL,
    operation    TEXT NOT NULL,
    category     TEXT NOT NULL,
    severity     TEXT NOT NULL,
    message      TEXT NOT NULL,
    checks       TEXT NOT NULL,
    seen         INTEGER NOT NULL DEFAULT 1,
    comebacks    INTEGER NOT NULL DEFAULT 0,
    intermittent BOOLEAN NOT NULL,
    first_run    TEXT NOT NULL,
    last_run     TEXT NOT NULL,
    fixed_run    TEXT NOT NULL DEFAULT '',
    dismissed    TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (project_id, id)
);

CREATE TABLE defects (
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    finding_id TEXT NOT NULL,
    number     INTEGER NOT NULL,
    status     TEXT NOT NULL,
    note       TEXT NOT NULL DEFAULT '',
    run_id     TEXT NOT NULL,
    created    BIGINT NOT NULL,
    updated    BIGINT NOT NULL,
    finding    BYTEA NOT NULL,
    PRIMARY KEY (project_id, finding_id),
    UNIQUE (project_id, number)
);

CREATE TABLE conversations (
    id         TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    updated    BIGINT NOT NULL,
    state      BYTEA
);
CREATE INDEX conversations_by_project ON conversations (project_id, updated);

CREATE TABLE messages (
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    position        INTEGER NOT NULL,
    role            TEXT NOT NULL,
    text            TEXT NOT NULL,
    detail          BYTEA,
    sent            BIGINT NOT NULL,
    PRIMARY KEY (conversation_id, position)
);

CREATE TABLE scenarios (
    project_id TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
    name       TEXT NOT NULL,
    yaml       TEXT NOT NULL,
    drafted    BOOLEAN NOT NULL,
    accepted   BOOLEAN NOT NULL,
    updated    BIGINT NOT NULL,
    PRIMARY KEY (project_id, name)
);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value BYTEA NOT NULL -- encrypted
);
