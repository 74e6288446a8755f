-- Adds 1,000 bots and a million ladder matches, each with a replay, to Legend in the golden contest.
-- It is written for the first release's schema.
SET session_replication_role = replica; -- skips the checks of references
SELECT setseed(0.5);

CREATE TEMP TABLE field AS SELECT n, 1000000 + n AS id FROM generate_series(1, 1000) n;
CREATE TEMP TABLE here AS
SELECT r.contest_id, r.id AS run_id, s.source_hash, s.artifact_key, s.language, s.entry, m.players, p.data AS replay
FROM runs r
JOIN matches m ON m.contest_id = r.contest_id AND m.kind = 'ladder' AND m.status = 'done' AND m.half_points = 2
JOIN submissions s ON s.id = m.first_id
JOIN replays p ON p.match_id = m.id
WHERE r.league = 'legend' AND r.state = 'current'
ORDER BY m.id LIMIT 1;

INSERT INTO users (id, name, name_key, name_shape) SELECT id, 'user' || n, 'user' || n, 'user' || n FROM field;
INSERT INTO bots (id, contest_id, owner_id, role, name, name_key, division, active_id)
SELECT id, contest_id, id, 'player', 'bot' || n, 'bot' || n, 'legend', id FROM field, here;
INSERT INTO submissions (id, bot_id, version, status, division, public, url, source_hash, language, entry, artifact_key)
SELECT id, id, 1, 'ranked', 'legend', false, '', source_hash, language, entry, artifact_key FROM field, here;
INSERT INTO activations (bot_id, submission_id, effective_at) SELECT id, id, now() FROM field;
INSERT INTO division_moves (bot_id, division, effective_at) SELECT id, 'legend', now() FROM field;
INSERT INTO entries (run_id, submission_id, division) SELECT run_id, id, 'legend' FROM field, here;

-- A deal is two matches on one seed, with the seats swapped.
CREATE TEMP TABLE deals AS
SELECT d, (random() * 9e18)::bigint AS seed, 1000001 + d % 1000 AS a, 1000001 + (d + 1 + floor(random() * 999)::integer) % 1000 AS b
FROM generate_series(1, 500000) d;

INSERT INTO matches (id, contest_id, kind, status, run_id, job_id, league, seed, first_id, second_id, half_points, players, millis, finished_at)
SELECT 1000000 + 2 * d + side, contest_id, 'ladder', 'done', run_id, 0, 'legend', seed,
    CASE side WHEN 0 THEN a ELSE b END, CASE side WHEN 0 THEN b ELSE a END, 2, players, 30, now()
FROM here, deals, generate_series(0, 1) side
ORDER BY d, side;

INSERT INTO replays SELECT id, replay FROM matches, here WHERE id > 1000000;

SELECT setval(name || '_id_seq', 10000000) FROM unnest(ARRAY['users', 'bots', 'submissions', 'matches']) name;
RESET session_replication_role;
