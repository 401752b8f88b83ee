-- A store of version 5, as SQLite dumps it.
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE answers (
    profile TEXT NOT NULL,
    day TEXT NOT NULL,             -- local, as 2026-12-25
    kind TEXT NOT NULL,            -- its theme
    passed INTEGER NOT NULL
, at REAL, utc_offset INTEGER);
INSERT INTO "answers" VALUES('local','2027-01-02','knock',1,1.7988828852330319882e+09,0);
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
INSERT INTO "deals" VALUES(3,0,0,0,0,'As Jc Ah 3s Kd 9c Jh 8c 5h 3d Td Qs 4c Kc 8s 4d Qd Tc 9s Ac 6s 8d 2d 4s Ts 2c 7h 6d 5d Ad 4h 5c 3c Jd 9d Qh Th 5s 7c Kh 9h Js 6h 6c 7d 7s Qc 2s 8h 3h Ks 2h','pass,pass,draw,discard Kd,draw,discard Tc,take,discard Jh,draw,discard Qd,draw,discard Ts,take,discard 8s,take,knock 5h',NULL);
INSERT INTO "deals" VALUES(4,0,1,0,0,'As Jc Ah 3s Kd 9c Jh 8c 5h 3d Td Qs 4c Kc 8s 4d Qd Tc 9s Ac 6s 8d 2d 4s Ts 2c 7h 6d 5d Ad 4h 5c 3c Jd 9d Qh Th 5s 7c Kh 9h Js 6h 6c 7d 7s Qc 2s 8h 3h Ks 2h','pass,pass,draw,discard Kd,draw,discard Tc,take,discard Jh,draw,discard Qd,draw,discard Ts,take,discard 8s,take,knock 5h',NULL);
INSERT INTO "deals" VALUES(2,0,0,0,0,'As Jc Ah 3s Kd 9c Jh 8c 5h 3d Td Qs 4c Kc 8s 4d Qd Tc 9s Ac 6s 8d 2d 4s Ts 2c 7h 6d 5d Ad 4h 5c 3c Jd 9d Qh Th 5s 7c Kh 9h Js 6h 6c 7d 7s Qc 2s 8h 3h Ks 2h','pass,pass,draw,discard Kd,draw,discard Tc,take,discard Jh,draw,discard Qd,draw,discard Ts,take,discard 8s,take,knock 5h',NULL);
INSERT INTO "deals" VALUES(2,1,1,0,44,'Ad Th 2h 4s Jh 7c 6s 8h Tc Qc Jd 9c 9d Qd 6h Ts Jc Js 8c 5c 8d 3s 4h 4d Ac 4c 2c 9h 3c Ah Qs Kd 9s As 7s 8s 6d 3d 2s 6c Kc 3h Kh 5d Qh Td 5s 7h 2d Ks 5h 7d','',NULL);
INSERT INTO "deals" VALUES(5,0,0,0,0,'9d Jd Qd 4s 7h As Jc 7d 6s 2s 6h Ts 9s 2c 8c 9c 4h 6c 5c 5d 8h 3c 3d 4d Qc 8d Qh 9h Ah 2h Kc 3h Ac 7s 3s Tc 7c Kd 4c 6d 2d Th Jh 5s Qs 5h 8s Ks Td Kh Ad Js','',NULL);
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
INSERT INTO "decisions" VALUES(3,0,1,1,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "pass", "match_win": 0.4828289613031284, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(3,0,4,1,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "draw", "match_win": 0.5056165721894599, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(3,0,5,1,'discard',0.95195463055041,2.80068253562906877007e+00,4.67725975950957460758e-03,0.0,'[{"move": "discard Kc", "match_win": 0.47702138249492587, "least_gap": 1.0}, {"move": "discard Tc"}]',0);
INSERT INTO "decisions" VALUES(3,0,8,2,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "draw", "match_win": 0.47999570942409886, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(3,0,9,2,'discard',3.20537104924655347204e+00,1.79897694310181543997e+00,4.67725975950957460758e-03,0.0,'[{"move": "discard Kc", "match_win": 0.4591698473243532, "least_gap": 1.0}, {"move": "discard Qd"}]',0);
INSERT INTO "decisions" VALUES(3,0,12,3,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "take", "match_win": 0.5211691821176492, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(3,0,13,3,'discard',1.91872968238628054393e+01,9.54591451694558390528e-01,4.67725975950957460758e-03,1.91872968238628054393e+01,'[{"move": "discard Qs", "match_win": 0.5115406203192291, "least_gap": 1.0}, {"move": "discard 8s"}]',0);
INSERT INTO "decisions" VALUES(4,0,0,1,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "pass", "match_win": 0.48985831184136597, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(4,0,3,1,'discard',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "discard Kd", "match_win": 0.5280860397840275, "least_gap": 1.0, "beat": ["discard Jh", 3.2348768304434143]}]',0);
INSERT INTO "decisions" VALUES(4,0,6,2,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "take", "match_win": 0.5877944351040976, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(4,0,7,2,'discard',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "discard Jh", "match_win": 0.564326344288269, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(4,0,10,3,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "draw", "match_win": 0.5650851849768989, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(4,0,11,3,'discard',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "discard Ts", "match_win": 0.5101051080202585, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(4,0,14,4,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "take", "match_win": 0.6009494848593862, "least_gap": 1.0}]',0);
INSERT INTO "decisions" VALUES(4,0,15,4,'knock',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "knock 5h", "match_win": 0.5826284279277871, "least_gap": 1.0}]',0);
CREATE TABLE first_answers (
    pupil INTEGER NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    item INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,     -- of the item as it was asked
    move TEXT NOT NULL,
    passed INTEGER NOT NULL,
    PRIMARY KEY (pupil, item, fingerprint)
);
INSERT INTO "first_answers" VALUES(1,3,'5db898f01516f397','take',1);
CREATE TABLE homework (
    workbook INTEGER PRIMARY KEY,
    is_open INTEGER NOT NULL       -- at most one is
);
INSERT INTO "homework" VALUES(1,1);
CREATE TABLE invitations (
    code TEXT PRIMARY KEY,         -- random; it stands in the link
    host TEXT NOT NULL,
    browser TEXT NOT NULL,         -- the host's, where the app is not shared and all have one profile
    variant TEXT NOT NULL,
    guest TEXT,                    -- null until somebody opens the link
    dealt INTEGER NOT NULL         -- whether the match that it is for has been begun
);
INSERT INTO "invitations" VALUES('4619ed0f268c','local','','standard','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',1);
INSERT INTO "invitations" VALUES('752c461452a2','local','','standard, gin 20, undercut 10, box 20, game bonus 100',NULL,0);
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
, my_total INTEGER, their_total INTEGER, own INTEGER NOT NULL DEFAULT 0, helped TEXT NOT NULL DEFAULT '', place INTEGER NOT NULL DEFAULT 0, rival INTEGER REFERENCES rivals (id), imitation TEXT);
INSERT INTO "matches" VALUES(2,'table 1',6236869863745112233,'playing',0,'standard','strong','14','','{"reader": 1, "asker": 1, "rules": "oklahoma"}',1.79888288156346678732e+09,1.79888288495245671268e+09,0,44,NULL,1,NULL,NULL,0,'',2,NULL,NULL);
INSERT INTO "matches" VALUES(3,'local',868940893595829289,'abandoned',1,'standard','strong','0','','{"players": ["you", "\u8001\u738b"], "table": 2}',1.79888288215738558761e+09,1.79888288215738558761e+09,0,44,NULL,1,NULL,NULL,1,'',3,1,NULL);
INSERT INTO "matches" VALUES(4,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',7144205673967764124,'abandoned',1,'standard','strong','0','','{"players": ["you", "\u5c0f\u674e"], "table": 2}',1.79888288215799331667e+09,1.79888288215799331667e+09,44,0,NULL,1,NULL,NULL,1,'',4,2,NULL);
INSERT INTO "matches" VALUES(5,'local',8811418546577515793,'playing',0,'standard','strong','5249979066121302517','','{}',1.79888288497666192053e+09,1.79888288507849526407e+09,0,0,NULL,0,NULL,NULL,0,'',5,NULL,'{"habit": 0.03, "early": 1.0, "late": 0.88, "skill": 0.34, "hope": 0.28, "greed": 0.01, "slips": 0.01, "holds": 0.04, "whim": 0.0, "deals": 1, "rival": 1, "name": "\u8001\u738b"}');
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
INSERT INTO "mistakes" VALUES(1,'local','手牌：4♠ 8♠ 9♠ 10♠ Q♠ A♣ 4♣ K♣ 2♦ 4♦ 10♦
弃牌堆：6♠ K♦ J♥ Q♦
对手确定有：10♣
刚拿：10♠
牌库：27
首张明牌：6♠
庄家：我
经过：对手 不要，我 不要，对手 摸 弃 K♦，我 摸 弃 10♣
    对手 拿 10♣ 弃 J♥，我 摸 弃 Q♦，对手 摸 弃 10♠，我 拿 10♠
','strong','discard',1.91872968238628054393e+01,0,0,1.79888288353233027462e+09,3,0);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY,
    workbook INTEGER NOT NULL REFERENCES homework (workbook) ON DELETE CASCADE,
    profile TEXT NOT NULL,
    name TEXT NOT NULL,            -- as it was given then; shown only if the profile now has none
    UNIQUE (workbook, profile)
);
INSERT INTO "pupils" VALUES(1,1,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','老王');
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
INSERT INTO "puzzles" VALUES('local','2027-01-02',0,'hand: 3♠ 6♠ A♥ 2♥ 6♥ A♣ 2♣ 3♣ 2♦ 3♦ 6♦
pile: Q♣ 6♣ Q♠ K♠ K♦ K♥ J♠ 9♠ 10♠ 5♣ 8♠ J♣ 10♣ 8♥ 4♦ 5♠ J♥ 5♥ 4♥ 7♠ 8♣ Q♦ 4♣ Q♥ 9♣ K♣ 9♥ 4♠
opponent has: 7♦ 10♦
stock: 3
upcard: K♠
score: 1-47
dealer: opponent
moves: me take K♠ discard Q♣, opponent draw discard 6♣, me draw discard 10♦, opponent take 10♦ discard Q♠
    me draw discard K♠, opponent draw discard K♦, me draw discard K♥, opponent draw discard J♠
    me draw discard 9♠, opponent draw discard 10♠, me draw discard 5♣, opponent draw discard 8♠
    me draw discard J♣, opponent draw discard 10♣, me draw discard 7♦, opponent take 7♦ discard 8♥
    me draw discard 4♦, opponent draw discard 5♠, me draw discard J♥, opponent draw discard 5♥
    me draw discard 4♥, opponent draw discard 7♠, me draw discard 8♣, opponent draw discard Q♦
    me draw discard 4♣, opponent draw discard Q♥, me draw discard 9♣, opponent draw discard K♣
    me draw discard 9♥, opponent draw discard 4♠, me draw
','knock',990,1,1.03884902526672021853e+03,1);
INSERT INTO "puzzles" VALUES('local','2027-01-02',1,'hand: 3♠ 7♠ 9♠ 4♥ 7♥ 10♥ 4♣ 7♣ 10♣ 7♦ 10♦
pile: K♥ K♣ A♦ A♥ 6♣ 3♥ 6♦ A♣ A♠ K♦ 6♠ 6♥ Q♦ Q♣ K♠ 3♣ J♣ J♦
just took: 10♥
stock: 13
upcard: 7♣
score: 57-7
dealer: me
moves: opponent pass, me take 7♣ discard K♥, opponent draw discard K♣, me draw discard A♦
    opponent draw discard A♥, me draw discard 6♣, opponent draw discard 3♥, me draw discard 6♦
    opponent draw discard A♣, me draw discard A♠, opponent draw discard K♦, me draw discard 6♠
    opponent draw discard 6♥, me draw discard Q♦, opponent draw discard 3♣, me take 3♣ discard Q♣
    opponent draw discard K♠, me draw discard 3♣, opponent draw discard J♣, me draw discard J♦
    opponent draw discard 10♥, me take 10♥
','discard',1000,NULL,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2027-01-02',2,'hand: 3♠ 7♠ 10♠ 10♥ 4♣ J♣ Q♣ K♣ 2♦ 10♦
pile: K♦ J♠ 8♣ J♥ A♣
opponent has: 7♦
stock: 27
upcard: 10♥
dealer: me
moves: opponent pass, me take 10♥ discard K♦, opponent draw discard J♠, me draw discard 8♣
    opponent draw discard J♥, me draw discard 7♦, opponent take 7♦ discard A♣
','draw',1000,NULL,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2027-01-02',3,'hand: A♠ 2♠ 3♠ 6♠ A♥ 6♥ 7♥ 3♣ 4♣ 5♣ A♦
pile: J♥ 8♣ 9♦ 9♥ J♦ 3♥
opponent has: 7♣ 10♥
just took: A♠
stock: 25
upcard: J♥
score: 20-26
dealer: opponent
moves: me pass, opponent pass, me draw discard 10♥, opponent take 10♥ discard 8♣
    me draw discard 9♦, opponent draw discard 9♥, me draw discard J♦, opponent draw discard 3♥
    me draw discard 7♣, opponent take 7♣ discard A♠, me take A♠
','safety',1000,NULL,NULL,NULL);
INSERT INTO "puzzles" VALUES('local','2027-01-02',4,'hand: 4♠ 5♠ 6♠ 8♠ 10♠ Q♠ 8♥ 7♣ 10♦ Q♦ K♦
pile: 5♦ 7♦ 2♠ 2♥ 4♣ 5♥ 6♣ 5♣ K♥ 6♥
stock: 21
upcard: 6♣
dealer: me
moves: opponent pass, me take 6♣ discard 5♦, opponent draw discard 7♦, me draw discard 2♠
    opponent draw discard 2♥, me draw discard 4♣, opponent draw discard 5♥, me draw discard 6♣
    opponent draw discard 5♣, me draw discard K♥, opponent draw discard 6♥, me draw
','discard',1000,NULL,NULL,NULL);
CREATE TABLE reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,     -- of the deal, the opponent, the engine and the grading budget
    chance_before REAL NOT NULL,   -- of winning the match
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);
INSERT INTO "reviews" VALUES(3,0,'2-8d92928b2d45-96:8bc87594103dd116',4.95020060593362731804e-01,2.91078157813851212676e-01);
INSERT INTO "reviews" VALUES(4,0,'2-8d92928b2d45-96:f1fc3bb265e656fc',5.04979939406637323706e-01,7.0892184218614862079e-01);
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
INSERT INTO "rival_decisions" VALUES(3,0,0,1,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "pass", "match_win": 0.48985831184136597, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(3,0,3,1,'discard',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "discard Kd", "match_win": 0.5280860397840275, "least_gap": 1.0, "beat": ["discard Jh", 3.2348768304434143]}]',0);
INSERT INTO "rival_decisions" VALUES(3,0,6,2,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "take", "match_win": 0.5877944351040976, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(3,0,7,2,'discard',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "discard Jh", "match_win": 0.564326344288269, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(3,0,10,3,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "draw", "match_win": 0.5650851849768989, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(3,0,11,3,'discard',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "discard Ts", "match_win": 0.5101051080202585, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(3,0,14,4,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "take", "match_win": 0.6009494848593862, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(3,0,15,4,'knock',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "knock 5h", "match_win": 0.5826284279277871, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(4,0,1,1,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "pass", "match_win": 0.4828289613031284, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(4,0,4,1,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "draw", "match_win": 0.5056165721894599, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(4,0,5,1,'discard',0.95195463055041,2.80068253562906877007e+00,4.67725975950957460758e-03,0.0,'[{"move": "discard Kc", "match_win": 0.47702138249492587, "least_gap": 1.0}, {"move": "discard Tc"}]',0);
INSERT INTO "rival_decisions" VALUES(4,0,8,2,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "draw", "match_win": 0.47999570942409886, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(4,0,9,2,'discard',3.20537104924655347204e+00,1.79897694310181543997e+00,4.67725975950957460758e-03,0.0,'[{"move": "discard Kc", "match_win": 0.4591698473243532, "least_gap": 1.0}, {"move": "discard Qd"}]',0);
INSERT INTO "rival_decisions" VALUES(4,0,12,3,'draw',0.0,0.0,4.67725975950957460758e-03,0.0,'[{"move": "take", "match_win": 0.5211691821176492, "least_gap": 1.0}]',0);
INSERT INTO "rival_decisions" VALUES(4,0,13,3,'discard',1.91872968238628054393e+01,9.54591451694558390528e-01,4.67725975950957460758e-03,1.91872968238628054393e+01,'[{"move": "discard Qs", "match_win": 0.5115406203192291, "least_gap": 1.0}, {"move": "discard 8s"}]',0);
CREATE TABLE rival_profiles (
    profile TEXT NOT NULL,
    other TEXT NOT NULL,
    rival INTEGER NOT NULL REFERENCES rivals (id) ON DELETE CASCADE,
    PRIMARY KEY (profile, other)
);
INSERT INTO "rival_profiles" VALUES('local','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',1);
INSERT INTO "rival_profiles" VALUES('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','local',2);
CREATE TABLE rival_reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,     -- as it would be in his own copy of the match, where he is seat 0
    chance_before REAL NOT NULL,
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);
INSERT INTO "rival_reviews" VALUES(3,0,'2-8d92928b2d45-96:f1fc3bb265e656fc',5.04979939406637323706e-01,7.0892184218614862079e-01);
INSERT INTO "rival_reviews" VALUES(4,0,'2-8d92928b2d45-96:8bc87594103dd116',4.95020060593362731804e-01,2.91078157813851212676e-01);
CREATE TABLE rivals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    name TEXT NOT NULL,            -- empty for another profile that has given none
    follows INTEGER NOT NULL       -- whether the name is the one that he gives his own profile
);
INSERT INTO "rivals" VALUES(1,'local','老王',1);
INSERT INTO "rivals" VALUES(2,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','小李',1);
CREATE TABLE settings (
    profile TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,        -- JSON
    PRIMARY KEY (profile, key)
);
INSERT INTO "settings" VALUES('local','name','"\u5c0f\u674e"');
INSERT INTO "settings" VALUES('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','name','"\u8001\u738b"');
INSERT INTO "settings" VALUES('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','table','1');
INSERT INTO "settings" VALUES('local','table','1');
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    host TEXT NOT NULL,            -- the profile in seat 0
    guest TEXT NOT NULL,
    UNIQUE (host, guest)
);
INSERT INTO "tables" VALUES(1,'local','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb');
CREATE TABLE tallies (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    version INTEGER NOT NULL,      -- of the habits' tests; a tally of another version is made again
    tally TEXT NOT NULL,           -- JSON
    PRIMARY KEY (match_id, deal, seat)
);
INSERT INTO "tallies" VALUES(3,0,0,2,'[7,{"idle_take":1,"idle_take_pair":1,"high_cards":2,"feeding":2,"middle_cards":2,"missed_take":1},[[5,1,{"broken_combination":9,"middle_cards":5},"discard Tc","discard Kc","discard",0.95195463055041,2.8006825356290688,1.0],[9,2,{"broken_combination":5},"discard Qd","discard Kc","discard",3.2053710492465535,1.7989769431018154,1.0],[13,3,{"high_cards":3,"broken_meld":1},"discard 8s","discard Qs","discard",19.187296823862805,0.9545914516945584,1.0]]]');
INSERT INTO "tallies" VALUES(3,0,1,2,'[8,{"broken_combination":3,"high_cards":3,"middle_cards":3,"missed_take":2,"broken_meld":2,"missed_knock":1},[]]');
INSERT INTO "tallies" VALUES(4,0,0,2,'[8,{"broken_combination":3,"high_cards":3,"middle_cards":3,"missed_take":2,"broken_meld":2,"missed_knock":1},[]]');
INSERT INTO "tallies" VALUES(4,0,1,2,'[7,{"idle_take":1,"idle_take_pair":1,"high_cards":2,"feeding":2,"middle_cards":2,"missed_take":1},[[5,1,{"broken_combination":9,"middle_cards":5},"discard Tc","discard Kc","discard",0.95195463055041,2.8006825356290688,1.0],[9,2,{"broken_combination":5},"discard Qd","discard Kc","discard",3.2053710492465535,1.7989769431018154,1.0],[13,3,{"high_cards":3,"broken_meld":1},"discard 8s","discard Qs","discard",19.187296823862805,0.9545914516945584,1.0]]]');
CREATE TABLE workbook_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workbook INTEGER NOT NULL REFERENCES workbooks (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,        -- the order within the workbook, with gaps
    position TEXT NOT NULL,        -- as `format_position` writes it
    title TEXT NOT NULL,
    question TEXT NOT NULL,
    note TEXT NOT NULL,
    answer TEXT                    -- a move; null where the judge decides
);
INSERT INTO "workbook_items" VALUES(1,1,0,'hand: A♠ 4♠ K♠ 5♥ 6♥ 7♥ Q♥ 2♣ K♣ 2♦ K♦
pile: J♣ 10♦
stock: 29
','开局 9 点','才刚开局，敲不敲？','他手里多半还压着大牌。
先数一数自己有几张散牌。',NULL);
INSERT INTO "workbook_items" VALUES(2,1,1,'hand: 2♠ 3♠ 4♠ J♠ 5♥ 6♥ 7♥ 8♣ J♣ J♦ Q♦
opponent has: 4♣ 7♦
stock: 16
score: 40-72
','后半副 8 点','','',NULL);
INSERT INTO "workbook_items" VALUES(3,1,2,'hand: 2♠ 9♠ 9♥ J♥ Q♥ 4♣ 5♣ A♦ 9♦ K♦
pile: 10♠ 6♣
stock: 30
rules: standard, gin 20, undercut 10, box 20, game bonus 100
','Take the six?','','<b>Count the outs first</b> & then the deadwood.','take');
CREATE TABLE workbooks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    profile TEXT NOT NULL,
    title TEXT NOT NULL,
    collects INTEGER NOT NULL      -- whether 收藏 adds to it; at most one of a profile's does
);
INSERT INTO "workbooks" VALUES(1,'local','第三周：早敲还是等 Gin',1);
CREATE INDEX mistakes_by_due ON mistakes (profile, due);
CREATE INDEX results_by_level ON matches (profile, imported, status, level, marks, winner);
CREATE INDEX mistakes_by_match ON mistakes (match_id);
CREATE INDEX answers_by_day ON answers (profile, day, passed);
CREATE INDEX matches_by_profile ON matches (profile, place, started, id, status);
CREATE INDEX tables_by_guest ON tables (guest);
CREATE INDEX reviews_by_fingerprint ON reviews (fingerprint);
CREATE INDEX rival_reviews_by_fingerprint ON rival_reviews (fingerprint);
CREATE INDEX rivals_by_profile ON rivals (profile);
CREATE INDEX matches_by_rival ON matches (profile, own, rival);
CREATE INDEX workbooks_by_profile ON workbooks (profile);
CREATE INDEX workbook_items_in_order ON workbook_items (workbook, place);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',1);
INSERT INTO "sqlite_sequence" VALUES('rivals',2);
INSERT INTO "sqlite_sequence" VALUES('matches',5);
INSERT INTO "sqlite_sequence" VALUES('mistakes',1);
INSERT INTO "sqlite_sequence" VALUES('workbooks',1);
INSERT INTO "sqlite_sequence" VALUES('workbook_items',3);
COMMIT;
