-- Steps are named by their ids in the lessons. No row points at another, so each can be exported
-- as it stands.

-- One row each time that a question or a trial is posed.
CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    step TEXT NOT NULL,
    topic TEXT NOT NULL,
    -- As it was worded, so that the row still reads well after its lesson has changed.
    question TEXT NOT NULL,
    -- JSON objects: the experiment's input, and what may be shown of it before the lock.
    parameters TEXT NOT NULL,
    givens TEXT NOT NULL,
    -- After Change one thing: the edit's label, and the results before it as JSON.
    edit TEXT,
    unedited TEXT,
    -- The line behind its Next button.
    onward TEXT NOT NULL,
    hinted INTEGER NOT NULL DEFAULT 0,
    -- What the person typed, and how that was read, as JSON.
    words TEXT,
    prediction TEXT,
    confidence TEXT,
    locked_at INTEGER,
    -- Set by the reveal: the experiment's values as JSON, and the answer in words.
    results TEXT,
    verdict TEXT,
    -- Stays empty for a trial, on practice data, and until an open answer is marked.
    outcome TEXT,
    -- From a run through the lesson that has since been begun again.
    retired INTEGER NOT NULL DEFAULT 0
) STRICT;
-- A question's latest posings.
CREATE INDEX answers_step ON answers (person_id, step);
-- A week's answers, and the latest few hundred.
CREATE INDEX answers_locked ON answers (person_id, locked_at) WHERE locked_at IS NOT NULL;

-- The steps that a person has finished or skipped, and what each one found.
CREATE TABLE steps (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    step TEXT NOT NULL,
    -- Empty once its lesson is begun again. The record stays until a new one replaces it.
    passed_at INTEGER,
    -- A JSON object.
    record TEXT NOT NULL,
    PRIMARY KEY (person_id, step)
) STRICT, WITHOUT ROWID;

-- The review schedule. `due_at` leaves out the person's latest pause, which is added on reading.
CREATE TABLE memories (
    person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    step TEXT NOT NULL,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    reviewed_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    missed_while TEXT,
    PRIMARY KEY (person_id, step)
) STRICT, WITHOUT ROWID;
