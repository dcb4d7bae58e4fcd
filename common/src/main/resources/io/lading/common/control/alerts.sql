-- name: find
SELECT * FROM {etl}.lading_alert WHERE incident = {incident}

-- name: add
INSERT INTO {etl}.lading_alert (incident, kind, pipeline_name, version_hash, project_folder, batch_id, step_name,
                                source_read, message, command, raised_at)
VALUES ({incident}, {kind}, {pipeline}, {hash}, {folder}, {batch_id}, {step_name}, {source}, {message}, {command}, {now})

-- name: add-delivery
INSERT INTO {etl}.lading_alert_delivery (incident, route, due_at) VALUES ({incident}, {route}, {now})

-- name: seen-columns
SELECT column_hash FROM {etl}.lading_seen_column WHERE load_name = {load}

-- name: add-column
INSERT INTO {etl}.lading_seen_column (load_name, column_hash) VALUES ({load}, {hash})

-- name: due
SELECT a.*, d.route, d.attempts
FROM {etl}.lading_alert_delivery d
JOIN {etl}.lading_alert a ON a.incident = d.incident
WHERE d.delivered_at IS NULL AND d.due_at <= {now}
ORDER BY a.raised_at

-- name: claim
UPDATE {etl}.lading_alert_delivery SET attempts = attempts + 1, due_at = {until}
WHERE incident = {incident} AND route = {route} AND attempts = {attempts} AND delivered_at IS NULL

-- name: delivered
UPDATE {etl}.lading_alert_delivery SET delivered_at = {now}, last_error = NULL WHERE incident = {incident} AND route = {route}

-- name: failed
UPDATE {etl}.lading_alert_delivery SET due_at = {until}, last_error = {error} WHERE incident = {incident} AND route = {route}

-- name: drop
DELETE FROM {etl}.lading_alert_delivery WHERE incident = {incident} AND route = {route} AND delivered_at IS NULL

-- name: note-drop
INSERT INTO {etl}.lading_audit (done_at, actor, action_name, subject, detail)
SELECT {now}, {actor}, {action}, incident, CONCAT(route, ': ', COALESCE(last_error, 'not tried yet'))
FROM {etl}.lading_alert_delivery
WHERE incident = {incident} AND route = {route}
