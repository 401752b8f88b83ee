-- A store of version 2, as SQLite dumps it.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE deals (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    dealer INTEGER NOT NULL,
    my_score INTEGER NOT NULL,
    their_score INTEGER NOT NULL,
    deck TEXT NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
);
INSERT INTO "deals" VALUES(1,0,0,0,0,'5d 6d 7d 8c 8d 8h Qs Ks 4s 2h 9s Ts Js 4c 4d 4h Ac 2c 3c Kd 6h Ad Ah As 2d 2s 3d 3h 3s 5c 5h 5s 6c 6s 7c 7h 7s 8s 9c 9d 9h Tc Td Th Jc Jd Jh Qc Qd Qh Kc Kh','pass,take,knock Kd');
CREATE TABLE decisions (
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
    PRIMARY KEY (match_id, deal, step),
    FOREIGN KEY (match_id, deal) REFERENCES reviews (match_id, deal) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES(1,0,1,1,'draw',0.0,0.0,1.42000710680969133986e-02,0.0,'[{"move": "take", "match_win": 0.9981428982554676}]');
INSERT INTO "decisions" VALUES(1,0,2,1,'knock',0.0,0.0,1.42000710680969133986e-02,0.0,'[{"move": "knock Kd", "match_win": 0.9963036811118116}]');
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    revision INTEGER NOT NULL,
    status TEXT NOT NULL,
    imported INTEGER NOT NULL,
    variant TEXT NOT NULL,
    level TEXT NOT NULL,
    seed TEXT NOT NULL,
    marks TEXT NOT NULL,
    state TEXT NOT NULL,
    started REAL NOT NULL,
    updated REAL NOT NULL,
    my_score INTEGER NOT NULL,
    their_score INTEGER NOT NULL,
    winner INTEGER,
    deals_finished INTEGER NOT NULL
, my_total INTEGER, their_total INTEGER);
INSERT INTO "matches" VALUES(1,'local',8902606424586883898,'finished',0,'standard, target 10, gin 20, undercut 10, big gin 31, box 20, game bonus 100, dealer alternates','casual','1','','{}',1.79821472523268818853e+09,1.79821472523268818853e+09,0,14,1,1,0,134);
CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    position TEXT NOT NULL,
    opponent TEXT NOT NULL,
    theme TEXT NOT NULL,
    loss REAL NOT NULL,
    streak INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    due REAL,
    UNIQUE (profile, position)
);
CREATE TABLE reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    chance_before REAL NOT NULL,
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);
INSERT INTO "reviews" VALUES(1,0,'7c8f11fc6f9a:1e82b2edae526719',5.04868265910860536394e-01,0.0);
CREATE TABLE settings (
    profile TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (profile, key)
);
INSERT INTO "settings" VALUES('local','language','"en"');
CREATE INDEX matches_by_profile ON matches (profile, id, status);
CREATE INDEX mistakes_by_due ON mistakes (profile, due);
CREATE INDEX results_by_level ON matches (profile, imported, status, level, marks, winner);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',1);
COMMIT;
