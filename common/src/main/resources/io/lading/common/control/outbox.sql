-- name: unannounced
SELECT * FROM {etl}.lading_run
WHERE announced = 0 AND status IN ('COMPLETED', 'FAILED', 'CANCELLED') AND (holder = {holder} OR {cluster} = 1)
ORDER BY batch_id

-- name: announce
UPDATE {etl}.lading_run SET announced = 1
WHERE batch_id = {batch_id} AND run_uuid = {uuid} AND resumes = {resumes} AND announced = 0

-- name: add
INSERT INTO {etl}.lading_outbox (topic, message_key, content, due_at) VALUES ({topic}, {key}, {content}, {now})

-- name: oldest
SELECT * FROM {etl}.lading_outbox ORDER BY message_id OFFSET 0 ROWS FETCH NEXT 50 ROWS ONLY

-- name: claim
UPDATE {etl}.lading_outbox SET due_at = {until} WHERE message_id = {message_id} AND due_at <= {now}

-- name: remove
DELETE FROM {etl}.lading_outbox WHERE message_id = {message_id}
