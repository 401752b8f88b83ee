-- A deal with unseen cards, or with a result that its cards do not give by best play, is kept as its lines
-- of a record. Its `deck` and `moves` are then empty.
ALTER TABLE deals ADD COLUMN record TEXT;

-- Whether an imported match is the person's own, and so counts towards their progress and drills.
ALTER TABLE matches ADD COLUMN own INTEGER NOT NULL DEFAULT 0;

-- Where a mistake was made, so that it goes with its deal. Null for those queued before this version.
ALTER TABLE mistakes ADD COLUMN match_id INTEGER REFERENCES matches (id) ON DELETE CASCADE;
ALTER TABLE mistakes ADD COLUMN deal INTEGER;
CREATE INDEX mistakes_by_match ON mistakes (match_id);
