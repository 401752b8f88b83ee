-- A store of version 1, as SQLite dumps it.
PRAGMA user_version = 1;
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
INSERT INTO "deals" VALUES(1,1,1,0,29,'Js 6h 9h Qs 9s 3h 2h Qh 6d 6s Kd 2s Kc 6c 3s 4h 7s Qd 8d 5s 4c Kh Ac 3d Ks 7d 2d Jd 9d Ad Th 5h 3c Tc 2c Ah Jh 8h 5d Ts Jc 7h Qc 4d 5c As 9c Td 7c 8s 8c 4s','');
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
INSERT INTO "decisions" VALUES(1,0,1,1,'draw',3.65762134950526185406e+00,5.89694570728716449536e-01,4.47741901560196227383e-03,3.65762134950526185406e+00,'[{"move": "pass", "points": 51.0068359375, "error": 0.7655484419627869, "match_win": 0.8122588168722568, "match_win_error": 0.002799186577981362, "outcomes": {"gin": 0.390625, "knock": 0.4912109375, "undercut": 0.080078125, "lost_to_gin": 0.009765625, "lost_to_knock": 0.0283203125, "lost_to_undercut": 0.0, "void": 0.0}, "worlds": 1024}, {"move": "take", "points": 45.5947265625, "error": 0.44170927052862, "match_win": 0.7958821134901102, "match_win_error": 0.0017042472568650486, "outcomes": {"gin": 0.0, "knock": 1.0, "undercut": 0.0, "lost_to_gin": 0.0, "lost_to_knock": 0.0, "lost_to_undercut": 0.0, "void": 0.0}, "worlds": 1024}]');
INSERT INTO "decisions" VALUES(1,0,2,1,'knock',2.58245275640957,5.37125775153350693003e-01,4.47741901560196227383e-03,2.58245275640957,'[{"move": "discard Kd", "points": 50.810546875, "error": 0.6011947322681317, "match_win": 0.8109478257040641, "match_win_error": 0.002248916110183115, "outcomes": {"gin": 0.7109375, "knock": 0.0, "undercut": 0.208984375, "lost_to_gin": 0.02685546875, "lost_to_knock": 0.05322265625, "lost_to_undercut": 0.0, "void": 0.0}, "worlds": 2048}, {"move": "knock Kd", "points": 46.5234375, "error": 0.30497820282663135, "match_win": 0.7993851026256222, "match_win_error": 0.0011709015210021616, "outcomes": {"gin": 0.0, "knock": 1.0, "undercut": 0.0, "lost_to_gin": 0.0, "lost_to_knock": 0.0, "lost_to_undercut": 0.0, "void": 0.0}, "worlds": 2048}]');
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
);
INSERT INTO "matches" VALUES(1,'local',147275855358672806,'playing',0,'standard','casual','1','hint','{}',1.79818895996265220639e+09,1.79818895996265220639e+09,0,29,NULL,1);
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
INSERT INTO "mistakes" VALUES(1,'local','手牌：9♠ 10♠ J♠ 4♥ A♣ 2♣ 3♣ 4♣ 4♦ K♦
弃牌堆：6♥
牌库：31
首张明牌：6♥
庄家：我
经过：对手 不要
','casual','draw',3.65762134950526185406e+00,0,0,1000000000.0);
INSERT INTO "mistakes" VALUES(2,'local','手牌：9♠ 10♠ J♠ 4♥ 6♥ A♣ 2♣ 3♣ 4♣ 4♦ K♦
刚拿：6♥
牌库：31
首张明牌：6♥
庄家：我
经过：对手 不要，我 拿 6♥
','casual','knock',2.58245275640957,0,0,1000000000.0);
CREATE TABLE reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    chance_before REAL NOT NULL,
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);
INSERT INTO "reviews" VALUES(1,0,'5f9bd82316a57956',0.614555233512387,4.77371014607369748006e-01);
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
INSERT INTO "sqlite_sequence" VALUES('mistakes',2);
COMMIT;
