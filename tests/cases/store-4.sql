-- A store of version 4, as SQLite dumps it.
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE answers (
    profile TEXT NOT NULL,
    day TEXT NOT NULL,             -- local, as 2026-12-25
    kind TEXT NOT NULL,            -- its theme
    passed INTEGER NOT NULL
, at REAL, utc_offset INTEGER);
INSERT INTO "answers" VALUES('local','2026-09-22','discard',1,1790090000.0,28800);
CREATE TABLE deals (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,    -- from 0
    dealer INTEGER NOT NULL,    -- the person is seat 0
    my_score INTEGER NOT NULL,  -- before the deal
    their_score INTEGER NOT NULL,
    deck TEXT NOT NULL,         -- "As Td ...", in dealing order
    moves TEXT NOT NULL, record TEXT,        -- "pass,take,discard Kd"
    PRIMARY KEY (match_id, number)
);
INSERT INTO "deals" VALUES(1,0,0,0,0,'Kd Th 6h 7s 4d 5c Qc Kh Ks 7h 4h 2h 8h Qs 9d 9h 6c 6d 2s Kc 9s 7c Ad 7d Ah As Td Qd Jc 6s 3h 2c Js 9c 2d 3s 5h Jh 4s 5d Ac Jd 8s 8d 8c 3d 5s 4c Tc Ts 3c Qh','pass,take,discard Kc,take,discard Qc,draw,discard Qs,draw,discard Th,draw,discard 8h,take,knock 7s',NULL);
INSERT INTO "deals" VALUES(2,0,0,0,0,'6c Qc 3c 7h Jd Ts Ks 7c 7d Kh Ah 7s 3s 4c Js 8s 9s Kd 6d 8d 2c Jc Qd 9h Kc 2s 9c Ad 8c 8h 3h As 6h Th Qh 5c 5h Jh 4h 9d Ac 5d 3d 4d Qs 2h 4s Tc 2d Td 5s 6s','take,discard Kh,draw,discard Js,draw,discard Jd,draw,discard Jc,draw,discard Kc,draw,discard 7s,take,discard Qc,draw,discard Kd,draw,discard Ks,draw,knock 6d',NULL);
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
    estimates TEXT NOT NULL, helped INTEGER NOT NULL DEFAULT 0,       -- JSON: of the engine's move, then of the move played if it differs
    PRIMARY KEY (match_id, deal, step),
    FOREIGN KEY (match_id, deal) REFERENCES reviews (match_id, deal) ON DELETE CASCADE
);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- random at each save; a writer must know the last one
    status TEXT NOT NULL,       -- playing, finished, abandoned or damaged
    imported INTEGER NOT NULL,
    variant TEXT NOT NULL,
    level TEXT NOT NULL,
    seed TEXT NOT NULL,
    marks TEXT NOT NULL,        -- why it is practice, such as "hint undo"; empty for a real match
    state TEXT NOT NULL,        -- JSON: what the table needs beyond the moves
    started REAL NOT NULL,      -- seconds since 1970
    updated REAL NOT NULL,
    -- These follow from the deals, and spare the history a replay.
    my_score INTEGER NOT NULL,
    their_score INTEGER NOT NULL,
    winner INTEGER,
    deals_finished INTEGER NOT NULL
