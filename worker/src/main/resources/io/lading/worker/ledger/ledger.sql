-- name: fence
SELECT token FROM {etl}.lading_fence WHERE resource_name = {resource}

-- name: add-fence
INSERT INTO {etl}.lading_fence (resource_name, token) VALUES ({resource}, 0)

-- name: other-owner
SELECT 1 AS n FROM {etl}.lading_ledger_owner WHERE store_id <> {store}

-- name: raise-fence
UPDATE {etl}.lading_fence SET token = token + 1 WHERE resource_name = {resource} AND token = {token}
  AND NOT EXISTS ({other_owner})

-- name: check-fence
-- An UPDATE, because its lock keeps the token as it is until the commit.
-- The owner is asked here too, since an adoption raises only the fences that it can see.
UPDATE {etl}.lading_fence SET token = token WHERE resource_name = {resource} AND token = {token}
  AND NOT EXISTS ({other_owner})

-- name: mark
SELECT done, resumes, rows_affected, execution FROM {etl}.lading_step_mark
WHERE run_uuid = {run} AND step_name = {step} AND generation = {generation}

-- name: remove-mark
DELETE FROM {etl}.lading_step_mark
WHERE run_uuid = {run} AND step_name = {step} AND (done = 0 OR generation < {generation})

-- name: remove-older-mark
DELETE FROM {etl}.lading_step_mark WHERE run_uuid = {run} AND step_name = {step} AND generation < {generation}

-- name: add-mark
INSERT INTO {etl}.lading_step_mark (run_uuid, step_name, resumes, generation, done, execution)
VALUES ({run}, {step}, {resumes}, {generation}, 0, {execution})

-- name: add-first-mark
INSERT INTO {etl}.lading_step_mark (run_uuid, step_name, resumes, generation, done)
SELECT {run}, {step}, {resumes}, {generation}, 0
WHERE NOT EXISTS (SELECT 1 FROM {etl}.lading_step_mark
                  WHERE run_uuid = {run} AND step_name = {step} AND generation = {generation})

-- name: forget-execution
UPDATE {etl}.lading_step_mark SET execution = NULL
WHERE run_uuid = {run} AND step_name = {step} AND execution IN ({spellings})

-- name: mark-done
UPDATE {etl}.lading_step_mark SET done = 1, rows_affected = {rows} WHERE run_uuid = {run} AND step_name = {step}

-- name: remove-links
DELETE FROM {etl}.lading_link
WHERE set_id = (SELECT MAX(set_id) FROM {etl}.lading_link_set WHERE run_uuid = {run} AND step_name = {step})

-- name: add-link-set
INSERT INTO {etl}.lading_link_set (run_uuid, step_name, batch_id, pipeline_name, version_hash, from_table, to_table, recorded_at)
VALUES ({run}, {step}, {batch_id}, {pipeline}, {version}, {from}, {to}, {now})

-- name: add-links
{prefix}
INSERT INTO {etl}.lading_link (set_id, source_key, target_key)
SELECT (SELECT MAX(set_id) FROM {etl}.lading_link_set WHERE run_uuid = {run} AND step_name = {step}), {source_key}, {target_key}
FROM {keys} k
