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

-- name: break-fence
UPDATE {etl}.lading_fence SET token = token + 1 WHERE resource_name = {resource}

-- name: load-ids
-- Ids alone, which the covering indexes give without waiting for another load's chunk.
SELECT load_id FROM {etl}.lading_load WHERE {condition}

-- name: last-load
SELECT MAX(load_id) AS n FROM {etl}.lading_load WHERE {condition}

-- name: load
SELECT load_id, run_uuid, load_name, batch_id, resumes, generation, from_kept, table_name, table_key, staging_hash, load_hash,
       project_folder, window_start, window_end, parameters, phase, extraction, resume_key, note, load_note, started_at,
       cleared_through, loaded_through, {findings} AS findings,
       rows_staged, rows_rejected, rows_superseded, rows_inserted, rows_updated, rows_unchanged, rows_deleted,
       (SELECT COUNT(*) FROM {etl}.lading_reject r
        WHERE r.load_id = {load_id} AND r.file_number <= (SELECT MAX(f.file_number) FROM {etl}.lading_file f
                                                          WHERE f.load_id = {load_id} AND f.from_load <> 0)) AS rows_outstanding
FROM {etl}.lading_load
WHERE load_id = {load_id}

-- name: definition
SELECT definition FROM {etl}.lading_load WHERE load_id = {load_id}

-- name: add-load
INSERT INTO {etl}.lading_load (run_uuid, load_name, batch_id, resumes, table_name, table_key, staging_hash, load_hash,
                               project_folder, window_start, window_end, parameters, generation, from_kept, extraction, note,
                               basis, doubt, voided, phase, started_at, changed_at)
VALUES ({run}, {load}, {batch_id}, {resumes}, {table}, {table_key}, {staging_hash}, {load_hash},
        {folder}, {window_start}, {window_end}, {parameters}, {generation}, {from_kept}, {extraction}, {note},
        {basis}, {doubt}, {voided}, 'STAGING', {now}, {now})

-- name: redefine-load
UPDATE {etl}.lading_load
SET resumes = {resumes}, table_name = {table}, table_key = {table_key}, load_hash = {load_hash},
    project_folder = {folder}, parameters = {parameters}, rows_rejected = 0, rows_superseded = 0, load_note = NULL
WHERE load_id = {load_id}

-- name: set-load
UPDATE {etl}.lading_load SET {assignments}, changed_at = {now} WHERE load_id = {load_id}

-- name: abandon-load
UPDATE {etl}.lading_load SET phase = 'ABANDONED', definition = NULL, findings = NULL, changed_at = {now}
WHERE load_id = {load_id} AND phase = 'OPEN'

-- name: premises
SELECT basis, doubt, holds_rows FROM {etl}.lading_load WHERE load_id = {load_id}

-- name: rewind-load
UPDATE {etl}.lading_load
SET phase = 'STAGED', definition = NULL, holds_rows = NULL, cleared_through = 0, loaded_through = 0, rows_inserted = 0,
    rows_updated = 0, rows_unchanged = 0, rows_deleted = 0, delete_events = 0, changed_at = {now}
WHERE load_id = {load_id} AND phase = 'OPEN'

-- name: remove-load
DELETE FROM {etl}.lading_load WHERE load_id = {load_id} AND phase = {phase}

-- name: remove-files
DELETE FROM {etl}.lading_file WHERE load_id = {load_id}

-- name: remove-shards
DELETE FROM {etl}.lading_shard WHERE load_id = {load_id}

-- name: shards
SELECT * FROM {etl}.lading_shard WHERE load_id = {load_id} ORDER BY shard

-- name: shard
SELECT * FROM {etl}.lading_shard WHERE load_id = {load_id} AND shard = {shard}

-- name: add-shards
INSERT INTO {etl}.lading_shard (load_id, shard, first_file, last_file, after_key, through_key) VALUES {rows}

-- name: move-shard
-- Only while staging is still this load's: whoever takes it next knows nothing of the shards' fences.
UPDATE {etl}.lading_shard SET {assignments}
WHERE load_id = {load_id} AND shard = {shard} AND rows_staged = {rows_before} AND done = 0
  AND EXISTS (SELECT 1 FROM {etl}.lading_staging WHERE load_id = {load_id})

-- name: grow-shard
UPDATE {etl}.lading_shard SET rows_staged = {rows} WHERE load_id = {load_id} AND shard = {shard}

-- name: remove-faults
DELETE FROM {etl}.lading_fault {locks} WHERE load_id = {load_id}

-- name: remove-rejects
DELETE FROM {etl}.lading_reject {locks} WHERE load_id = {load_id}

-- name: add-files
INSERT INTO {etl}.lading_file (load_id, file_number, file_name, size_bytes, sha256, control, modified_ms, grown_from, loaded_bytes,
                               from_load, from_file, store_version, unpacked, pinned_at)
VALUES {rows}

-- name: copy-files
INSERT INTO {etl}.lading_file (load_id, file_number, file_name, size_bytes, sha256, control, modified_ms, grown_from, loaded_bytes,
                               from_load, from_file, store_version, unpacked, pinned_at)
