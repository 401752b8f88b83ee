-- The other seat's side of one finished deal, graded. The columns are those of `reviews` and `decisions`.
CREATE TABLE rival_reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,     -- as it would be in his own copy of the match, where he is seat 0
    chance_before REAL NOT NULL,
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);

CREATE TABLE rival_decisions (
    match_id INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    step INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    theme TEXT NOT NULL,
    gap REAL NOT NULL,
    error REAL NOT NULL,
    point_value REAL NOT NULL,
    loss REAL NOT NULL,
    estimates TEXT NOT NULL,
    helped INTEGER NOT NULL,
    PRIMARY KEY (match_id, deal, step),
    FOREIGN KEY (match_id, deal) REFERENCES rival_reviews (match_id, deal) ON DELETE CASCADE
);

-- Two friends each have a copy of their match, and one copy's grades serve the other.
CREATE INDEX reviews_by_fingerprint ON reviews (fingerprint);
CREATE INDEX rival_reviews_by_fingerprint ON rival_reviews (fingerprint);
