-- name: copy-first-run
INSERT INTO etl.lading_run (run_uuid, pipeline_name, trigger_key, triggered_by, status, holder, version_hash, project_folder,
                            parameters, forced, tidied, announced, submitted_at, stale_at, started_at, completed_at)
SELECT gen_random_uuid(), pipeline_name, 'copy ' || n, 'copy', status, holder, version_hash, project_folder,
       parameters, forced, 1, 1, submitted_at, stale_at, started_at, completed_at
FROM etl.lading_run, generate_series(1, 1000) n
WHERE batch_id = 1;
INSERT INTO etl.lading_step (batch_id, step_name, status, depends_on, attempt, changed_at)
SELECT r.batch_id, s.step_name, s.status, s.depends_on, s.attempt, s.changed_at
FROM etl.lading_run r, etl.lading_step s
WHERE r.triggered_by = 'copy' AND s.batch_id = 1;
INSERT INTO etl.lading_attempt (batch_id, step_name, attempt, worker, version_hash, claim, released_at, reserved_at,
                                lease_expires_at, outcome, finished_at)
SELECT r.batch_id, a.step_name, a.attempt, a.worker, a.version_hash, a.claim, a.released_at, a.reserved_at,
       a.lease_expires_at, a.outcome, a.finished_at
FROM etl.lading_run r, etl.lading_attempt a
WHERE r.triggered_by = 'copy' AND a.batch_id = 1
