-- +goose Up

-- Requests that have arrived and are not yet submissions. A rerun waits for those that came by its cut-off.
CREATE UNLOGGED TABLE arrivals (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    contest_id bigint NOT NULL REFERENCES contests,
    arrived_at timestamptz NOT NULL
);

UPDATE submissions SET status = 'repeated' WHERE same_as IS NOT NULL;
ALTER TABLE submissions
    -- Which files are the bot, as it was decided once. Null until then.
    ADD COLUMN selection jsonb,
    ADD COLUMN include text[], -- files that its author asked to have put back
    ADD COLUMN on_behalf boolean NOT NULL DEFAULT false, -- an admin sent it for its owner
    ADD CHECK (status IN ('queued', 'fetching', 'building', 'built', 'trial', 'playing', 'ranked', 'failed', 'repeated')),
    ADD CHECK (version >= 0),
    ADD CONSTRAINT submissions_drafts_end_built CHECK (CASE WHEN version = 0
        THEN status NOT IN ('trial', 'playing', 'ranked', 'repeated') ELSE status <> 'built' END),
    ADD CONSTRAINT submissions_repeat_another CHECK ((same_as IS NOT NULL) = (status = 'repeated'));
CREATE INDEX ON submissions (source_hash);
CREATE INDEX ON submissions (artifact_key);
ALTER TABLE submission_steps ADD CHECK (level IN ('info', 'warning', 'error'));

-- An activation is now recorded when a version is accepted, and counts once that version has passed its trial.
INSERT INTO activations (bot_id, submission_id, effective_at)
SELECT bot_id, id, accepted_at FROM submissions WHERE version > 0 AND status IN ('queued', 'fetching', 'building', 'trial') ORDER BY id;

-- Until a bot has entered a division, its division is the one that it was last sent to.
ALTER TABLE bots ADD COLUMN entered boolean NOT NULL DEFAULT false, ADD FOREIGN KEY (active_id) REFERENCES submissions;
UPDATE bots SET entered = true WHERE id IN (SELECT bot_id FROM division_moves);
UPDATE bots b SET division = coalesce((SELECT division FROM submissions WHERE bot_id = b.id AND version > 0 ORDER BY id DESC LIMIT 1), division)
WHERE NOT entered;

-- A bot's name is often its owner's. No user can choose a key with a slash, so these cannot collide.
UPDATE bots SET name = 'bot-' || id, name_key = 'deleted/' || id WHERE owner_id IN (SELECT id FROM users WHERE deleted);

-- Some time zone would write these with a year of five digits, which JSON's readers refuse.
UPDATE contests SET deadline = '9998-12-31 00:00Z' WHERE deadline >= '9999-01-01 00:00Z';
UPDATE contests SET opens_at = '9998-12-30 00:00Z' WHERE opens_at >= '9999-01-01 00:00Z';
ALTER TABLE contests
    ADD COLUMN revision integer NOT NULL DEFAULT 1,
    ADD CHECK (bots_per_user >= 0),
    ADD CHECK (ladder_games > 0);
