-- name: owner
SELECT store_id FROM {etl}.lading_ledger_owner

-- name: claim-ledger
UPDATE {etl}.lading_ledger_owner SET store_id = {store} WHERE store_id IS NULL

-- name: adopt-ledger
UPDATE {etl}.lading_ledger_owner SET store_id = {store}

-- name: raise-all-fences
-- Shuts out any worker that the former control store still has.
UPDATE {etl}.lading_fence SET token = token + 1
WHERE EXISTS (SELECT 1 FROM {etl}.lading_ledger_owner WHERE store_id <> {store})

-- name: fence
SELECT token FROM {etl}.lading_fence WHERE resource_name = {resource}

-- name: add-fence
INSERT INTO {etl}.lading_fence (resource_name, token) VALUES ({resource}, 0)

-- name: raise-fence
UPDATE {etl}.lading_fence SET token = token + 1 WHERE resource_name = {resource} AND token = {token}

-- name: break-fence
UPDATE {etl}.lading_fence SET token = token + 1 WHERE resource_name = {resource}

-- name: check-fence
-- An UPDATE, because its lock keeps the token as it is until the commit.
UPDATE {etl}.lading_fence SET token = token WHERE resource_name = {resource} AND token = {token}

-- name: mark
SELECT done, resumes, rows_affected FROM {etl}.lading_step_mark WHERE run_uuid = {run} AND step_name = {step}

-- name: remove-mark
DELETE FROM {etl}.lading_step_mark WHERE run_uuid = {run} AND step_name = {step} AND done = 0

-- name: add-mark
INSERT INTO {etl}.lading_step_mark (run_uuid, step_name, resumes, done) VALUES ({run}, {step}, {resumes}, 0)

-- name: mark-done
UPDATE {etl}.lading_step_mark SET done = 1, rows_affected = {rows} WHERE run_uuid = {run} AND step_name = {step}

-- name: loads
SELECT load_id, run_uuid, load_name, batch_id, resumes, table_name, staging_hash, load_hash, project_folder,
       window_start, window_end, parameters, phase, note, cleared_through, loaded_through,
       rows_staged, rows_rejected, rows_superseded, rows_inserted, rows_updated, rows_unchanged, rows_deleted
FROM {etl}.lading_load
WHERE {condition}
ORDER BY load_id

-- name: definition
SELECT definition FROM {etl}.lading_load WHERE load_id = {load_id}

-- name: add-load
INSERT INTO {etl}.lading_load (run_uuid, load_name, batch_id, resumes, table_name, table_key, staging_hash, load_hash,
                               project_folder, window_start, window_end, parameters, phase, changed_at)
VALUES ({run}, {load}, {batch_id}, {resumes}, {table}, {table_key}, {staging_hash}, {load_hash},
        {folder}, {window_start}, {window_end}, {parameters}, 'STAGING', {now})

-- name: redefine-load
UPDATE {etl}.lading_load
SET resumes = {resumes}, table_name = {table}, table_key = {table_key}, load_hash = {load_hash},
    project_folder = {folder}, parameters = {parameters}, rows_rejected = 0, rows_superseded = 0
WHERE load_id = {load_id}

-- name: set-load
UPDATE {etl}.lading_load SET {assignments}, changed_at = {now} WHERE load_id = {load_id}

-- name: abandon-load
UPDATE {etl}.lading_load SET phase = 'ABANDONED', definition = NULL, changed_at = {now}
WHERE load_id = {load_id} AND phase = 'OPEN'

-- name: remove-load
DELETE FROM {etl}.lading_load WHERE load_id = {load_id} AND phase IN ('STAGING', 'STAGED', 'VALIDATED', 'CHECKED')

-- name: remove-files
DELETE FROM {etl}.lading_file WHERE load_id = {load_id}

-- name: remove-faults
DELETE FROM {etl}.lading_fault WHERE load_id = {load_id}

-- name: remove-rejects
DELETE FROM {etl}.lading_reject WHERE load_id = {load_id}

-- name: add-files
INSERT INTO {etl}.lading_file (load_id, file_number, file_name, size_bytes, sha256, pinned_at) VALUES {rows}

-- name: accept-files
UPDATE {etl}.lading_file SET accepted_at = {now} WHERE load_id = {load_id}

-- name: files
SELECT file_name, size_bytes, sha256 FROM {etl}.lading_file WHERE load_id = {load_id} ORDER BY file_number

-- name: receipts
SELECT f.file_name, f.size_bytes, f.sha256
FROM {etl}.lading_load l
JOIN {etl}.lading_file f ON f.load_id = l.load_id
WHERE l.phase = 'DONE' AND l.load_name = {load} AND l.table_key = {table_key}
ORDER BY f.load_id, f.file_number

-- name: last-overlapping-load
SELECT MAX(load_id) FROM {etl}.lading_load
WHERE phase IN ('OPEN', 'DONE', 'ABANDONED') AND load_name = {load} AND table_key = {table_key}
  AND window_start < {window_end} AND window_end > {window_start}
