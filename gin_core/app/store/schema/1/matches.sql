-- Ids are never reused, so whatever refers to a deleted match cannot attach to a later one.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- random at each save; a writer must know the last one
    status TEXT NOT NULL,       -- playing, finished, abandoned or damaged
    imported INTEGER NOT NULL,
    variant TEXT NOT NULL,
    level TEXT NOT NULL,
    seed TEXT NOT NULL,
    marks TEXT NOT NULL,        -- why it is practice, such as "hint undo"; empty for a real match
    state TEXT NOT NULL,        -- JSON: what the table needs beyond the moves
    started REAL NOT NULL,      -- seconds since 1970
    updated REAL NOT NULL,
    -- These follow from the deals, and spare the history a replay.
    my_score INTEGER NOT NULL,
    their_score INTEGER NOT NULL,
    winner INTEGER,
    deals_finished INTEGER NOT NULL
);
CREATE INDEX matches_by_profile ON matches (profile, id, status);

CREATE TABLE deals (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,    -- from 0
    dealer INTEGER NOT NULL,    -- the person is seat 0
    my_score INTEGER NOT NULL,  -- before the deal
    their_score INTEGER NOT NULL,
    deck TEXT NOT NULL,         -- "As Td ...", in dealing order
    moves TEXT NOT NULL,        -- "pass,take,discard Kd"
    PRIMARY KEY (match_id, number)
);

CREATE TABLE settings (
    profile TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,        -- JSON
    PRIMARY KEY (profile, key)
);
