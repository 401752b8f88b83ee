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
INSERT INTO "deals" VALUES(1,0,0,0,0,'5d 6d 7d 8c 8d 8h Qs Ks 4s 2h 9s Ts Js 4c 4d 4h Ac 2c 3c Kd 8s Ad Ah As 2d 2s 3d 3h 3s 5c 5h 5s 6c 6h 6s 7c 7h 7s 9c 9d 9h Tc Td Th Jc Jd Jh Qc Qd Qh Kc Kh','pass,take,discard 4d,take,discard Qs,take,knock Kd');
INSERT INTO "deals" VALUES(1,1,1,2,0,'Js 6h 9h Qs 9s 3h 2h Qh 6d 6s Kd 2s Kc 6c 3s 4h 7s Qd 8d 5s 4c Kh Ac 3d Ks 7d 2d Jd 9d Ad Th 5h 3c Tc 2c Ah Jh 8h 5d Ts Jc 7h Qc 4d 5c As 9c Td 7c 8s 8c 4s','pass,pass,draw,discard Qh,draw,discard Kc,draw,discard Kh,draw,discard Qd,draw,discard Js,draw,discard Kd,draw,discard Jd,draw,discard Ks,draw,discard Qs,draw,discard Th,draw,discard 9h,draw,discard 9d,draw,discard Tc,draw,discard 8d,take,discard 9s,draw,discard 7s,draw,discard Jh,draw,discard 8h,draw,discard 6h,draw,discard Ts,draw,discard Jc,draw,discard 7h,draw,discard Qc,draw,discard 6c,take,discard 6s,draw,discard 5c,take,knock 6c');
INSERT INTO "deals" VALUES(1,2,0,9,0,'5c Jh Ac 6h 6d 3c 7s 4d Jd 9h 5h Td 6c 8h 8c Tc Th Kc 8d Ks 4h 9s 6s 2h As Qd 8s Js 2c 4s Qs 3d Ah Jc 2s Qc 7c 9d Ts 3s 7d Ad Kh Qh 3h 5d 7h 9c 2d Kd 5s 4c','pass,pass,draw,discard Jd,draw,discard Kc,draw,discard Jh,draw,discard Ks,draw,discard Qd,draw,discard 6c,take,discard 9h,take,discard 6s,take,discard 9s,draw,discard Js,draw,discard 7s,draw,knock 9h');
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
INSERT INTO "decisions" VALUES(1,0,1,1,'draw',0.0,0.0,1.42000710680969133986e-02,0.0,'[{"move": "take", "match_win": 1.0}]');
INSERT INTO "decisions" VALUES(1,0,2,1,'knock',43.291015625,8.20764732816913422652e-01,1.42000710680969133986e-02,43.291015625,'[{"move": "knock Kd", "match_win": 1.0}, {"move": "discard 4d"}]');
INSERT INTO "decisions" VALUES(1,0,5,2,'draw',0.0,0.0,1.42000710680969133986e-02,0.0,'[{"move": "take", "match_win": 0.9846006775823766}]');
INSERT INTO "decisions" VALUES(1,0,6,2,'knock',0.0,0.0,1.42000710680969133986e-02,0.0,'[{"move": "knock Kd", "match_win": 0.9944264019543243}]');
INSERT INTO "decisions" VALUES(1,1,0,1,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "pass", "match_win": 0.71671305464701}]');
INSERT INTO "decisions" VALUES(1,1,3,1,'discard',8.79695919418591265603e-01,6.01802524387580195508e-01,1.41990717874297470157e-02,0.0,'[{"move": "discard Kh", "match_win": 0.6748141467984057}, {"move": "discard Qh"}]');
INSERT INTO "decisions" VALUES(1,1,6,2,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.7091147205824695}]');
INSERT INTO "decisions" VALUES(1,1,7,2,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard Kh", "match_win": 0.7166045695463505}]');
INSERT INTO "decisions" VALUES(1,1,10,3,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.7422961725758164}]');
INSERT INTO "decisions" VALUES(1,1,11,3,'discard',2.35738791147436232975e+00,5.10594828377310849809e-01,1.41990717874297470157e-02,2.35738791147436232975e+00,'[{"move": "discard Qs", "match_win": 0.6650112365226364}, {"move": "discard Js"}]');
INSERT INTO "decisions" VALUES(1,1,14,4,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.6477660327780448}]');
INSERT INTO "decisions" VALUES(1,1,15,4,'discard',0.0,3.16966438720973464615e-01,1.41990717874297470157e-02,0.0,'[{"move": "discard Qs", "match_win": 0.633695635931546}, {"move": "discard Jd"}]');
INSERT INTO "decisions" VALUES(1,1,18,5,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.7054675134780727}]');
INSERT INTO "decisions" VALUES(1,1,19,5,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard Qs", "match_win": 0.6989912741233999}]');
INSERT INTO "decisions" VALUES(1,1,22,6,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.718080104100863}]');
INSERT INTO "decisions" VALUES(1,1,23,6,'discard',4.38641165684752465381e+00,7.36651734762329701844e-01,1.41990717874297470157e-02,4.38641165684752465381e+00,'[{"move": "discard 5h", "match_win": 0.6365999627861174}, {"move": "discard 9h"}]');
INSERT INTO "decisions" VALUES(1,1,26,7,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.5891343032112353}]');
INSERT INTO "decisions" VALUES(1,1,27,7,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard Tc", "match_win": 0.5817106019847138}]');
INSERT INTO "decisions" VALUES(1,1,30,8,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "take", "match_win": 0.5880475066180237}]');
INSERT INTO "decisions" VALUES(1,1,31,8,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard 9s", "match_win": 0.561003420479158}]');
INSERT INTO "decisions" VALUES(1,1,34,9,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.5246604432435445}]');
INSERT INTO "decisions" VALUES(1,1,35,9,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard 6s", "match_win": 0.48924547270437857}, {"move": "discard Jh"}]');
INSERT INTO "decisions" VALUES(1,1,38,10,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.5640631662993365}]');
INSERT INTO "decisions" VALUES(1,1,39,10,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard 6h", "match_win": 0.5216431228727108}]');
INSERT INTO "decisions" VALUES(1,1,42,11,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.6187135575330254}]');
INSERT INTO "decisions" VALUES(1,1,43,11,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard Jc", "match_win": 0.5014726841793351}]');
INSERT INTO "decisions" VALUES(1,1,46,12,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.5864327960384307}]');
INSERT INTO "decisions" VALUES(1,1,47,12,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard Qc", "match_win": 0.4931916827045464}]');
INSERT INTO "decisions" VALUES(1,1,50,13,'draw',0.0,3.67752709512754238918e-01,1.41990717874297470157e-02,0.0,'[{"move": "draw", "match_win": 0.6463155357392936}, {"move": "take"}]');
INSERT INTO "decisions" VALUES(1,1,51,13,'discard',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard 7d", "match_win": 0.49645347996429373}, {"move": "discard 6s"}]');
INSERT INTO "decisions" VALUES(1,1,54,14,'draw',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "take", "match_win": 0.7121211885246226}]');
INSERT INTO "decisions" VALUES(1,1,55,14,'knock',0.0,0.0,1.41990717874297470157e-02,0.0,'[{"move": "discard 6c", "match_win": 0.7211152754960668}, {"move": "knock 6c"}]');
INSERT INTO "decisions" VALUES(1,2,1,1,'draw',2.86485082502746246646e+00,6.17287897176098221407e-01,1.45617807768114154026e-02,2.86485082502746246646e+00,'[{"move": "take", "match_win": 0.8133404204260315}, {"move": "pass"}]');
INSERT INTO "decisions" VALUES(1,2,4,1,'draw',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "draw", "match_win": 0.7051605050291015}]');
INSERT INTO "decisions" VALUES(1,2,5,1,'discard',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "discard Kc", "match_win": 0.7304328889473918}]');
INSERT INTO "decisions" VALUES(1,2,8,2,'draw',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "draw", "match_win": 0.7775623026141003}]');
INSERT INTO "decisions" VALUES(1,2,9,2,'discard',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "discard Ks", "match_win": 0.8051153470006008}]');
INSERT INTO "decisions" VALUES(1,2,12,3,'draw',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "draw", "match_win": 0.8173679034949113}]');
INSERT INTO "decisions" VALUES(1,2,13,3,'discard',0.0,3.80505908142672433225e-01,1.45617807768114154026e-02,0.0,'[{"move": "discard 5h", "match_win": 0.9088823877409427}, {"move": "discard 6c"}]');
INSERT INTO "decisions" VALUES(1,2,16,4,'draw',5.89199437208455911729e+00,8.30270588330087488948e-01,1.45617807768114154026e-02,5.89199437208455911729e+00,'[{"move": "draw", "match_win": 0.9423409584131106}, {"move": "take"}]');
INSERT INTO "decisions" VALUES(1,2,17,4,'safety',3.88973417621711359259e+00,6.54046580667923760366e-01,1.45617807768114154026e-02,3.88973417621711359259e+00,'[{"move": "discard 5h", "match_win": 0.8070914640183847}, {"move": "discard 6s"}]');
INSERT INTO "decisions" VALUES(1,2,20,5,'draw',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "draw", "match_win": 0.8623414633697413}]');
INSERT INTO "decisions" VALUES(1,2,21,5,'discard',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "discard Js", "match_win": 0.7885109203681022}]');
INSERT INTO "decisions" VALUES(1,2,24,6,'draw',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "draw", "match_win": 0.8975538539707404}]');
INSERT INTO "decisions" VALUES(1,2,25,6,'knock',0.0,0.0,1.45617807768114154026e-02,0.0,'[{"move": "knock 9h", "match_win": 0.98828125}]');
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
INSERT INTO "matches" VALUES(1,'local',2728278507061682802,'finished',0,'standard, target 10, gin 20, undercut 10, big gin 31, box 20, game bonus 100, dealer alternates','casual','1','','{}',1.79821482496590065959e+09,1.79821482496590065959e+09,10,0,0,3,170,0);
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
INSERT INTO "mistakes" VALUES(1,'local','手牌：8♠ 9♠ 10♠ J♠ 4♥ A♣ 2♣ 3♣ 4♣ 4♦ K♦
刚拿：8♠
牌库：31
规则：标准，目标分 10，Gin 20，反敲 10，大 Gin 31，每副奖励 20，整场奖励 100，轮流坐庄
首张明牌：8♠
庄家：我
经过：对手 不要，我 拿 8♠
','casual','knock',43.291015625,0,0,1.79821482624375057215e+09);
INSERT INTO "mistakes" VALUES(2,'local','手牌：6♠ 9♠ 2♥ 3♥ 5♥ 6♥ 9♥ A♦ 3♦ 6♦ 7♦
弃牌堆：4♣ Q♥ K♣ K♥ Q♦ J♠ K♦ J♦ K♠ Q♠ 10♥
牌库：20
规则：标准，目标分 10，Gin 20，反敲 10，大 Gin 31，每副奖励 20，整场奖励 100，轮流坐庄
首张明牌：4♣
比分：2-0
庄家：对手
经过：我 不要，对手 不要，我 摸 弃 Q♥，对手 摸 弃 K♣
    我 摸 弃 K♥，对手 摸 弃 Q♦，我 摸 弃 J♠，对手 摸 弃 K♦
    我 摸 弃 J♦，对手 摸 弃 K♠，我 摸 弃 Q♠，对手 摸 弃 10♥
    我 摸
','casual','discard',4.38641165684752465381e+00,0,0,1.79821484312301301954e+09);
INSERT INTO "mistakes" VALUES(3,'local','手牌：6♠ 9♠ J♠ Q♠ 2♥ 3♥ 6♥ 9♥ 3♦ 6♦ 7♦
弃牌堆：4♣ Q♥ K♣ K♥ Q♦
牌库：26
规则：标准，目标分 10，Gin 20，反敲 10，大 Gin 31，每副奖励 20，整场奖励 100，轮流坐庄
首张明牌：4♣
比分：2-0
庄家：对手
经过：我 不要，对手 不要，我 摸 弃 Q♥，对手 摸 弃 K♣
    我 摸 弃 K♥，对手 摸 弃 Q♦，我 摸
','casual','discard',2.35738791147436232975e+00,0,0,1.79821484312425541873e+09);
INSERT INTO "mistakes" VALUES(4,'local','手牌：A♠ 6♠ 8♠ 5♥ 8♥ 10♥ 8♣ 10♣ 8♦ 10♦
弃牌堆：4♥ J♦ K♣ J♥ K♠ Q♦ 9♥
对手确定有：6♣
牌库：25
规则：标准，目标分 10，Gin 20，反敲 10，大 Gin 31，每副奖励 20，整场奖励 100，轮流坐庄
首张明牌：4♥
比分：9-0
庄家：我
经过：对手 不要，我 不要，对手 摸 弃 J♦，我 摸 弃 K♣
    对手 摸 弃 J♥，我 摸 弃 K♠，对手 摸 弃 Q♦，我 摸 弃 6♣
    对手 拿 6♣ 弃 9♥
','casual','draw',5.89199437208455911729e+00,0,0,1.79821484712408757207e+09);
INSERT INTO "mistakes" VALUES(5,'local','手牌：A♠ 6♠ 8♠ 5♥ 8♥ 9♥ 10♥ 8♣ 10♣ 8♦ 10♦
弃牌堆：4♥ J♦ K♣ J♥ K♠ Q♦
对手确定有：6♣
刚拿：9♥
牌库：25
规则：标准，目标分 10，Gin 20，反敲 10，大 Gin 31，每副奖励 20，整场奖励 100，轮流坐庄
首张明牌：4♥
比分：9-0
庄家：我
经过：对手 不要，我 不要，对手 摸 弃 J♦，我 摸 弃 K♣
    对手 摸 弃 J♥，我 摸 弃 K♠，对手 摸 弃 Q♦，我 摸 弃 6♣
    对手 拿 6♣ 弃 9♥，我 拿 9♥
','casual','safety',3.88973417621711359259e+00,0,0,1.79821484712478709224e+09);
INSERT INTO "mistakes" VALUES(6,'local','手牌：K♠ 5♥ 8♥ 10♥ 6♣ 8♣ 10♣ K♣ 8♦ 10♦
弃牌堆：4♥
牌库：31
规则：标准，目标分 10，Gin 20，反敲 10，大 Gin 31，每副奖励 20，整场奖励 100，轮流坐庄
首张明牌：4♥
比分：9-0
庄家：我
经过：对手 不要
','casual','draw',2.86485082502746246646e+00,0,0,1.7982148471250069141e+09);
CREATE TABLE reviews (
    match_id INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    chance_before REAL NOT NULL,
    chance_after REAL NOT NULL,
    PRIMARY KEY (match_id, deal)
);
INSERT INTO "reviews" VALUES(1,0,'7c8f11fc6f9a:ea4c0008289c87d5',5.04868265910860536394e-01,5.37676091349415186115e-01);
INSERT INTO "reviews" VALUES(1,1,'7c8f11fc6f9a:caca748d4d8936cb',5.37676091349415186115e-01,5.26871182311875574377e-01);
INSERT INTO "reviews" VALUES(1,2,'7c8f11fc6f9a:e1de68485f306c63',5.26871182311875574377e-01,1.0);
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
INSERT INTO "sqlite_sequence" VALUES('mistakes',6);
COMMIT;
