-- Neither ids nor dates give the order of things: a restored match has a new id, and a clock can go back.

-- The history's order is by place, and then by date. A restored match shares the place of an earlier one.
ALTER TABLE matches ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET place = id;
DROP INDEX matches_by_profile;
CREATE INDEX matches_by_profile ON matches (profile, place, started, id, status);

-- Which of the person's answers to puzzles this was, from 1; null until it is answered.
ALTER TABLE puzzles ADD COLUMN number INTEGER;
UPDATE puzzles SET number = (
    SELECT count(*) FROM puzzles AS earlier
    WHERE earlier.profile = puzzles.profile AND earlier.rating IS NOT NULL
    AND (earlier.day, earlier.place) <= (puzzles.day, puzzles.place)
) WHERE rating IS NOT NULL;

-- When a drill was answered, in seconds since 1970, and how many seconds local time was ahead of UTC.
-- Null for answers before this version.
ALTER TABLE answers ADD COLUMN at REAL;
ALTER TABLE answers ADD COLUMN utc_offset INTEGER;
