-- name: due
-- A run is told of when it has started, and again when it has ended.
SELECT r.*, {now} AS read_at FROM {etl}.lading_run r
WHERE r.lineage_due_at IS NOT NULL AND r.lineage_due_at <= {now} AND r.status <> 'QUEUED' AND (r.completed_at IS NOT NULL OR r.lineage_begun <= r.resumes)
ORDER BY r.batch_id OFFSET 0 ROWS FETCH NEXT 100 ROWS ONLY

-- name: claim
UPDATE {etl}.lading_run SET lineage_due_at = {until} WHERE batch_id = {batch_id} AND lineage_due_at <= {now}

-- name: postpone
UPDATE {etl}.lading_run SET lineage_due_at = {until} WHERE batch_id = {batch_id} AND lineage_due_at IS NOT NULL

-- name: told-start
UPDATE {etl}.lading_run SET lineage_due_at = {now}, lineage_begun = resumes + 1
WHERE batch_id = {batch_id} AND resumes = {resumes} AND lineage_due_at IS NOT NULL

-- name: told-end
UPDATE {etl}.lading_run SET lineage_due_at = NULL, lineage_begun = 0, lineage_through = completed_at
WHERE batch_id = {batch_id} AND resumes = {resumes}
