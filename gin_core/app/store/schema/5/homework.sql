-- The workbooks that the computer's owner has set. `workbook` and `item` are no foreign keys: the built-in
-- workbook is in no table, and a deletion can be undone.
CREATE TABLE homework (
    workbook INTEGER PRIMARY KEY,
    is_open INTEGER NOT NULL       -- at most one is
);

-- Who has begun it, having been told that the answers are seen.
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY,
    workbook INTEGER NOT NULL REFERENCES homework (workbook) ON DELETE CASCADE,
    profile TEXT NOT NULL,
    name TEXT NOT NULL,            -- as it was given then; shown only if the profile now has none
    UNIQUE (workbook, profile)
);

CREATE TABLE first_answers (
    pupil INTEGER NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    item INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,     -- of the item as it was asked
    move TEXT NOT NULL,
    passed INTEGER NOT NULL,
    PRIMARY KEY (pupil, item, fingerprint)
);
