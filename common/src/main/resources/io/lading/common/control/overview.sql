-- name: stale-runs
SELECT * FROM {etl}.lading_run
WHERE batch_id IN ({among}) AND status IN ('QUEUED', 'RUNNING', 'REPROCESSING') AND stale_at <= {now} AND holder = {holder}
ORDER BY batch_id

-- name: unended-steps
SELECT r.version_hash, s.step_name, s.status, COUNT(*) AS n
FROM {etl}.lading_step s
JOIN {etl}.lading_run r ON r.batch_id = s.batch_id
WHERE s.status IN ('PENDING', 'READY', 'RUNNING') AND r.status IN ('RUNNING', 'REPROCESSING', 'STOPPING')
GROUP BY r.version_hash, s.step_name, s.status

-- name: usual-rows
SELECT load_name, runs, SUM(staged) AS staged,
       MIN(CASE WHEN runs < {trimmed_from} OR place > 1 THEN staged END) AS fewest,
       MAX(CASE WHEN runs < {trimmed_from} OR place < runs THEN staged END) AS most
FROM (SELECT a.load_name, a.rows_staged - a.rows_outstanding AS staged, COUNT(*) OVER (PARTITION BY a.load_name) AS runs,
             ROW_NUMBER() OVER (PARTITION BY a.load_name ORDER BY a.rows_staged - a.rows_outstanding) AS place
      FROM {etl}.lading_run r
      JOIN {etl}.lading_account a ON a.batch_id = r.batch_id
      WHERE r.pipeline_name = {pipeline} AND r.batch_id < {batch_id} AND r.status = 'COMPLETED' AND r.completed_at >= {since}
        AND (a.rows_outstanding = 0 OR a.rows_staged > a.rows_outstanding) AND r.trigger_key NOT LIKE 'repair %') earlier
GROUP BY load_name, runs

-- name: runs
SELECT * FROM {etl}.batch_control WHERE completed_at IS NULL OR completed_at >= {since} ORDER BY batch_id

-- name: alerts
SELECT * FROM {etl}.lading_alert WHERE raised_at >= {since} ORDER BY raised_at

-- name: missing-windows
SELECT * FROM {etl}.missing_windows ORDER BY pipeline_name, window_start

-- name: problems
SELECT * FROM {etl}.open_problems ORDER BY since

-- name: now
SELECT {now} AS read_at

-- name: totals
SELECT batch_status, COUNT(*) AS runs, SUM(rows_loaded) AS loaded, SUM(rows_rejected) AS rejected
FROM {etl}.batch_control
WHERE completed_at IS NULL OR completed_at >= {since}
GROUP BY batch_status

-- name: standing-failures
-- A failure is over once a whole run has followed it, or runs of chosen steps have done all that it left undone.
SELECT * FROM {etl}.batch_control b

WHERE batch_status = 'FAILED'
  AND batch_id IN (SELECT (SELECT MAX(r.batch_id) FROM {etl}.lading_run r
                           WHERE r.pipeline_name = p.pipeline_name AND r.started_at IS NOT NULL
                             AND (r.status = 'FAILED' OR (r.only_steps IS NULL AND r.status <> 'CANCELLED')))
                                      FROM {etl}.lading_pipeline p)
  AND (NOT EXISTS (SELECT 1 FROM {etl}.lading_step s WHERE s.batch_id = b.batch_id AND s.status = 'FAILED')
       OR EXISTS (SELECT 1 FROM {etl}.lading_step s
                  WHERE s.batch_id = b.batch_id AND s.status NOT IN ('COMPLETED', 'SKIPPED')
                    AND NOT EXISTS (SELECT 1 FROM {etl}.lading_run r
                                    JOIN {etl}.lading_attempt a ON a.batch_id = r.batch_id
                                    WHERE r.pipeline_name = b.pipeline_name AND r.batch_id > b.batch_id AND r.trigger_key NOT LIKE 'repair %'
                                      AND a.step_name = s.step_name AND a.outcome IN ('COMPLETED', 'SKIPPED'))))

ORDER BY batch_id DESC

-- name: staged
SELECT r.batch_id, a.load_name, r.completed_at, a.rows_staged, a.rows_rejected
FROM {etl}.lading_run r
JOIN {etl}.lading_account a ON a.batch_id = r.batch_id
WHERE r.pipeline_name = {pipeline} AND r.status = 'COMPLETED' AND r.completed_at >= {since} AND r.trigger_key NOT LIKE 'repair %'
ORDER BY r.batch_id

-- name: first-applied
SELECT t.step_name, MIN(v.stored_at) AS stored_at
FROM {etl}.lading_version v
JOIN {etl}.lading_version_table t ON t.version_hash = v.version_hash
WHERE v.pipeline_name = {pipeline}
GROUP BY t.step_name

-- name: stored-at
SELECT stored_at FROM {etl}.lading_version WHERE version_hash = {hash}
