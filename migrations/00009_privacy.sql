-- +goose Up

ALTER TABLE contests
    ADD COLUMN visibility text NOT NULL DEFAULT 'public' CHECK (visibility IN ('public', 'unlisted', 'private')),
    -- Nobody joins by themselves: only an organiser adds participants.
    ADD COLUMN registration_closed boolean NOT NULL DEFAULT false;

ALTER TABLE contest_members RENAME TO participants;
ALTER INDEX contest_members_pkey RENAME TO participants_pkey;
ALTER TABLE participants
    ADD COLUMN joined_at timestamptz NOT NULL DEFAULT now(),
    DROP CONSTRAINT contest_members_contest_id_fkey,
    ADD FOREIGN KEY (contest_id) REFERENCES contests ON DELETE CASCADE;
CREATE INDEX ON participants (user_id);

-- Whoever has a bot in a contest takes part in it, and so still sees it if it becomes private.
INSERT INTO participants (contest_id, user_id, joined_at)
SELECT b.contest_id, b.owner_id, min(b.created_at) FROM bots b JOIN users u ON u.id = b.owner_id
WHERE u.id <> 1 AND NOT u.is_admin AND NOT u.deleted GROUP BY 1, 2
ON CONFLICT DO NOTHING;

CREATE TABLE organisers (
    contest_id bigint NOT NULL REFERENCES contests ON DELETE CASCADE,
    user_id    bigint NOT NULL REFERENCES users,
    PRIMARY KEY (contest_id, user_id)
);
CREATE INDEX ON organisers (user_id);

-- The contest whose roster or teams made the account. Its name is as private as that contest.
ALTER TABLE users ADD COLUMN created_for bigint REFERENCES contests ON DELETE SET NULL;
CREATE INDEX ON users (created_for) WHERE created_for IS NOT NULL;
