-- +goose Up

-- The PostgreSQL role that workers log in as, once there is one. It gets its grants again after each migration and restore.
CREATE TABLE worker_role (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    name     text NOT NULL
);

-- Workers read a contest's settings, but not its invite code.
ALTER TABLE contests ADD COLUMN invite_only boolean NOT NULL GENERATED ALWAYS AS (invite_code <> '') STORED;

-- Locking a row takes the right to update one of its columns. Workers get it for these, which can hold nothing.
ALTER TABLE users ADD COLUMN row_lock boolean CHECK (row_lock IS NULL);
ALTER TABLE contests ADD COLUMN row_lock boolean CHECK (row_lock IS NULL);
ALTER TABLE runs ADD COLUMN row_lock boolean CHECK (row_lock IS NULL);
