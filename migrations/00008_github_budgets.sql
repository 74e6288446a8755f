-- +goose Up

-- The API calls that GitHub has left for a credential, which all workers spend from. A credential is
-- 'anonymous', or a fingerprint of a token and never the token. A time that is not known is the year 1.
CREATE TABLE github_budgets (
    credential   text PRIMARY KEY,
    hourly_limit bigint NOT NULL DEFAULT 0 CHECK (hourly_limit >= 0), -- 0 until GitHub has named it
    remaining    bigint NOT NULL DEFAULT 0 CHECK (remaining >= 0),
    resets_at    timestamptz NOT NULL DEFAULT '0001-01-01 00:00Z',
    paused_until timestamptz NOT NULL DEFAULT '0001-01-01 00:00Z',
    refused_at   timestamptz NOT NULL DEFAULT '0001-01-01 00:00Z',
    refusal      text NOT NULL DEFAULT ''
);

ALTER TABLE workers ADD COLUMN github_credential text NOT NULL DEFAULT 'anonymous';