, my_total INTEGER, their_total INTEGER, own INTEGER NOT NULL DEFAULT 0, helped TEXT NOT NULL DEFAULT '', place INTEGER NOT NULL DEFAULT 0);
INSERT INTO "matches" VALUES(1,'local',2332539749370381867,'playing',0,'standard','novice','2','','{}',1790090000.0,1790090000.0,0,24,NULL,1,NULL,NULL,0,'',1);
INSERT INTO "matches" VALUES(2,'local',703550762698064516,'abandoned',0,'standard','casual','3986757167448551912','hint','{}',1790000000.0,1790090000.0,22,0,NULL,1,NULL,NULL,0,'0:1',0);
CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    position TEXT NOT NULL,        -- the person's view, as position text
    opponent TEXT NOT NULL,
    theme TEXT NOT NULL,
    loss REAL NOT NULL,
    streak INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    due REAL, match_id INTEGER REFERENCES matches (id) ON DELETE CASCADE, deal INTEGER,                      -- seconds since 1970; null once learned
    UNIQUE (profile, position)
);
INSERT INTO "mistakes" VALUES(1,'local','手牌：2♠ 3♠ 7♠ 8♠ 9♠ A♥ 9♥ 4♣ 6♦ 8♦ K♦
弃牌堆：K♥ J♠ J♦ J♣ K♣
对手确定有：2♣
牌库：26
首张明牌：2♣
庄家：我
经过：对手 拿 2♣ 弃 K♥，我 摸 弃 J♠，对手 摸 弃 J♦，我 摸 弃 J♣
    对手 摸 弃 K♣，我 摸
','casual','discard',7.593,1,0,1790086400.0,2,0);
CREATE TABLE puzzles (
    profile TEXT NOT NULL,
    day TEXT NOT NULL,
    place INTEGER NOT NULL,        -- from 0
    position TEXT NOT NULL,
    theme TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    passed INTEGER,                -- null until it is answered
    rating REAL, number INTEGER,                   -- the person's, after that answer
    PRIMARY KEY (profile, day, place)
);
INSERT INTO "puzzles" VALUES('local','2026-09-22',0,'hand: 9♠ A♥ 3♥ 5♥ 6♥ 7♥ 9♥ A♦ 3♦ 9♦ K♦
pile: Q♥ J♥ J♣ K♣ J♦ 10♣ J♠
opponent has: 4♣
just took: 9♠
stock: 24
upcard: 4♣
score: 1-31
dealer: me
moves: opponent take 4♣ discard Q♥, me draw discard J♥, opponent draw discard J♣, me draw discard K♣
    opponent draw discard 5♥, me take 5♥ discard J♦, opponent draw discard 10♣, me draw discard J♠
    opponent draw discard 9♠, me take 9♠
','knock',920,1,1.03094905438774844699e+03,1);
INSERT INTO "puzzles" VALUES('local','2026-09-22',1,'hand: 3♠ 6♠ 7♥ 8♥ 4♣ 5♣ J♣ 2♦ 5♦ 6♦
pile: K♣ J♠ 9♦ J♥ Q♥
opponent has: 10♣ 10♦
stock: 27
upcard: Q♥
dealer: me
moves: opponent take Q♥ discard K♣, me draw discard 10♣, opponent take 10♣ discard J♠, me draw discard 10♦
    opponent take 10♦ discard 9♦, me draw discard J♥, opponent draw discard Q♥
','draw',990,NULL,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2026-09-22',2,'hand: A♠ 2♥ 3♥ 4♥ 7♥ 8♥ A♣ 2♣ 7♣ A♦ 4♦
pile: K♥ 3♠ 2♠ K♦ J♠ K♠ Q♦ Q♣ J♣
stock: 22
upcard: 7♥
score: 73-40
dealer: opponent
moves: me take 7♥ discard K♥, opponent draw discard 3♠, me draw discard 2♠, opponent draw discard K♦
    me draw discard J♠, opponent draw discard K♠, me draw discard Q♦, opponent draw discard 2♥
    me take 2♥ discard Q♣, opponent draw discard J♣, me draw
','discard',1000,NULL,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2026-09-22',3,'hand: 3♠ 7♠ 10♠ 10♥ 4♣ J♣ Q♣ K♣ 2♦ 10♦
pile: K♦ J♠ 8♣ J♥ A♣
opponent has: 7♦
stock: 27
upcard: 10♥
dealer: me
moves: opponent pass, me take 10♥ discard K♦, opponent draw discard J♠, me draw discard 8♣
    opponent draw discard J♥, me draw discard 7♦, opponent take 7♦ discard A♣
','draw',1000,NULL,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2026-09-22',4,'hand: 5♠ 7♠ K♠ A♥ 6♥ 7♥ 10♥ 5♣ 8♣ 7♦ 8♦
pile: Q♥ J♥ 10♦ J♠
opponent has: K♣
stock: 27
upcard: K♣
score: 47-5
dealer: me
moves: opponent take K♣ discard 7♦, me take 7♦ discard Q♥, opponent draw discard J♥, me draw discard 10♦
    opponent draw discard J♠, me draw
','safety',1020,NULL,NULL,NULL);
CREATE TABLE reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,     -- of the deal, the opponent, the engine and the grading budget
    chance_before REAL NOT NULL,   -- of winning the match
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);
CREATE TABLE settings (
    profile TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,        -- JSON
    PRIMARY KEY (profile, key)
);
CREATE INDEX mistakes_by_due ON mistakes (profile, due);
CREATE INDEX results_by_level ON matches (profile, imported, status, level, marks, winner);
CREATE INDEX mistakes_by_match ON mistakes (match_id);
CREATE INDEX answers_by_day ON answers (profile, day, passed);
CREATE INDEX matches_by_profile ON matches (profile, place, started, id, status);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',2);
INSERT INTO "sqlite_sequence" VALUES('mistakes',1);
COMMIT;
