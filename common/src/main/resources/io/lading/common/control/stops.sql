-- name: next-epoch
UPDATE {etl}.lading_epoch SET epoch = epoch + 1

-- name: cancel-run
-- A queued run has nothing to stop.
UPDATE {etl}.lading_run
SET completed_at = CASE WHEN status = 'QUEUED' THEN {now} END, stop_by = {stop_by}, error_message = {reason}, tidied = 1,
    status = CASE WHEN status = 'QUEUED' THEN 'CANCELLED' ELSE 'STOPPING' END
WHERE batch_id = {batch_id} AND status IN ('QUEUED', 'RUNNING', 'REPROCESSING')

-- name: drop-backfill
-- A backfill whose run is cancelled stops there. Its command stores it anew from its runs.
DELETE FROM {etl}.{table}
WHERE EXISTS (SELECT 1 FROM {etl}.lading_run r
              WHERE r.batch_id = {batch_id} AND r.pipeline_name = {table}.pipeline_name AND r.trigger_key LIKE CONCAT(backfill_name, ' %'))

-- name: has-no-later-run
NOT EXISTS (SELECT 1 FROM {etl}.lading_run r
            WHERE r.batch_id > {batch_id} AND r.pipeline_name = lading_backfill.pipeline_name AND r.trigger_key LIKE CONCAT(backfill_name, ' %'))

-- name: cancel-waiting-steps
-- From here on, no worker can reserve one.
UPDATE {etl}.lading_step SET status = 'CANCELLED', message = {reason}, changed_at = {now}
WHERE batch_id = {batch_id} AND status IN ('PENDING', 'READY')

-- name: stopping
SELECT r.*, {now} AS read_at FROM {etl}.lading_run r WHERE r.status = 'STOPPING' ORDER BY r.batch_id

-- name: give-up
UPDATE {etl}.lading_attempt
SET outcome = 'CANCELLED', error_code = 'STOPPED', finished_at = {now},
    message = CONCAT('The worker ', worker, ' did not say that it had stopped.')
WHERE batch_id = {batch_id} AND outcome IS NULL AND (lease_expires_at <= {now} OR {overdue} = 1)

-- name: last-attempts
SELECT a.batch_id, a.step_name, a.attempt, a.outcome, a.message, s.status
FROM {etl}.lading_step s
JOIN {etl}.lading_attempt a ON a.batch_id = s.batch_id AND a.step_name = s.step_name
WHERE s.batch_id = {batch_id} AND s.status IN ('RUNNING', 'CANCELLED')
  AND a.attempt = (SELECT MAX(t.attempt) FROM {etl}.lading_attempt t WHERE t.batch_id = s.batch_id AND t.step_name = s.step_name)

-- name: while-stopping
UPDATE {etl}.lading_run SET stop_by = stop_by
WHERE batch_id = {batch_id} AND run_uuid = {uuid} AND resumes = {resumes} AND status = 'STOPPING'

-- name: remove-counts
DELETE FROM {etl}.lading_account WHERE batch_id = {batch_id} AND load_name = {load}

-- name: add-counts
INSERT INTO {etl}.lading_account (batch_id, load_name, rows_staged, rows_rejected, rows_superseded, rows_inserted,
                                  rows_updated, rows_unchanged, rows_deleted, rows_outstanding)
VALUES ({batch_id}, {load}, {staged}, {rejected}, {superseded}, {inserted}, {updated}, {unchanged}, {deleted}, {outstanding})

-- name: complete-attempt
UPDATE {etl}.lading_attempt SET outcome = 'COMPLETED', error_code = NULL, message = NULL, rows_affected = {rows}
WHERE batch_id = {batch_id} AND step_name = {step_name} AND attempt = {attempt}

-- name: end-step
UPDATE {etl}.lading_step SET status = {status}, message = {message}, changed_at = {now}
WHERE batch_id = {batch_id} AND step_name = {step_name} AND status IN ('RUNNING', 'CANCELLED')

-- name: cancel-running-steps
UPDATE {etl}.lading_step SET status = 'CANCELLED', message = {reason}, changed_at = {now}
WHERE batch_id = {batch_id} AND status = 'RUNNING'

-- name: done-steps
SELECT step_name FROM {etl}.lading_step WHERE batch_id = {batch_id} AND status IN ('COMPLETED', 'SKIPPED')

-- name: end-run
-- As at any end, only a run that completed with no rejects has its staging emptied.
UPDATE {etl}.lading_run
SET status = {status}, completed_at = {now}, error_message = {error},
    tidied = CASE WHEN {status} = 'COMPLETED'
                   AND (SELECT SUM(rows_rejected) FROM {etl}.lading_account WHERE batch_id = {batch_id}) = 0
                  THEN 0 ELSE 1 END
WHERE batch_id = {batch_id}
