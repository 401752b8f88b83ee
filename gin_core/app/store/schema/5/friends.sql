-- Two profiles that play each other. Their match is a row of `matches` whose profile is "table ID", which no
-- browser can have. Each of the two gets a copy of its finished deals, as an imported match of their own.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    host TEXT NOT NULL,            -- the profile in seat 0
    guest TEXT NOT NULL,
    UNIQUE (host, guest)
);
CREATE INDEX tables_by_guest ON tables (guest);

CREATE TABLE invitations (
    code TEXT PRIMARY KEY,         -- random; it stands in the link
    host TEXT NOT NULL,
    browser TEXT NOT NULL,         -- the host's, where the app is not shared and all have one profile
    variant TEXT NOT NULL,
    guest TEXT,                    -- null until somebody opens the link
    dealt INTEGER NOT NULL         -- whether the match that it is for has been begun
);
