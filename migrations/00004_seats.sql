-- +goose Up
SET LOCAL maintenance_work_mem = '256MB';
SET LOCAL work_mem = '64MB';

ALTER TABLE contests ADD COLUMN seats integer NOT NULL DEFAULT 2 CHECK (seats BETWEEN 2 AND 8);

ALTER TABLE entries ADD COLUMN games integer NOT NULL DEFAULT 0, ADD COLUMN mean_place double precision NOT NULL DEFAULT 0;
UPDATE entries SET games = wins + draws + losses, mean_place = round(1 + (losses + draws / 2.0) / (wins + draws + losses), 2)
WHERE wins + draws + losses > 0;

-- Changing a column's type lets one pass over the table fill in all new columns, which an UPDATE would take
-- several times as long to do. That pass can call a function, but cannot hold a subquery.
-- +goose StatementBegin
DO $$ BEGIN
    EXECUTE format('CREATE FUNCTION pg_temp.game_version_of(bigint) RETURNS bigint IMMUTABLE LANGUAGE sql RETURN (%L::jsonb ->> $1::text)::bigint',
        (SELECT jsonb_object_agg(id, game_version_id) FROM contests));
END $$;
-- +goose StatementEnd

DROP INDEX matches_that_count, played_in_first_seat, played_in_second_seat;
ALTER TABLE matches
    ADD COLUMN game_version_id bigint,
    -- Submissions and ranks by seat, copied from match_seats so that a ratings refresh reads one index. 0 is a person.
    ADD COLUMN seats bigint[],
    ADD COLUMN ranks smallint[],
    -- A table that was sealed before this time still counts the match.
    ADD COLUMN voided_at timestamptz;
ALTER TABLE matches
    ALTER game_version_id TYPE bigint USING pg_temp.game_version_of(contest_id),
    ALTER seats TYPE bigint[] USING ARRAY[first_id, second_id] || more_ids,
    ALTER ranks TYPE smallint[] USING translate(jsonb_path_query_array(players, '$[*].rank')::text, '[]', '{}')::smallint[],
    ALTER voided_at TYPE timestamptz USING CASE status WHEN 'void' THEN coalesce(finished_at, created_at) END;
DROP FUNCTION pg_temp.game_version_of;
ALTER TABLE matches
    DROP COLUMN first_id, DROP COLUMN second_id, DROP COLUMN more_ids, DROP COLUMN half_points,
    ALTER game_version_id SET NOT NULL,
    ALTER seats SET NOT NULL,
    ADD FOREIGN KEY (game_version_id) REFERENCES game_versions,
    ADD CHECK (kind IN ('ladder', 'rerun', 'trial', 'try', 'compare', 'human')),
    ADD CHECK (status IN ('pending', 'parked', 'done', 'void', 'cancelled')),
    ADD CONSTRAINT matches_rated_in_a_run CHECK ((run_id IS NOT NULL) = (kind IN ('ladder', 'rerun'))),
    ADD CONSTRAINT matches_played_have_ranks CHECK ((ranks IS NOT NULL) = (status IN ('done', 'void'))),
    ADD CONSTRAINT matches_void_have_a_time CHECK ((voided_at IS NOT NULL) = (status = 'void')),
    ADD CONSTRAINT matches_rank_every_seat CHECK (cardinality(seats) BETWEEN 2 AND 8 AND cardinality(ranks) = cardinality(seats));
CREATE INDEX matches_that_count ON matches (run_id, id) INCLUDE (seats, ranks, seed, fault_mask, kind, status)
    WHERE run_id IS NOT NULL AND status <> 'cancelled';

CREATE TABLE match_seats (
    match_id      bigint NOT NULL,
    submission_id bigint, -- null for a person
    run_id        bigint,
    seat          smallint NOT NULL CHECK (seat BETWEEN 0 AND 7),
    -- The rest is null until the match has been played.
    rank          smallint CHECK (rank >= 1),
    faulted       boolean,
    -- The other seats' submissions, and what this seat earned against each: 2 a win, 1 a draw, 0 a loss.
    opponents     bigint[],
    half_points   smallint[],
    voided_at     timestamptz
);
INSERT INTO match_seats
SELECT m.id, nullif(m.seats[i], 0), m.run_id, i - 1, m.ranks[i],
    CASE WHEN m.ranks IS NOT NULL THEN m.fault_mask & (1 << (i - 1)) <> 0 END,
    CASE WHEN m.ranks IS NOT NULL THEN m.seats[:i - 1] || m.seats[i + 1:] END,
    CASE WHEN m.ranks IS NOT NULL THEN ARRAY(SELECT 1 + sign(other - m.ranks[i]) FROM unnest(m.ranks[:i - 1] || m.ranks[i + 1:]) other) END,
    m.voided_at
FROM matches m, generate_subscripts(m.seats, 1) i;
ALTER TABLE match_seats
    ADD PRIMARY KEY (match_id, seat),
    ADD FOREIGN KEY (match_id) REFERENCES matches,
    ADD FOREIGN KEY (submission_id) REFERENCES submissions,
    ADD FOREIGN KEY (run_id) REFERENCES runs;
-- A submission's matches and its record by opponent read this index alone, as its rows lie all over the table.
CREATE INDEX seats_played ON match_seats (submission_id, match_id) INCLUDE (run_id, seat, faulted, opponents, half_points, voided_at)
    WHERE rank IS NOT NULL;
ANALYZE matches, match_seats;
