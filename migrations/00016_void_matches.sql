-- +goose Up
-- A refresh remembers a large run's older matches, and asks only which of them have been voided.
CREATE INDEX void_matches ON matches (run_id, id) WHERE status = 'void';
