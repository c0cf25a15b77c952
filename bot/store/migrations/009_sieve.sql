-- Which pairs of letters the note and the track's id have. With every bit set, no search skips it.
ALTER TABLE wins ADD COLUMN sieve0 INTEGER NOT NULL DEFAULT -1;
ALTER TABLE wins ADD COLUMN sieve1 INTEGER NOT NULL DEFAULT -1;
ALTER TABLE wins ADD COLUMN sieve2 INTEGER NOT NULL DEFAULT -1;
ALTER TABLE wins ADD COLUMN sieve3 INTEGER NOT NULL DEFAULT -1;

DROP INDEX wins_words;
UPDATE wins SET (sieve0, sieve1, sieve2, sieve3) = (
    SELECT json_extract(made, '$.sieve0'), json_extract(made, '$.sieve1'),
           json_extract(made, '$.sieve2'), json_extract(made, '$.sieve3')
    FROM (SELECT for_search(note, track) AS made)
);
-- Unless it holds `removed_at` too, SQLite gets ready to read each row from the table.
CREATE INDEX wins_words
ON wins (person_id, day, id, sieve0, sieve1, sieve2, sieve3, track, plain, removed_at)
WHERE removed_at IS NULL;
