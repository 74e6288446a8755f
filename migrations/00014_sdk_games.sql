-- +goose Up

-- A game of CodinGame's SDK waits, as 'asking', until an admin has seen its offer (its licences and levels)
-- and answered with choices. Nothing is downloaded for it or run before that.
ALTER TABLE game_versions
    ADD COLUMN offer   jsonb,
    ADD COLUMN choices jsonb,
    DROP CONSTRAINT game_versions_status_check,
    ADD CONSTRAINT game_versions_status_check CHECK (status IN ('queued', 'checking', 'asking', 'ready', 'failed')),
    ADD CONSTRAINT asking_needs_an_offer CHECK (status <> 'asking' OR offer IS NOT NULL AND folder IS NOT NULL);
