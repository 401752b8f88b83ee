-- The person's side of one finished deal, graded.
CREATE TABLE reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,     -- of the deal, the opponent, the engine and the grading budget
    chance_before REAL NOT NULL,   -- of winning the match
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);

CREATE TABLE decisions (
    match_id INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    step INTEGER NOT NULL,         -- moves made before it in the deal
    turn INTEGER NOT NULL,
    theme TEXT NOT NULL,
    gap REAL NOT NULL,             -- to the engine's move, in points' worth
    error REAL NOT NULL,
    point_value REAL NOT NULL,
    loss REAL NOT NULL,            -- follows from the gap and its error; kept so that progress is one query
    estimates TEXT NOT NULL,       -- JSON: of the engine's move, then of the move played if it differs
    PRIMARY KEY (match_id, deal, step),
    FOREIGN KEY (match_id, deal) REFERENCES reviews (match_id, deal) ON DELETE CASCADE
);

-- Mistakes that come back as drills.
CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    position TEXT NOT NULL,        -- the person's view, as position text
    opponent TEXT NOT NULL,
    theme TEXT NOT NULL,
    loss REAL NOT NULL,
    streak INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    due REAL,                      -- seconds since 1970; null once learned
    UNIQUE (profile, position)
);
CREATE INDEX mistakes_by_due ON mistakes (profile, due);

-- Answers "results by level" without reading the table.
CREATE INDEX results_by_level ON matches (profile, imported, status, level, marks, winner);
