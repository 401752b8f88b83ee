-- The decisions made with a hint, the coach or an undo, as "deal:step deal:step". They are not measured.
ALTER TABLE matches ADD COLUMN helped TEXT NOT NULL DEFAULT '';
ALTER TABLE decisions ADD COLUMN helped INTEGER NOT NULL DEFAULT 0;

-- The first answer to each drill.
CREATE TABLE answers (
    profile TEXT NOT NULL,
    day TEXT NOT NULL,             -- local, as 2026-12-25
    kind TEXT NOT NULL,            -- its theme
    passed INTEGER NOT NULL
);
CREATE INDEX answers_by_day ON answers (profile, day, passed);

-- Each day's five puzzles.
CREATE TABLE puzzles (
    profile TEXT NOT NULL,
    day TEXT NOT NULL,
    place INTEGER NOT NULL,        -- from 0
    position TEXT NOT NULL,
    theme TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    passed INTEGER,                -- null until it is answered
    rating REAL,                   -- the person's, after that answer
    PRIMARY KEY (profile, day, place)
);
