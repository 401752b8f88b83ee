-- From this version `matches.variant` is a rules line, such as "standard, gin 20, undercut 10", and
-- `mistakes.position` may have one. Version 1's "standard" and "oklahoma" are such lines already.

-- The final tally, with any box and game bonuses; null until the match is over.
ALTER TABLE matches ADD COLUMN my_total INTEGER;
ALTER TABLE matches ADD COLUMN their_total INTEGER;
UPDATE matches SET my_total = my_score, their_total = their_score WHERE winner IS NOT NULL;
