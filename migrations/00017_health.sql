-- +goose Up
ALTER TABLE workers ADD COLUMN disk_is_low boolean NOT NULL DEFAULT false;

-- One row, once a backup has been made or tried.
CREATE TABLE last_backup (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    made_at  timestamptz,
    -- Why the latest scheduled backup failed, or empty.
    failure  text NOT NULL DEFAULT ''
);
-- Finds the oldest submission that is in no backup.
CREATE INDEX submissions_by_age ON submissions (accepted_at);
