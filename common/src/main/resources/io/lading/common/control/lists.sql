-- name: runs
SELECT * FROM {etl}.batch_control WHERE batch_id < {before} {filter} ORDER BY batch_id DESC {page}

-- name: run
SELECT * FROM {etl}.batch_control WHERE batch_id = {batch_id}

-- name: attempts
SELECT * FROM {etl}.step_attempts WHERE batch_id = {batch_id} ORDER BY started_at, step_name, attempt {page}

-- name: running-attempts
SELECT a.* FROM {etl}.lading_step s
JOIN {etl}.step_attempts a ON a.batch_id = s.batch_id AND a.step_name = s.step_name AND a.attempt = s.attempt
WHERE s.status = 'RUNNING' AND a.completed_at IS NULL
ORDER BY a.started_at

-- name: alerts
SELECT * FROM {etl}.alert_log WHERE 1 = 1 {filter} ORDER BY raised_at DESC, incident {page}

-- name: audit
SELECT * FROM {etl}.audit_trail WHERE audit_id < {before} {filter} ORDER BY audit_id DESC {page}

-- name: versions
SELECT version_hash, stored_at FROM {etl}.lading_version WHERE pipeline_name = {pipeline} ORDER BY stored_at DESC, version_hash

-- name: missing-windows
SELECT * FROM {etl}.missing_windows WHERE pipeline_name = {pipeline} ORDER BY window_start DESC, batch_id {page}

-- name: drift
SELECT done_at, subject, detail FROM {etl}.lading_audit WHERE action_name = 'drift' AND subject LIKE {pattern} ORDER BY audit_id

-- name: audit-filter
AND LOWER(CONCAT(actor, ' ', action_name, ' ', subject)) LIKE LOWER({pattern}) ESCAPE '!'

-- name: alerts-of-kind
SELECT * FROM {etl}.alert_log WHERE kind = {kind} ORDER BY raised_at

-- name: routes
SELECT d.incident, d.route, d.delivered_at, d.last_error
FROM {etl}.lading_alert a
JOIN {etl}.lading_alert_delivery d ON d.incident = a.incident
WHERE a.raised_at >= {since}
ORDER BY d.route

-- name: dropped-routes
SELECT subject, detail FROM {etl}.lading_audit WHERE action_name = {action} AND done_at >= {since} ORDER BY audit_id

-- name: undos
SELECT batch_id FROM {etl}.lading_run
WHERE pipeline_name = {pipeline} AND batch_id > {batch_id} AND status = 'COMPLETED' AND triggered_by LIKE {pattern}
ORDER BY batch_id

-- name: steps-in
SELECT step_name FROM {etl}.lading_step WHERE batch_id = {batch_id} AND status = {status}

-- name: steps-without-delivery
SELECT s.step_name FROM {etl}.lading_step s
JOIN {etl}.lading_attempt a ON a.batch_id = s.batch_id AND a.step_name = s.step_name AND a.attempt = s.attempt
WHERE s.batch_id = {batch_id} AND a.error_code = 'NO_DELIVERY'
