-- A person's own tracks, and what they have done to the shared ones.
CREATE TABLE tracks (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    track TEXT NOT NULL,
    -- Kept apart from the definition, so that history has a name whatever becomes of that.
    name TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('shown', 'hidden', 'removed')),
    -- The track's TOML file; NULL for a shared track that they have not edited.
    definition TEXT,
    PRIMARY KEY (person_id, track)
) STRICT;

-- The stamp comes with the person, so a message needs no statement to find their tracks.
-- It is random, as a counter would repeat after a rollback.
ALTER TABLE people ADD COLUMN tracks_stamp INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER tracks_added AFTER INSERT ON tracks BEGIN
    UPDATE people SET tracks_stamp = random() | 1 WHERE id = NEW.person_id;
END;
CREATE TRIGGER tracks_changed AFTER UPDATE ON tracks BEGIN
    UPDATE people SET tracks_stamp = random() | 1 WHERE id = NEW.person_id;
END;
CREATE TRIGGER tracks_dropped AFTER DELETE ON tracks BEGIN
    UPDATE people SET tracks_stamp = random() | 1 WHERE id = OLD.person_id;
END;

CREATE TABLE ticks (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    track TEXT NOT NULL,
    section TEXT NOT NULL,
    entry TEXT NOT NULL,
    ticked_at INTEGER NOT NULL,
    PRIMARY KEY (person_id, track, section, entry)
) STRICT, WITHOUT ROWID;

-- A bookmark's place or a piece's stage; with an empty entry, a blank's text or the active piece.
CREATE TABLE marks (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    track TEXT NOT NULL,
    section TEXT NOT NULL,
    entry TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (person_id, track, section, entry)
) STRICT, WITHOUT ROWID;

CREATE TABLE records (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    track TEXT NOT NULL,
    section TEXT NOT NULL,
    -- The key columns without case or punctuation, such as `ucdavis|ms`.
    key TEXT NOT NULL,
    -- A JSON object of text, by column id.
    cells TEXT NOT NULL,
    deadline TEXT,
    -- The day from which the deadline's next mention is owed; NULL after the last.
    mention_on TEXT,
    -- The alarm whose message last took that mention along.
    carrier INTEGER,
    UNIQUE (person_id, track, section, key)
) STRICT;
-- Is a mention owed? Asked for every unasked message.
CREATE INDEX records_mention ON records (person_id, mention_on) WHERE mention_on IS NOT NULL;

CREATE TABLE lab_finishes (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    track TEXT NOT NULL,
    lab TEXT NOT NULL,
    week INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    PRIMARY KEY (person_id, track, lab, week)
) STRICT, WITHOUT ROWID;
