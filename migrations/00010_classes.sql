-- +goose Up

-- 0 leaves forming teams to the organisers.
ALTER TABLE contests ADD COLUMN team_size integer NOT NULL DEFAULT 0 CHECK (team_size = 0 OR team_size >= 2);

-- A team is an owner of bots that cannot log in, so limits, locks and pairing treat it as one user.
-- Its name's keys begin with "team/" and its contest, which no person's can.
ALTER TABLE users
    ADD COLUMN team_of bigint REFERENCES contests ON DELETE CASCADE,
    ADD COLUMN founder_id bigint REFERENCES users, -- null for a team that an organiser formed
    ADD CONSTRAINT teams_cannot_log_in CHECK (team_of IS NULL OR password_hash = '' AND github_id IS NULL AND NOT is_admin);
CREATE INDEX ON users (team_of) WHERE team_of IS NOT NULL;
CREATE INDEX ON users (founder_id) WHERE founder_id IS NOT NULL;

ALTER TABLE participants
    ADD COLUMN real_name  text NOT NULL DEFAULT '',
    ADD COLUMN student_id text NOT NULL DEFAULT '',
    ADD COLUMN team_id    bigint REFERENCES users ON DELETE SET NULL;
CREATE INDEX ON participants (team_id) WHERE team_id IS NOT NULL;

CREATE TABLE team_invitations (
    team_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    user_id bigint NOT NULL REFERENCES users,
    PRIMARY KEY (team_id, user_id)
);
CREATE INDEX ON team_invitations (user_id);

-- A later deadline for one owner: a team, or a participant who is in none.
CREATE TABLE extensions (
    contest_id bigint NOT NULL REFERENCES contests ON DELETE CASCADE,
    owner_id   bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    until      timestamptz NOT NULL,
    granted_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (contest_id, owner_id)
);

ALTER TABLE credentials
    DROP CONSTRAINT credentials_kind_check,
    ADD CONSTRAINT credentials_kind_check CHECK (kind IN ('login', 'token', 'reset', 'first_login'));