SELECT (SELECT MAX(l.load_id) FROM {etl}.lading_load l WHERE l.load_name = {load} AND l.run_uuid = {run}),
       file_number, file_name, size_bytes, sha256, control, modified_ms, grown_from, loaded_bytes,
                               from_load, from_file, store_version, unpacked, pinned_at
FROM {etl}.lading_file
WHERE load_id = {load_id}

-- name: renew-proof
UPDATE {etl}.lading_file SET store_version = {store_version} WHERE load_id = {load_id} AND file_name = {file_name} AND sha256 = {hash}

-- name: accept-files
UPDATE {etl}.lading_file SET accepted_at = {now} WHERE load_id = {load_id}

-- name: files
SELECT * FROM {etl}.lading_file WHERE load_id = {load_id} ORDER BY file_number

-- name: of-target
load_name = {load} AND table_key = {table_key} AND voided = 0

-- name: receipts
SELECT f.*, l.batch_id, l.window_start
FROM {etl}.lading_load l
JOIN {etl}.lading_file f ON f.load_id = l.load_id
WHERE l.load_name = {load} AND l.table_key = {table_key} AND l.phase = 'DONE' AND l.voided <= {voided} AND f.sha256 <> ''
ORDER BY f.load_id, f.file_number

-- name: outgrown
SELECT f.*
FROM {etl}.lading_load l
JOIN {etl}.lading_file f ON f.load_id = l.load_id
WHERE l.load_name = {load} AND l.table_key = {table_key} AND l.phase = 'DONE' AND l.voided = 1
  AND EXISTS (SELECT 1 FROM {etl}.lading_load m JOIN {etl}.lading_file g ON g.load_id = m.load_id
              WHERE m.load_name = l.load_name AND m.phase = 'DONE' AND g.grown_from = f.sha256)

-- name: files-to-retry
SELECT file_name, file_number FROM {etl}.lading_file
WHERE load_id = {load_id}
  AND file_number IN (SELECT r.file_number FROM {etl}.lading_reject r WHERE r.load_id = {load_id} AND r.retry = 1)
ORDER BY file_number

-- name: position
SELECT reached, fingerprint FROM {etl}.lading_position
WHERE load_name = {load} AND table_key = {table_key} AND source_kind = {kind}

-- name: forget-position
DELETE FROM {etl}.lading_position WHERE load_name = {load}

-- name: void-bounds
UPDATE {etl}.lading_load SET basis = 'reset' WHERE load_id IN ({ids})

-- name: is-not-reset
NOT EXISTS (SELECT 1 FROM {etl}.lading_load l WHERE l.load_id = {load_id} AND l.basis = 'reset')

-- name: take-position
DELETE FROM {etl}.lading_position WHERE load_name = {load} AND reached = {reached}

-- name: positions
SELECT load_name, table_key, CASE WHEN masked = 0 THEN reached ELSE '***' END AS reached, batch_id
FROM {etl}.lading_position ORDER BY load_name

-- name: add-position
INSERT INTO {etl}.lading_position (load_name, table_key, source_kind, reached, fingerprint, masked, batch_id, advanced_at)
SELECT {load}, {table_key}, {kind}, {reached}, {fingerprint}, {masked}, {batch_id}, {now}

-- name: void-loads
UPDATE {etl}.lading_load SET voided = 1 WHERE table_key = {table_key} AND phase IN ('DONE', 'ABANDONED')

-- name: void-positions
DELETE FROM {etl}.lading_position WHERE table_key = {table_key}

-- name: void-repeats
DELETE FROM {etl}.lading_repeat WHERE table_key = {table_key}

-- name: hand-on-rows
-- The next generation finds these rows in the target, and notes them as unchanged.
UPDATE {etl}.lading_row {lineage_locks} SET load_id = {next_id} WHERE load_id = {load_id} AND outcome IN ('INSERTED', 'UPDATED')

-- name: remove-rows
DELETE FROM {etl}.lading_row {lineage_locks} WHERE load_id = {load_id}

-- name: remove-totals
DELETE FROM {etl}.lading_total WHERE load_id = {load_id}

-- name: undone-files
SELECT f.*, l.batch_id, l.window_start, l.changed_at
FROM {etl}.lading_load l
JOIN {etl}.lading_file f ON f.load_id = l.load_id
WHERE l.load_name = {load} AND l.table_key = {table_key} AND l.phase = 'UNDONE' AND f.sha256 <> ''
ORDER BY f.load_id, f.file_number

-- name: completed-windows
SELECT MAX(load_id) AS load_id FROM {etl}.lading_load
WHERE load_name = {load} AND table_key = {table_key} AND voided = 0 AND phase = 'DONE'
GROUP BY window_start, window_end
ORDER BY 1

-- name: loaded-windows
SELECT DISTINCT window_start, window_end FROM {etl}.lading_load
WHERE load_name = {load} AND table_key = {table_key} AND voided = 0 AND phase = 'DONE' AND window_start IS NOT NULL
