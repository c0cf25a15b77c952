-- The owner's counts, kept as rows come and go so that showing them reads nobody's rows.
CREATE TABLE tallies (
    -- By platform: accounts, members and unreachable. By study day: wins, and last_wins, which
    -- counts the people whose latest win is of that day.
    what TEXT NOT NULL,
    key TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (what, key)
) STRICT, WITHOUT ROWID;
-- A zero would still show a day on which somebody had studied.
CREATE TRIGGER tally_spent AFTER UPDATE ON tallies WHEN NEW.count = 0 BEGIN
    DELETE FROM tallies WHERE what = NEW.what AND key = NEW.key;
END;

-- Triggers cannot call one another, so each count is written once, as an insert into a view.
-- `step` is 1 for a row that comes and -1 for one that goes.
CREATE VIEW counted_accounts AS SELECT platform, chosen, reachable, 1 AS step FROM accounts;
CREATE TRIGGER count_account INSTEAD OF INSERT ON counted_accounts BEGIN
    INSERT INTO tallies SELECT column1, NEW.platform, NEW.step
    FROM (VALUES ('accounts', TRUE), ('members', NEW.chosen), ('unreachable', NOT NEW.reachable))
    WHERE column2
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
END;
CREATE TRIGGER account_added AFTER INSERT ON accounts BEGIN
    INSERT INTO counted_accounts VALUES (NEW.platform, NEW.chosen, NEW.reachable, 1);
END;
CREATE TRIGGER account_changed AFTER UPDATE OF platform, chosen, reachable ON accounts BEGIN
    INSERT INTO counted_accounts VALUES (NEW.platform, NEW.chosen, NEW.reachable, 1);
    INSERT INTO counted_accounts VALUES (OLD.platform, OLD.chosen, OLD.reachable, -1);
END;
CREATE TRIGGER account_dropped AFTER DELETE ON accounts BEGIN
    INSERT INTO counted_accounts VALUES (OLD.platform, OLD.chosen, OLD.reachable, -1);
END;

CREATE VIEW counted_wins AS SELECT id, person_id, day, 1 AS step FROM kept_wins;
CREATE TRIGGER count_win INSTEAD OF INSERT ON counted_wins BEGIN
    INSERT INTO tallies VALUES ('wins', NEW.day, NEW.step)
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
END;
-- With no other win on its day or later, it takes over from the win before it, or hands back.
CREATE TRIGGER count_last_win INSTEAD OF INSERT ON counted_wins WHEN NOT EXISTS (
    SELECT 1 FROM kept_wins WHERE person_id = NEW.person_id AND day >= NEW.day AND id != NEW.id
) BEGIN
    INSERT INTO tallies VALUES ('last_wins', NEW.day, NEW.step)
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
    INSERT INTO tallies SELECT 'last_wins', day, -NEW.step FROM kept_wins
    WHERE person_id = NEW.person_id AND id != NEW.id ORDER BY day DESC LIMIT 1
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
END;
CREATE TRIGGER win_added AFTER INSERT ON wins WHEN NEW.removed_at IS NULL BEGIN
    INSERT INTO counted_wins VALUES (NEW.id, NEW.person_id, NEW.day, 1);
END;
CREATE TRIGGER win_changed AFTER UPDATE OF person_id, day, removed_at ON wins BEGIN
    INSERT INTO counted_wins SELECT OLD.id, OLD.person_id, OLD.day, -1 WHERE OLD.removed_at IS NULL;
    INSERT INTO counted_wins SELECT NEW.id, NEW.person_id, NEW.day, 1 WHERE NEW.removed_at IS NULL;
END;
CREATE TRIGGER win_dropped AFTER DELETE ON wins WHEN OLD.removed_at IS NULL BEGIN
    INSERT INTO counted_wins VALUES (OLD.id, OLD.person_id, OLD.day, -1);
END;

INSERT INTO counted_accounts SELECT * FROM counted_accounts;
INSERT INTO tallies SELECT 'wins', day, count(*) FROM kept_wins GROUP BY day;
INSERT INTO tallies SELECT 'last_wins', day, count(*)
FROM (SELECT max(day) AS day FROM kept_wins GROUP BY person_id) GROUP BY day;

-- What is being retried, without going through every alarm.
CREATE INDEX alarms_retrying ON alarms (platform) WHERE failures AND passed_at IS NULL;
