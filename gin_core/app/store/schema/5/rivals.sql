-- The people whom a profile has played. No two of one profile's have the same name, however it is typed.
CREATE TABLE rivals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    name TEXT NOT NULL,            -- empty for another profile that has given none
    follows INTEGER NOT NULL       -- whether the name is the one that he gives his own profile
);
CREATE INDEX rivals_by_profile ON rivals (profile);

-- The rivals who have a profile here. One who has changed phones can have several.
CREATE TABLE rival_profiles (
    profile TEXT NOT NULL,
    other TEXT NOT NULL,
    rival INTEGER NOT NULL REFERENCES rivals (id) ON DELETE CASCADE,
    PRIMARY KEY (profile, other)
);

-- Whom one of the person's own matches was against. A match that only names him, as all did before this
-- version, gets this when the rivals are next read.
ALTER TABLE matches ADD COLUMN rival INTEGER REFERENCES rivals (id);
CREATE INDEX matches_by_rival ON matches (profile, own, rival);

-- For a match in which 阿林 plays in a rival's style: JSON of that style as it was read, with the rival's id
-- and name. `level` is then the named style nearest to it.
ALTER TABLE matches ADD COLUMN imitation TEXT;
