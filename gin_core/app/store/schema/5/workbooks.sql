-- A profile's workbooks. An id is never used again, except that undoing a deletion puts it back.
CREATE TABLE workbooks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    title TEXT NOT NULL,
    collects INTEGER NOT NULL      -- whether 收藏 adds to it; at most one of a profile's does
);
CREATE INDEX workbooks_by_profile ON workbooks (profile);

CREATE TABLE workbook_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workbook INTEGER NOT NULL REFERENCES workbooks (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,        -- the order within the workbook, with gaps
    position TEXT NOT NULL,        -- as `format_position` writes it
    title TEXT NOT NULL,
    question TEXT NOT NULL,
    note TEXT NOT NULL,
    answer TEXT                    -- a move; null where the judge decides
);
CREATE INDEX workbook_items_in_order ON workbook_items (workbook, place);
