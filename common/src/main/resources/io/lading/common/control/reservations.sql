-- name: reserve
-- The primary key decides between two workers. A stale event finds no step to select.
INSERT INTO {etl}.lading_attempt (batch_id, step_name, attempt, worker, version_hash, claim, released_at, reserved_at,
                                  lease_expires_at, deadline_at)
SELECT s.batch_id, s.step_name, s.attempt, {worker}, r.version_hash, {claim}, s.changed_at, {now}, {expiry}, {deadline}
FROM {etl}.lading_step s {held}
JOIN {etl}.lading_run r ON r.batch_id = s.batch_id
WHERE s.batch_id = {batch_id} AND s.step_name IN ({names}) AND s.attempt = {attempt} AND s.{is_ready}
  AND r.holder = {holder} AND r.run_uuid = {run_uuid} AND r.resumes = {resumes} AND r.version_hash = {version_hash}

-- name: start-steps
UPDATE {etl}.lading_step SET status = 'RUNNING', changed_at = {now}
WHERE batch_id = {batch_id} AND step_name IN ({names}) AND attempt = {attempt} AND {is_ready}

-- name: is-ready
status = 'READY'

-- name: is-live
batch_id = {batch_id} AND step_name = {step_name} AND attempt = {attempt} AND claim = {claim} AND outcome IS NULL

-- name: renew
UPDATE {etl}.lading_attempt SET lease_expires_at = {expiry} WHERE {is_live}

-- name: cancelled
SELECT error_message FROM {etl}.lading_run WHERE batch_id = {batch_id} AND status IN ('STOPPING', 'CANCELLED')

-- name: confirm
UPDATE {etl}.lading_attempt SET session_id = {session_id}, session_login_time = {login_time}, fences = {fences} WHERE {is_live}

-- name: progress
UPDATE {etl}.lading_attempt SET rows_done = {done}, rows_total = {total} WHERE {is_live}

-- name: waits
UPDATE {etl}.lading_attempt SET message = {message} WHERE {is_live}

-- name: logged
UPDATE {etl}.lading_attempt SET log_bytes = {total}, largest_log_bytes = {largest} WHERE {is_live}

-- name: reads
UPDATE {etl}.lading_attempt SET source_read = {source} WHERE {is_live}

-- name: finish
UPDATE {etl}.lading_attempt
SET outcome = {outcome}, finished_at = {now}, rows_affected = {rows_affected}, message = {message},
    error_code = {error_code}, session_id = {session_id}
WHERE {is_live}

-- name: leftovers
SELECT batch_id, step_name, attempt, worker, session_id, session_login_time, fences
FROM {etl}.lading_attempt
WHERE session_id IS NOT NULL AND finished_at > {since}

-- name: forget-session
UPDATE {etl}.lading_attempt SET session_id = NULL
WHERE batch_id = {batch_id} AND step_name = {step_name} AND attempt = {attempt}

-- name: update-counts
UPDATE {etl}.lading_account
SET rows_staged = {staged}, rows_rejected = {rejected}, rows_superseded = {superseded}, rows_inserted = {inserted},
    rows_updated = {updated}, rows_unchanged = {unchanged}, rows_deleted = {deleted}, rows_outstanding = {outstanding}
WHERE batch_id = {batch_id} AND load_name = {load} AND EXISTS (SELECT 1 FROM {etl}.lading_attempt WHERE {is_live})

-- name: add-counts
INSERT INTO {etl}.lading_account (batch_id, load_name, rows_staged, rows_rejected, rows_superseded, rows_inserted,
                                  rows_updated, rows_unchanged, rows_deleted, rows_outstanding)
SELECT {batch_id}, {load}, {staged}, {rejected}, {superseded}, {inserted}, {updated}, {unchanged}, {deleted}, {outstanding}
WHERE EXISTS (SELECT 1 FROM {etl}.lading_attempt WHERE {is_live})
