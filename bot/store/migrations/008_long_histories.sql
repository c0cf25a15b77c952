-- With these, a search, a merge and a deletion need not go through years of rows before answering.

-- The note as a search reads it. SQLite itself knows the case of ASCII letters only.
ALTER TABLE wins ADD COLUMN plain TEXT NOT NULL DEFAULT '';
-- Whether it may once have been on another day, where an old export would still have it.
ALTER TABLE wins ADD COLUMN moved INTEGER NOT NULL DEFAULT 0;
UPDATE wins SET plain = plain(note), moved = former != '';

-- In the table a person's wins lie among everybody's, nearly a page to each. Here they are together.
CREATE INDEX wins_words ON wins (person_id, day, id, track, plain) WHERE removed_at IS NULL;
CREATE INDEX wins_made ON wins (person_id, made_at);
CREATE INDEX wins_moved ON wins (person_id) WHERE moved;

DROP INDEX answers_locked;
-- A week's answers, the latest few hundred, and how many were given.
CREATE INDEX answers_given ON answers (person_id, locked_at)
WHERE locked_at IS NOT NULL OR words IS NOT NULL;

-- People who have been deleted, until nothing of theirs is left in the file.
CREATE TABLE erasures (
    person_id INTEGER PRIMARY KEY,
    -- When their rows were overwritten, in a file too large to be rebuilt at once.
    wiped_at INTEGER
) STRICT;
