-- What one seat's graded deal says of habits. It is written with the review, and holds while that does.
CREATE TABLE tallies (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    version INTEGER NOT NULL,      -- of the habits' tests; a tally of another version is made again
    tally TEXT NOT NULL,           -- JSON
    PRIMARY KEY (match_id, deal, seat)
);
