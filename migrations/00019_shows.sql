-- +goose Up

ALTER TABLE runs DROP CONSTRAINT runs_format_check, ADD CHECK (format IN ('ladder', 'round_robin', 'finals', 'knockout'));

CREATE TABLE knockouts (
    run_id  bigint PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    -- The entrants in the order of their seeds, each a list of one submission for each role.
    lineup  jsonb NOT NULL,
    -- Derived from the run's matches until it is published.
    bracket jsonb NOT NULL
);

-- From this time on, a contest's ladders keep their results to themselves.
CREATE TABLE freezes (
    contest_id bigint PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    at         timestamptz NOT NULL
);

CREATE TABLE shows (
    contest_id  bigint PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    rerun_id    bigint NOT NULL UNIQUE REFERENCES reruns ON DELETE CASCADE,
    top         integer NOT NULL CHECK (top >= 2),
    -- A digest of the results as they were at the start. Steps mean nothing under other results.
    results     text NOT NULL,
    step        integer NOT NULL CHECK (step >= 0),
    -- The game that this step plays, or 0, and where the presenter's replay of it stood at playback_at.
    match_id    bigint NOT NULL,
    playback    jsonb NOT NULL,
    playback_at timestamptz NOT NULL
);
