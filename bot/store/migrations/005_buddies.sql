-- A pair of buddies is two rows: in each, `person_id` hears about `buddy_id`.
CREATE TABLE buddies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    buddy_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    -- The hearer's date when news of this buddy last went, and the alarm that took it.
    heard_on TEXT,
    carrier INTEGER,
    -- When the hearer last cheered this buddy.
    cheered_at INTEGER,
    UNIQUE (person_id, buddy_id),
    CHECK (person_id != buddy_id)
) STRICT;
-- Who hears about this person? Asked at every win.
CREATE INDEX buddies_buddy ON buddies (buddy_id);

-- Wins that a buddy has yet to hear of.
CREATE TABLE news (
    tie_id INTEGER NOT NULL REFERENCES buddies ON DELETE CASCADE,
    win_id INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE,
    saved_at INTEGER NOT NULL,
    PRIMARY KEY (tie_id, win_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX news_win ON news (win_id);

-- Wins that their owner has shown to a buddy.
CREATE TABLE buddy_shares (
    tie_id INTEGER NOT NULL REFERENCES buddies ON DELETE CASCADE,
    win_id INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE,
    shared_at INTEGER NOT NULL,
    PRIMARY KEY (tie_id, win_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX buddy_shares_win ON buddy_shares (win_id);

-- Something that a person is to be told. It goes with whatever it is about.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    about_id INTEGER REFERENCES people ON DELETE CASCADE,
    tie_id INTEGER REFERENCES buddies ON DELETE CASCADE,
    win_id INTEGER REFERENCES wins ON DELETE CASCADE,
    text TEXT NOT NULL,
    -- A JSON list of [label, line].
    buttons TEXT NOT NULL,
    awaited INTEGER NOT NULL,
    made_at INTEGER NOT NULL
) STRICT;
CREATE TRIGGER notice_settled AFTER DELETE ON alarms WHEN OLD.name = 'notice' BEGIN
    DELETE FROM notices WHERE id = OLD.subject AND NOT EXISTS (
        SELECT 1 FROM alarms
        WHERE person_id = OLD.person_id AND name = 'notice' AND subject = OLD.subject
    );
END;

-- An account that has used a buddy or link code, and waits for the owner or the code's maker.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    purpose TEXT NOT NULL,
    -- Who made the code.
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    platform TEXT NOT NULL,
    user TEXT NOT NULL,
    chat TEXT,
    name TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    UNIQUE (platform, user, purpose)
) STRICT;

-- Accounts that the owner has put out. Their history waits for them until they erase it.
CREATE TABLE removals (
    platform TEXT NOT NULL,
    user TEXT NOT NULL,
    person_id INTEGER REFERENCES people ON DELETE SET NULL,
    PRIMARY KEY (platform, user)
) STRICT, WITHOUT ROWID;

-- When a member's wrong codes will all have been forgiven.
CREATE TABLE guesses (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    clear_at INTEGER NOT NULL
) STRICT;

-- Failed attempts at unasked messages, by the day (UTC) since 1970. It names nobody.
CREATE TABLE failures (
    day INTEGER NOT NULL,
    platform TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    PRIMARY KEY (day, platform)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER alarm_failed AFTER UPDATE OF failures ON alarms BEGIN
    INSERT INTO failures VALUES (NEW.wake_at / 86400, NEW.platform, 1)
    ON CONFLICT DO UPDATE SET attempts = attempts + 1;
END;
