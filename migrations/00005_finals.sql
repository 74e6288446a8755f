-- +goose Up

-- A sealed run's table never changes. What comes later goes to a run that has it as its base.
ALTER TABLE runs
    ADD COLUMN base_id bigint REFERENCES runs,
    ADD COLUMN sealed_at timestamptz,
    ADD COLUMN final boolean NOT NULL DEFAULT false,
    ADD COLUMN revision integer NOT NULL DEFAULT 0,
    ADD COLUMN reason jsonb NOT NULL DEFAULT '{}',
    ADD CHECK (state IN ('rerun', 'current', 'past', 'dropped')),
    ADD CHECK (format IN ('ladder', 'round_robin', 'finals')),
    ADD CONSTRAINT runs_revision_of_a_final CHECK (revision = 0 OR final AND base_id IS NOT NULL);

-- A rerun that was published after its contest's deadline is a final, as it stands now.
UPDATE runs r SET final = true FROM reruns, contests c
WHERE reruns.id = r.rerun_id AND c.id = r.contest_id AND reruns.status = 'published' AND reruns.closed_at > c.deadline;
-- Pages give this time as that of publishing. A match that was played or voided later moves it on, because a sealed
-- table still counts the matches that were voided after its time.
UPDATE runs r SET sealed_at = CASE WHEN rerun_id IS NULL THEN now() ELSE greatest(
    (SELECT closed_at FROM reruns WHERE id = r.rerun_id),
    (SELECT max(greatest(finished_at, voided_at)) FROM matches WHERE run_id = r.id)) END
WHERE final OR state = 'past' OR state = 'current' AND rerun_id IS NOT NULL
    AND NOT EXISTS (SELECT FROM matches WHERE run_id = r.id AND (kind = 'ladder' OR status IN ('pending', 'parked')) AND status <> 'cancelled');
UPDATE matches SET status = 'cancelled' WHERE status IN ('pending', 'parked') AND run_id IN (SELECT id FROM runs WHERE final);

ALTER TABLE entries RENAME COLUMN looks TO promotion_checks;
ALTER TABLE entries RENAME COLUMN frozen TO entrant;
ALTER TABLE entries
    -- Its bot was disqualified when the table was made, so its matches are not in it.
    ADD COLUMN excluded boolean NOT NULL DEFAULT false,
    -- A rerun's own build, which replaces the submission's only when the rerun is published.
    ADD COLUMN artifact_key text REFERENCES artifacts;
CREATE INDEX ON entries (run_id) WHERE excluded;
CREATE INDEX ON entries (artifact_key) WHERE artifact_key IS NOT NULL;
UPDATE entries e SET excluded = true FROM submissions s JOIN bots b ON b.id = s.bot_id
WHERE s.id = e.submission_id AND b.disqualification <> '' AND e.games = 0;

ALTER TABLE reruns
    ADD CHECK (status IN ('waiting', 'building', 'playing', 'finished', 'published', 'discarded', 'cancelled', 'rolled_back')),
    ADD CONSTRAINT reruns_closed_have_a_time CHECK ((closed_at IS NULL) = (status IN ('waiting', 'building', 'playing', 'finished')));

-- The bots that a rerun left out, as of when its entrants were fixed.
CREATE TABLE rerun_omissions (
    rerun_id bigint NOT NULL REFERENCES reruns,
    bot_id   bigint NOT NULL REFERENCES bots,
    division text NOT NULL,
    cause    text NOT NULL,
    PRIMARY KEY (rerun_id, bot_id)
);
