-- The lab week that a person last looked at, which is where their next result is checked.
CREATE TABLE lab_focus (
    person_id INTEGER PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    lab TEXT NOT NULL,
    week INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
