-- name: news
SELECT e.epoch, {now} AS read_at, f.batch_id, f.step_name, f.attempt, f.outcome, f.rows_done, f.message,
       f.released_at, f.reserved_at, f.finished_at
FROM {etl}.lading_epoch e
LEFT JOIN (SELECT a.batch_id, a.step_name, a.attempt, a.outcome, a.rows_done, a.message, a.released_at, a.reserved_at,
                  a.finished_at
           FROM {etl}.lading_step s
           JOIN {etl}.lading_attempt a
             ON a.batch_id = s.batch_id AND a.step_name = s.step_name AND a.attempt = s.attempt
           WHERE s.status = 'RUNNING' AND a.outcome IS NOT NULL) f ON 1 = 1

-- name: unended-runs
SELECT * FROM {etl}.lading_run WHERE status IN ('QUEUED', 'RUNNING', 'REPROCESSING', 'STOPPING') ORDER BY batch_id

-- name: active-runs
SELECT * FROM {etl}.lading_run WHERE status IN ('RUNNING', 'REPROCESSING', 'STOPPING')

-- name: queued-by-commands
-- Two ranges, which the index can seek. With a parameter for the holder, each would be taken for a third of the queue.
SELECT * FROM {etl}.lading_run WHERE status = 'QUEUED' AND holder < 'cluster'
UNION ALL
SELECT * FROM {etl}.lading_run WHERE status = 'QUEUED' AND holder > 'cluster'

-- name: head-of-next-queue
-- With a list, the status counts in the order, which only the queue's own index then has. Another index would read past the history.
SELECT * FROM {etl}.lading_run WHERE status IN ('QUEUED', 'QUEUED') AND holder = 'cluster' AND pipeline_name > {after}
ORDER BY status, pipeline_name, batch_id OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY

-- name: steps
SELECT step_name, status, depends_on, attempt, failures, losses, not_before, message
FROM {etl}.lading_step
WHERE batch_id = {batch_id}

-- name: past-durations
-- The status is tested last, since by statistics of a long queue all completed runs would be read. Each start does this, so it has a limit.
SELECT step_name, reserved_at, finished_at
FROM {etl}.lading_attempt
WHERE outcome = 'COMPLETED'
  AND batch_id = (SELECT recent.batch_id
                  FROM (SELECT batch_id, status FROM {etl}.lading_run WHERE pipeline_name = {pipeline} AND batch_id < {batch_id}
                        ORDER BY batch_id DESC OFFSET 0 ROWS FETCH NEXT 100 ROWS ONLY) recent
                  WHERE recent.status = 'COMPLETED'
                  ORDER BY recent.batch_id DESC OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY)

-- name: take-epoch
UPDATE {etl}.lading_epoch SET epoch = {next} WHERE epoch = {epoch}

-- name: start-run
UPDATE {etl}.lading_run
SET status = CASE WHEN generation = 0 THEN 'RUNNING' ELSE 'REPROCESSING' END, started_at = COALESCE(started_at, {now})
WHERE batch_id = {batch_id} AND status = 'QUEUED'

-- name: adopt-run
UPDATE {etl}.lading_run SET holder = {holder} WHERE batch_id = {batch_id}

-- name: end-run
-- Only a run that completed with no rejects has its staging emptied.
UPDATE {etl}.lading_run
SET status = {status}, completed_at = {now}, error_message = {error},
    tidied = CASE WHEN {status} = 'COMPLETED'
                   AND (SELECT SUM(rows_rejected) FROM {etl}.lading_account WHERE batch_id = {batch_id}) = 0
                  THEN 0 ELSE 1 END
WHERE batch_id = {batch_id} AND status IN ('QUEUED', 'RUNNING', 'REPROCESSING', 'STOPPING')

-- name: give-up-attempts
UPDATE {etl}.lading_attempt SET outcome = 'LOST', error_code = 'ATTEMPT_LOST', finished_at = {now}, message = {error}
WHERE batch_id = {batch_id} AND outcome IS NULL

-- name: give-up-steps
UPDATE {etl}.lading_step
SET status = CASE WHEN status = 'RUNNING' THEN 'FAILED' ELSE 'BLOCKED' END, message = {error}, changed_at = {now}
WHERE batch_id = {batch_id} AND status IN ('PENDING', 'READY', 'RUNNING')

-- name: add-steps
INSERT INTO {etl}.lading_step (batch_id, step_name, status, depends_on, load_name, priority, remaining_millis) VALUES {rows}

-- name: set-steps
UPDATE {etl}.lading_step
SET status = {status}, depends_on = {depends_on}, attempt = {next_attempt}, failures = {failures}, losses = {losses},
    not_before = {not_before}, message = {message}, changed_at = {now}
WHERE batch_id = {batch_id} AND step_name IN ({names}) AND attempt = {attempt}

-- name: overdue
SELECT a.batch_id, a.step_name, a.attempt
FROM {etl}.lading_step s
JOIN {etl}.lading_run r ON r.batch_id = s.batch_id
JOIN {etl}.lading_attempt a ON a.batch_id = s.batch_id AND a.step_name = s.step_name AND a.attempt = s.attempt
WHERE s.status = 'RUNNING' AND r.holder = {holder} AND a.outcome IS NULL
  AND (a.lease_expires_at <= {now} OR a.deadline_at <= {now})

-- name: expire
-- The condition stands again because the lease may have been renewed since it was read.
UPDATE {etl}.lading_attempt
SET finished_at = {now},
    outcome = CASE WHEN lease_expires_at <= {now} THEN 'LOST' ELSE 'TIMED_OUT' END,
    error_code = CASE WHEN lease_expires_at <= {now} THEN 'ATTEMPT_LOST' ELSE 'TIMED_OUT' END,
    message = CASE WHEN lease_expires_at <= {now} THEN CONCAT('The worker ', worker, ' stopped renewing its lease.')
                   ELSE 'The step passed its timeout, and its worker could not stop it.' END
WHERE batch_id = {batch_id} AND step_name = {step_name} AND attempt = {attempt} AND outcome IS NULL
  AND (lease_expires_at <= {now} OR deadline_at <= {now})

-- name: move-epoch
UPDATE {etl}.lading_epoch SET epoch = epoch + 1

-- name: withdraw
-- No worker has reserved the attempt, so its number can be given out again.
UPDATE {etl}.lading_step SET status = 'PENDING', attempt = attempt - 1, changed_at = {now}
WHERE status = 'READY' AND changed_at <= {before}
  AND batch_id IN (SELECT r.batch_id FROM {etl}.lading_run r WHERE r.holder = {holder} AND r.status IN ('RUNNING', 'REPROCESSING'))

-- name: running
SELECT COUNT(*) AS n
FROM {etl}.lading_step s
JOIN {etl}.lading_run r ON r.batch_id = s.batch_id
WHERE s.status = 'RUNNING' AND r.holder = {holder}

-- name: unclaimed
SELECT s.batch_id, s.step_name, s.attempt, s.changed_at, {now} AS read_at
FROM {etl}.lading_step s
JOIN {etl}.lading_run r ON r.batch_id = s.batch_id
WHERE s.status = 'READY' AND r.holder = {holder} AND s.changed_at <= {before}
ORDER BY s.priority DESC, s.remaining_millis DESC, s.changed_at, s.step_name
