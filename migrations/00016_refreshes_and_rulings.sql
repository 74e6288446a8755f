-- +goose Up
-- A refresh remembers a large run's older matches, and asks only which of them have been voided.
CREATE INDEX void_matches ON matches (run_id, id) WHERE status = 'void';

-- What the ruling that made a revision was about.
ALTER TABLE runs ADD COLUMN ruled_bot_id bigint NOT NULL DEFAULT 0, ADD COLUMN ruled_match_id bigint NOT NULL DEFAULT 0;

-- The owners who had a bot in every deal of the streak of failures.
ALTER TABLE game_versions ADD COLUMN streak_owners bigint[] NOT NULL DEFAULT '{}';
