-- name: of-runs
-- A load has taken no rows if it has only tried its old rejects again, or has offered an empty view.
SELECT e.step_name, e.took_rows, MAX(e.batch_id) AS batch_id, MAX(e.finished_at) AS finished_at
FROM (SELECT a.step_name, a.batch_id, a.finished_at,
             CASE WHEN a.outcome = 'SKIPPED' OR (c.rows_outstanding > 0 AND c.rows_outstanding >= c.rows_staged) THEN 0
                  WHEN c.rows_staged = 0 AND EXISTS (SELECT 1 FROM {etl}.lading_step v
                                                     WHERE v.batch_id = a.batch_id AND v.step_name = CONCAT('accept_', c.load_name)) THEN 0
                  ELSE 1 END AS took_rows
      FROM {etl}.lading_run r
      JOIN {etl}.lading_attempt a ON a.batch_id = r.batch_id
      LEFT JOIN {etl}.lading_account c ON c.batch_id = a.batch_id AND CONCAT('load_', c.load_name) = a.step_name
      WHERE r.pipeline_name = {pipeline} AND {runs} AND r.trigger_key NOT LIKE 'repair %'
        AND a.outcome IN ('COMPLETED', 'SKIPPED') AND NOT {is_undone}) e
GROUP BY e.step_name, e.took_rows

-- name: is-undone
EXISTS (SELECT 1 FROM {etl}.lading_run u
        JOIN {etl}.lading_step s ON s.batch_id = u.batch_id
        WHERE u.pipeline_name = {pipeline} AND u.trigger_key LIKE 'repair %' AND s.status = 'COMPLETED'
          AND {of}.step_name = CONCAT('load_', SUBSTRING(s.step_name, 6, 128))
          AND u.triggered_by LIKE CONCAT('undo of run ', {of}.batch_id, ':%'))

-- name: kept
SELECT * FROM {etl}.lading_success WHERE pipeline_name = {pipeline}

-- name: forget-undone
DELETE FROM {etl}.lading_success WHERE pipeline_name = {pipeline} AND {is_undone}

-- name: forget-older
DELETE FROM {etl}.lading_success
WHERE pipeline_name = {pipeline}
  AND EXISTS (SELECT 1 FROM ({successes}) n
              WHERE n.step_name = lading_success.step_name AND n.took_rows = lading_success.took_rows
                AND n.finished_at > lading_success.finished_at)

-- name: add
INSERT INTO {etl}.lading_success (pipeline_name, step_name, took_rows, batch_id, finished_at)
SELECT {pipeline}, n.step_name, n.took_rows, n.batch_id, n.finished_at FROM ({successes}) n
WHERE NOT EXISTS (SELECT 1 FROM {etl}.lading_success k
                  WHERE k.pipeline_name = {pipeline} AND k.step_name = n.step_name AND k.took_rows = n.took_rows)
