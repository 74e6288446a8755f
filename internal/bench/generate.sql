-- Fills the Legend league with @bots bots and @matches ladder matches. Every bot is the newest submission's
-- program. Bots meet those of about their strength, and win as the rating model says. User n is logged in as "login<n>".
SET session_replication_role = replica; -- skips the checks of references
SELECT setseed(0.5);
SET maintenance_work_mem = '512MB';

-- Building the indexes afterwards is several times quicker than keeping them up.
CREATE TEMP TABLE indexes AS
SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid) AS definition FROM pg_index
WHERE indrelid IN ('matches'::regclass, 'match_seats'::regclass) AND NOT indisunique;
DO $$ BEGIN EXECUTE (SELECT 'DROP INDEX ' || string_agg(name, ', ') FROM indexes); END $$;

CREATE TEMP TABLE field AS
SELECT n, 1000000 + n AS id, 5.0 * n / @bots AS strength FROM generate_series(1, @bots) n;
CREATE TEMP TABLE here AS
SELECT c.id AS contest_id, c.game_version_id, r.id AS run_id, s.source_hash, s.artifact_key, s.entry
FROM contests c JOIN runs r ON r.contest_id = c.id, (SELECT source_hash, artifact_key, entry FROM submissions ORDER BY id DESC LIMIT 1) s
WHERE c.slug = 'pacman' AND r.league = 'legend' AND r.state = 'current';

INSERT INTO users (id, name, name_key, name_shape) SELECT id, 'user' || n, 'user' || n, 'user' || n FROM field;
INSERT INTO participants (contest_id, user_id) SELECT contest_id, id FROM field, here;
INSERT INTO credentials (user_id, kind, secret_hash, label) SELECT id, 'login', sha256(('login' || n)::bytea), '' FROM field;
INSERT INTO bots (id, contest_id, owner_id, role, name, name_key, division, entered, active_id)
SELECT id, contest_id, id, 'player', 'bot' || n, 'bot' || n, 'legend', true, id FROM field, here;
INSERT INTO submissions (id, bot_id, version, status, division, public, url, source_hash, language, entry, artifact_key, match_millis)
SELECT id, id, 1, 'ranked', 'legend', false, '', source_hash, 'cpp', entry, artifact_key, 30 FROM field, here;
INSERT INTO activations (bot_id, submission_id, effective_at) SELECT id, id, now() FROM field;
INSERT INTO division_moves (bot_id, division, effective_at) SELECT id, 'legend', now() FROM field;
INSERT INTO entries (run_id, submission_id, division) SELECT run_id, id, 'legend' FROM field, here;
-- A point is charted whenever a version's games have grown by a fifth.
INSERT INTO rating_history (submission_id, run_id, games, rating, low, high)
SELECT id, run_id, games, rating, rating - 700 / sqrt(games), rating + 700 / sqrt(games)
FROM field, here, generate_series(12, 32) point, round(1.2 ^ point) games, LATERAL (SELECT 1100 + 174 * strength AS rating) r
ORDER BY point, id;

-- A deal is two matches on one seed. One in twenty is between any two bots.
CREATE TEMP TABLE deals AS
SELECT d, (random() * 9e18)::bigint AS seed, 1 + d % @bots AS a,
    1 + (d % @bots + 1 + floor(random() * CASE WHEN d % 20 = 0 THEN @bots - 1 ELSE @bots / 10 END)::integer) % @bots AS b
FROM generate_series(1, @matches / 2) d;

INSERT INTO matches (id, contest_id, game_version_id, kind, status, run_id, job_id, league, seed, seats, ranks, players, millis, finished_at)
SELECT 1000000 + 2 * d + side, contest_id, game_version_id, 'ladder', 'done', run_id, 0, 'legend', seed,
    ARRAY[1000000 + first, 1000000 + second], ARRAY[2 - won, 1 + won],
    jsonb_build_array(
        jsonb_build_object('score', 100 + 30 * won, 'rank', 2 - won, 'status', 'ok', 'mean_us', 40, 'max_us', 200),
        jsonb_build_object('score', 130 - 30 * won, 'rank', 1 + won, 'status', 'ok', 'mean_us', 40, 'max_us', 200)),
    30, now()
FROM here, (
    SELECT d, seed, side, first, second, (random() < 1 / (1 + exp(5.0 * (second - first) / @bots)))::integer AS won FROM (
        SELECT d, seed, side, CASE side WHEN 0 THEN a ELSE b END AS first, CASE side WHEN 0 THEN b ELSE a END AS second
        FROM deals, generate_series(0, 1) side) games OFFSET 0) results;

-- The house anchors the ratings by meeting some of the field.
UPDATE matches SET seats[2] = (SELECT active_id FROM bots WHERE owner_id = 1 AND division = 'legend' ORDER BY id LIMIT 1)
WHERE id IN (SELECT 1000000 + 2 * d FROM generate_series(1, @matches / 2, 499) d);

INSERT INTO match_seats (match_id, submission_id, run_id, seat, rank, faulted, opponents, half_points)
SELECT id, seats[i], run_id, i - 1, ranks[i], false, ARRAY[seats[3 - i]], ARRAY[1 + ranks[3 - i] - ranks[i]]
FROM matches, generate_series(1, 2) i WHERE id > 1000000;

-- Every hundredth match has a replay, a copy of a real one.
INSERT INTO replays SELECT m.id, r.data FROM matches m,
    (SELECT data FROM replays JOIN matches ON id = match_id WHERE league = 'legend' ORDER BY id DESC LIMIT 1) r
WHERE m.id > 1000000 AND m.id % 100 = 0;

DO $$ BEGIN EXECUTE (SELECT string_agg(definition, '; ') FROM indexes); END $$;
SELECT setval(name || '_id_seq', 100000000) FROM unnest(ARRAY['users', 'bots', 'submissions', 'matches']) name;
RESET session_replication_role;
