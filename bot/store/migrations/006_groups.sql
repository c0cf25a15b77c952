-- All that a person brings to a group hangs from their row in `members`, and that from their
-- account. So leaving or deleting removes it, and linking two accounts moves nothing.

CREATE TABLE study_groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    platform TEXT NOT NULL,
    chat TEXT NOT NULL,
    topic TEXT NOT NULL,
    title TEXT NOT NULL,
    -- The group is on once it has a zone.
    zone TEXT,
    -- When a member last did something in it, and when the Join button was last posted.
    active_at INTEGER NOT NULL,
    invited_at INTEGER,
    UNIQUE (platform, chat, topic)
) STRICT;

-- An alarm is a person's or a group's.
ALTER TABLE alarms ADD COLUMN group_id INTEGER REFERENCES study_groups ON DELETE CASCADE
    CHECK ((group_id IS NULL) != (person_id IS NULL));
-- Who asked for a group's post, and is told if it cannot be made.
ALTER TABLE alarms ADD COLUMN author_id INTEGER REFERENCES people ON DELETE SET NULL;
CREATE INDEX alarms_author ON alarms (author_id) WHERE author_id IS NOT NULL;
CREATE INDEX alarms_group ON alarms (group_id) WHERE group_id IS NOT NULL;

CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES study_groups ON DELETE CASCADE,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    joined_at INTEGER NOT NULL,
    UNIQUE (account_id, group_id)
) STRICT;
CREATE INDEX members_group ON members (group_id);
-- A person counts once, even in a replay, where two linked accounts can be in one group.
CREATE VIEW named_members AS
    SELECT members.*, person_id, user, name FROM members JOIN accounts ON accounts.id = account_id
    WHERE NOT EXISTS (
        SELECT 1 FROM accounts AS twin JOIN members AS earlier ON earlier.account_id = twin.id
        WHERE twin.person_id = accounts.person_id
        AND earlier.group_id = members.group_id AND earlier.id < members.id
    );

-- The note is kept as it was shared, so that an edit withdraws it.
CREATE TABLE shared_wins (
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    win_id INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE,
    note TEXT NOT NULL,
    shared_at INTEGER NOT NULL,
    PRIMARY KEY (member_id, win_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX shared_wins_win ON shared_wins (win_id);

CREATE TABLE shared_plots (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    -- Tells a second press of the same button.
    token TEXT NOT NULL,
    lab TEXT NOT NULL,
    part TEXT NOT NULL,
    typed TEXT NOT NULL,
    UNIQUE (member_id, token)
) STRICT;

-- A block worked together. Each seat is a member's own block.
CREATE TABLE meetings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES study_groups ON DELETE CASCADE,
    opener_id INTEGER REFERENCES members ON DELETE SET NULL,
    minutes INTEGER NOT NULL,
    ends_at INTEGER NOT NULL
) STRICT;
CREATE INDEX meetings_group ON meetings (group_id, ends_at);

CREATE TABLE seats (
    meeting_id INTEGER NOT NULL REFERENCES meetings ON DELETE CASCADE,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    block_id INTEGER NOT NULL REFERENCES blocks ON DELETE CASCADE,
    PRIMARY KEY (meeting_id, member_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_block ON seats (block_id);

-- A question put to the group. Its answer is not computed until it is closed.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES study_groups ON DELETE CASCADE,
    opener_id INTEGER REFERENCES members ON DELETE SET NULL,
    step TEXT NOT NULL,
    parameters TEXT NOT NULL,
    closes_at INTEGER NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX rounds_group ON rounds (group_id, closes_at);

CREATE TABLE predictions (
    round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    member_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    value TEXT NOT NULL,
    PRIMARY KEY (round_id, member_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE pairs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES study_groups ON DELETE CASCADE,
    opener_id INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    partner_id INTEGER REFERENCES members ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    -- JSON: the trials run so far, and the numbers that wait for a prediction.
    trials TEXT NOT NULL DEFAULT '[]',
    picked TEXT
) STRICT;
CREATE INDEX pairs_opener ON pairs (opener_id);
