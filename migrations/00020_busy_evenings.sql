-- +goose Up

ALTER TABLE submissions
    -- Its build has no job yet, because another of its owner's goes first.
    ADD build_held   boolean NOT NULL DEFAULT false,
    ADD build_millis integer NOT NULL DEFAULT 0;

-- The frames of a try-out that is being played, in batches. They are deleted when it ends.
CREATE TABLE live_frames (
    match_id    bigint NOT NULL REFERENCES matches ON DELETE CASCADE,
    -- A match that starts again has a higher take, and only the highest is shown.
    take        bigint NOT NULL,
    first_frame integer NOT NULL CHECK (first_frame >= 0),
    frames      json NOT NULL,
    PRIMARY KEY (match_id, take, first_frame)
);
