-- Moments are whole seconds since 1970 (UTC); dates and wall-clock times are ISO text.
-- Ids that travel in buttons are AUTOINCREMENT, so that an old button never meets a new row.

CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    joined_at INTEGER NOT NULL,
    platform TEXT NOT NULL,
    owner INTEGER NOT NULL DEFAULT 0,
    zone TEXT,
    day_turns TEXT NOT NULL DEFAULT '04:00:00',
    daily_at TEXT,
    summary_weekday INTEGER NOT NULL DEFAULT 6,
    summary_at TEXT DEFAULT '18:00:00',
    -- The settings that they have set themselves, even to the default: column names.
    set_by_hand TEXT NOT NULL DEFAULT '',
    last_track TEXT,
    paused_at INTEGER,
    paused_until INTEGER,
    ignored INTEGER NOT NULL DEFAULT 0,
    unanswered INTEGER NOT NULL DEFAULT 0,
    silent_since INTEGER,
    quiet INTEGER NOT NULL DEFAULT 0,
    last_daily TEXT,
    summed_up_at INTEGER,
    last_summary TEXT
) STRICT;
-- Is there an owner yet?
CREATE INDEX people_owner ON people (id) WHERE owner;

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    platform TEXT NOT NULL,
    user TEXT NOT NULL,
    name TEXT NOT NULL,
    chat TEXT,
    reachable INTEGER NOT NULL DEFAULT 1,
    chosen INTEGER NOT NULL DEFAULT 1,
    guest INTEGER NOT NULL DEFAULT 0,
    UNIQUE (platform, user)
) STRICT;
CREATE INDEX accounts_person ON accounts (person_id);

CREATE TABLE codes (
    digest BLOB PRIMARY KEY,
    purpose TEXT NOT NULL,
    person_id INTEGER REFERENCES people ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE plans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    track TEXT NOT NULL,
    repeat TEXT NOT NULL,
    at TEXT NOT NULL,
    fold INTEGER NOT NULL,
    first TEXT NOT NULL,
    weekdays TEXT NOT NULL,
    minutes INTEGER NOT NULL,
    removed_at INTEGER
) STRICT;
CREATE INDEX plans_person ON plans (person_id);

CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    track TEXT NOT NULL,
    day TEXT NOT NULL,
    state TEXT NOT NULL,
    minutes INTEGER NOT NULL,
    active_at INTEGER NOT NULL,
    slot TEXT,
    plan_id INTEGER,
    ends_at INTEGER,
    step INTEGER NOT NULL DEFAULT 0,
    asked INTEGER NOT NULL DEFAULT 0,
    excused INTEGER NOT NULL DEFAULT 0,
    -- One block for each wall-clock slot, however the person travels or their plans overlap.
    UNIQUE (person_id, slot, track)
) STRICT;
-- A week's blocks, and the latest few.
CREATE INDEX blocks_day ON blocks (person_id, day);
-- The last day that broke a streak; the running block; a forgotten one.
CREATE INDEX blocks_open ON blocks (person_id, day) WHERE state IN ('nudged', 'started');

CREATE TABLE wins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    day TEXT NOT NULL,
    made_at INTEGER NOT NULL,
    track TEXT,
    minutes INTEGER,
    note TEXT NOT NULL,
    block_id INTEGER REFERENCES blocks ON DELETE SET NULL,
    source TEXT,
    told INTEGER NOT NULL DEFAULT 0,
    removed_at INTEGER,
    former TEXT NOT NULL DEFAULT ''
) STRICT;
-- A week's wins and the streak, without a visit to the table.
CREATE INDEX wins_day ON wins (person_id, removed_at, day);
CREATE INDEX wins_block ON wins (block_id) WHERE block_id IS NOT NULL;
CREATE INDEX wins_source ON wins (person_id, source) WHERE source IS NOT NULL;
CREATE INDEX wins_removed ON wins (removed_at) WHERE removed_at IS NOT NULL;
-- A removed win stays for a while so that Undo can bring it back.
CREATE VIEW kept_wins AS SELECT * FROM wins WHERE removed_at IS NULL;

CREATE TABLE lab_places (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    track TEXT NOT NULL,
    lab TEXT NOT NULL,
    week INTEGER NOT NULL,
    -- The lab with the highest turn is the current one.
    turn INTEGER NOT NULL,
    PRIMARY KEY (person_id, track, lab)
) STRICT, WITHOUT ROWID;

CREATE TABLE alarms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER REFERENCES people ON DELETE CASCADE,
    platform TEXT NOT NULL,
    name TEXT NOT NULL,
    subject INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    slow INTEGER NOT NULL,
    set_at INTEGER NOT NULL,
    wake_at INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    claimed_at INTEGER,
    unclear_since INTEGER,
    -- When it was found too late to send. It stays claimed a while, in case the clock was wrong.
    passed_at INTEGER,
    UNIQUE (person_id, name, subject, due_at)
) STRICT;
-- What is due: the dispatcher's one question.
CREATE INDEX alarms_due ON alarms (platform, slow, wake_at) WHERE claimed_at IS NULL;
-- What was in flight when the bot stopped.
CREATE INDEX alarms_claimed ON alarms (platform) WHERE claimed_at IS NOT NULL;
CREATE INDEX alarms_passed ON alarms (passed_at) WHERE passed_at IS NOT NULL;

CREATE TABLE prompts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    line TEXT NOT NULL,
    label TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    -- A JSON list of the messages that asked, for replies to them.
    messages TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE INDEX prompts_person ON prompts (person_id);

-- Command lines too long for a button, which carries the row's id instead.
CREATE TABLE long_lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    line TEXT NOT NULL
) STRICT;
CREATE INDEX long_lines_person ON long_lines (person_id);

-- Command lines that wait for the person's time zone.
CREATE TABLE held_lines (
    id INTEGER PRIMARY KEY,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    line TEXT NOT NULL,
    sent_at INTEGER NOT NULL,
    UNIQUE (person_id, line)
) STRICT;

CREATE TABLE held_files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL UNIQUE REFERENCES people ON DELETE CASCADE,
    sent_at INTEGER NOT NULL,
    name TEXT NOT NULL,
    data BLOB NOT NULL
) STRICT;

-- Messages that the platform has let go of, and whose effect waits for something slow.
CREATE TABLE parked (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    platform TEXT NOT NULL,
    event TEXT NOT NULL,
    original TEXT NOT NULL,
    starts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (platform, event)
) STRICT;

-- Events already acted on, where a platform may hand one over twice.
CREATE TABLE receipts (
    event TEXT PRIMARY KEY,
    seen_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Seals buttons. It lives here so that a restored database still honours them.
CREATE TABLE seal (key BLOB NOT NULL) STRICT;
INSERT INTO seal VALUES (randomblob(32));
