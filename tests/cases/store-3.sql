-- A store of version 3, as SQLite dumps it.
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE answers (
    profile TEXT NOT NULL,
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    passed INTEGER NOT NULL
);
INSERT INTO "answers" VALUES('local','2026-12-25','knock',1);
CREATE TABLE deals (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    dealer INTEGER NOT NULL,
    my_score INTEGER NOT NULL,
    their_score INTEGER NOT NULL,
    deck TEXT NOT NULL,
    moves TEXT NOT NULL, record TEXT,
    PRIMARY KEY (match_id, number)
);
INSERT INTO "deals" VALUES(1,0,1,0,0,'','','dealer: B
hand A: 5h 6h 7h Jc Jd 2s 3s 9d Kc Qh
upcard: Js
A: take Js, discard Kc
B: draw, discard Kd
A: draw 4s, discard Qh
B: draw, discard Qd
A: draw Td, knock Td
shown B: Ac 2c 2d 3c 4h 5s 8c 8d 8s Jh
result: B undercut 13');
INSERT INTO "deals" VALUES(1,1,0,0,13,'','','dealer: A
hand A: Ah 2h 7c 7d 9s Ts Qc Kh 4d 5c
upcard: 6s
B: take 6s, discard Kd
A: draw 7s, discard Kh
B: draw, discard Qd
A: draw 3h, discard Qc
B: draw, knock
result: B knock 20');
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
    estimates TEXT NOT NULL, helped INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, deal, step),
    FOREIGN KEY (match_id, deal) REFERENCES reviews (match_id, deal) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES(1,0,0,1,'draw',0.0,0.0,0.00500505028742096,0.0,'[{"move": "take", "match_win": 0.5765167101611076, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(1,0,1,1,'discard',0.0,0.0,0.00500505028742096,0.0,'[{"move": "discard Kc", "match_win": 0.5772154167171948, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(1,0,4,2,'draw',0.0,0.0,0.00500505028742096,0.0,'[{"move": "draw", "match_win": 0.5792491638067165, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(1,0,5,2,'discard',0.0,3.50188358539601063412e-01,0.00500505028742096,0.0,'[{"move": "discard 9d", "match_win": 0.6875773451696673, "least_gap": 1.0, "beat": ["knock Qh", 1.0563977680946164]}, {"move": "discard Qh"}]',0);
INSERT INTO "decisions" VALUES(1,0,8,3,'draw',0.0,0.0,0.00500505028742096,0.0,'[{"move": "draw", "match_win": 0.7168527529723941, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(1,0,9,3,'knock',1.01441208109913389985e+01,8.03199069039817081794e-01,0.00500505028742096,1.01441208109913389985e+01,'[{"move": "discard Jc", "match_win": 0.6963555492725207, "least_gap": 1.0}, {"move": "knock Td"}]',0);
INSERT INTO "decisions" VALUES(1,1,2,1,'draw',0.0,0.0,5.13734825396451513096e-03,0.0,'[{"move": "draw", "match_win": 0.4067300051608268, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(1,1,3,1,'discard',0.0,0.0,5.13734825396451513096e-03,0.0,'[{"move": "discard Kh", "match_win": 0.4605607730055444, "least_gap": 1.0, "beat": ["discard Ts", 7.12787304871287]}]',0);
INSERT INTO "decisions" VALUES(1,1,6,2,'draw',0.0,0.0,5.13734825396451513096e-03,0.0,'[{"move": "draw", "match_win": 0.4874267389660158, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(1,1,7,2,'discard',2.34564318140648098154e-01,6.44167769673487433657e-01,5.13734825396451513096e-03,0.0,'[{"move": "discard 4d", "match_win": 0.5211066680648808, "least_gap": 1.0, "beat": ["discard Ts", 7.877353500265409]}, {"move": "discard Qc"}]',0);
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
, my_total INTEGER, their_total INTEGER, own INTEGER NOT NULL DEFAULT 0, helped TEXT NOT NULL DEFAULT '');
INSERT INTO "matches" VALUES(1,'local',8782665473496454330,'abandoned',1,'standard, gin 20, undercut 10, dealer alternates','strong','0','','{"players": ["you", "\u8001\u738b"]}',1.79822867165649604792e+09,1.79822867165649604792e+09,0,33,NULL,2,NULL,NULL,1,'');
CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    position TEXT NOT NULL,
    opponent TEXT NOT NULL,
    theme TEXT NOT NULL,
    loss REAL NOT NULL,
    streak INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    due REAL, match_id INTEGER REFERENCES matches (id) ON DELETE CASCADE, deal INTEGER,
    UNIQUE (profile, position)
);
INSERT INTO "mistakes" VALUES(1,'local','手牌：2♠ 3♠ 4♠ J♠ 5♥ 6♥ 7♥ J♣ 9♦ 10♦ J♦
弃牌堆：K♣ K♦ Q♥ Q♦
牌库：27
规则：标准，Gin 20，反敲 10，轮流坐庄
首张明牌：J♠
庄家：对手
经过：我 拿 J♠ 弃 K♣，对手 摸 弃 K♦，我 摸 弃 Q♥，对手 摸 弃 Q♦
    我 摸
','strong','knock',1.01441208109913389985e+01,0,0,1.79822867782377982144e+09,1,0);
CREATE TABLE puzzles (
    profile TEXT NOT NULL,
    day TEXT NOT NULL,
    place INTEGER NOT NULL,
    position TEXT NOT NULL,
    theme TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    passed INTEGER,
    rating REAL,
    PRIMARY KEY (profile, day, place)
);
INSERT INTO "puzzles" VALUES('local','2026-12-25',0,'hand: A♠ 2♠ 6♠ 2♥ 5♥ 9♥ 10♥ J♥ 3♣ 6♣ 6♦
pile: 3♠ Q♦ Q♥ J♦ K♠ 7♣ K♣ 8♦ J♣ 5♦ 8♠
stock: 20
upcard: K♣
score: 43-31
dealer: me
moves: opponent take K♣ discard 3♠, me draw discard Q♦, opponent draw discard Q♥, me draw discard J♦
    opponent draw discard K♠, me draw discard 7♣, opponent draw discard K♣, me draw discard 8♦
    opponent draw discard J♣, me draw discard 5♦, opponent draw discard 8♠, me draw
','knock',970,1,1.03655468063822308981e+03);
INSERT INTO "puzzles" VALUES('local','2026-12-25',1,'hand: 7♠ 3♥ Q♥ A♣ 3♣ 5♣ 7♣ 8♣ 2♦ 3♦ 6♦
pile: J♦ K♣ Q♣ Q♠ 10♠ J♠ K♠ 10♣ 10♥
stock: 22
upcard: 10♠
dealer: me
moves: opponent take 10♠ discard J♦, me draw discard K♣, opponent draw discard Q♣, me draw discard Q♠
    opponent draw discard 10♠, me draw discard J♠, opponent draw discard K♠, me draw discard 10♣
    opponent draw discard 10♥, me draw
','discard',1000,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2026-12-25',2,'hand: J♠ Q♠ K♠ A♥ 3♥ 7♥ 9♥ 10♥ 6♣ 7♣
pile: 5♥
stock: 31
upcard: 5♥
score: 42-15
dealer: opponent
moves: none
','draw',1000,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2026-12-25',3,'hand: A♠ 10♠ 4♥ 2♣ 3♣ 4♣ 9♣ A♦ 3♦ 4♦
pile: K♥ 5♠ J♣ K♣ 6♦ 7♦ Q♣ 7♠ 5♣ 8♠ Q♠
opponent has: 9♠
stock: 21
upcard: 9♠
dealer: me
moves: opponent take 9♠ discard K♥, me draw discard 5♠, opponent draw discard J♣, me draw discard K♣
    opponent draw discard 6♦, me draw discard 7♦, opponent draw discard Q♣, me draw discard 7♠
    opponent draw discard 5♣, me draw discard 8♠, opponent draw discard Q♠
','draw',1000,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2026-12-25',4,'hand: 2♠ 3♠ 5♠ 9♠ 2♥ 4♥ 5♥ 6♥ 5♣ 5♦ 8♦
pile: Q♦ A♣ K♥ K♠ Q♣ Q♥ J♥ J♣ 10♥ 4♠ 6♣ 7♦
opponent has: 3♦ 9♣
stock: 19
upcard: 3♦
dealer: opponent
moves: me pass, opponent take 3♦ discard Q♦, me draw discard 9♣, opponent take 9♣ discard A♣
    me draw discard K♥, opponent draw discard K♠, me draw discard Q♣, opponent draw discard Q♥
    me draw discard J♥, opponent draw discard J♣, me draw discard 10♥, opponent draw discard 4♠
    me draw discard 6♣, opponent draw discard 7♦, me draw
','safety',1280,NULL,NULL);
CREATE TABLE reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    chance_before REAL NOT NULL,
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);
INSERT INTO "reviews" VALUES(1,0,'589488bb0af4:d250fe11bb9f4b35',5.04106168006905219769e-01,4.32818918345146796955e-01);
INSERT INTO "reviews" VALUES(1,1,'589488bb0af4:49dcfafa214f5f94',4.32818918345146796955e-01,3.39571137852728799355e-01);
CREATE TABLE settings (
    profile TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (profile, key)
);
CREATE INDEX matches_by_profile ON matches (profile, id, status);
CREATE INDEX mistakes_by_due ON mistakes (profile, due);
CREATE INDEX results_by_level ON matches (profile, imported, status, level, marks, winner);
CREATE INDEX mistakes_by_match ON mistakes (match_id);
CREATE INDEX answers_by_day ON answers (profile, day, passed);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',1);
INSERT INTO "sqlite_sequence" VALUES('mistakes',1);
COMMIT;
