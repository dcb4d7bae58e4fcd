-- name: store-id
SELECT store_id FROM {etl}.lading_store

-- name: next-epoch
UPDATE {etl}.lading_epoch SET epoch = epoch + 1

-- name: audit
INSERT INTO {etl}.lading_audit (done_at, actor, action_name, subject, detail)
VALUES ({now}, {actor}, {action}, {subject}, {detail})

-- name: lock-definitions
UPDATE {etl}.lading_definition_lock SET locked_at = {now}

-- name: version
SELECT pipeline_name, content FROM {etl}.lading_version WHERE version_hash = {hash}

-- name: applied
SELECT p.*, {now} AS read_at FROM {etl}.lading_pipeline p

-- name: store-version
INSERT INTO {etl}.lading_version (version_hash, pipeline_name, content, stored_at)
SELECT {hash}, {pipeline}, {content}, {now}
WHERE NOT EXISTS (SELECT 1 FROM {etl}.lading_version WHERE version_hash = {hash})

-- name: move-pipeline
UPDATE {etl}.lading_pipeline SET version_hash = {hash}, project_folder = {folder}, applied_at = {now}
WHERE pipeline_name = {pipeline}

-- name: add-pipeline
INSERT INTO {etl}.lading_pipeline (pipeline_name, version_hash, project_folder, applied_at, scheduled_through,
                                   on_time_through, triggered_since)
VALUES ({pipeline}, {hash}, {folder}, {now}, {now}, {now}, {now})

-- name: mark-folder
UPDATE {etl}.lading_pipeline SET by_apply = {by_apply} WHERE project_folder = {folder}

-- name: stored-by-apply
SELECT pipeline_name FROM {etl}.lading_pipeline WHERE by_apply = 1

-- name: remove-pipeline
DELETE FROM {etl}.lading_pipeline WHERE pipeline_name = {pipeline}

-- name: restart-schedule
UPDATE {etl}.lading_pipeline SET schedule_turn = schedule_turn + 1, scheduled_through = {now}, on_time_through = {now}
WHERE pipeline_name = {pipeline}

-- name: restart-trigger
UPDATE {etl}.lading_pipeline SET triggered_since = {now} WHERE pipeline_name = {pipeline}

-- name: forget-offsets
DELETE FROM {etl}.lading_offset WHERE pipeline_name = {pipeline} AND topic = {topic}

-- name: pause
UPDATE {etl}.lading_pipeline SET paused_at = {now}, paused_by = {actor}, pause_reason = {detail}
WHERE pipeline_name = {subject} AND paused_at IS NULL

-- name: unpause
UPDATE {etl}.lading_pipeline SET paused_at = NULL, paused_by = NULL, pause_reason = NULL
WHERE pipeline_name = {subject} AND paused_at IS NOT NULL

-- name: release-loads-of-folder
DELETE FROM {etl}.lading_pipeline_load
WHERE pipeline_name IN (SELECT pipeline_name FROM {etl}.lading_pipeline WHERE project_folder = {folder})

-- name: release-loads
DELETE FROM {etl}.lading_pipeline_load WHERE pipeline_name = {pipeline}

-- name: load-owner
SELECT pipeline_name FROM {etl}.lading_pipeline_load WHERE load_name = {load}

-- name: claim-load
INSERT INTO {etl}.lading_pipeline_load (load_name, pipeline_name) VALUES ({load}, {pipeline})

-- name: submit-run
INSERT INTO {etl}.lading_run (run_uuid, pipeline_name, trigger_key, triggered_by, status, holder, version_hash,
                              project_folder, window_start, window_end, parameters, only_steps, forced, submitted_at,
                              stale_at, lineage_due_at, unlisted)
VALUES ({uuid}, {pipeline}, {trigger_key}, {triggered_by}, 'QUEUED', {holder}, {hash},
        {folder}, {window_start}, {window_end}, {parameters}, {only}, {forced}, {now}, {stale_at}, {lineage_due_at}, {unlisted})

-- name: run
SELECT * FROM {etl}.lading_run WHERE batch_id = {batch_id}

-- name: run-by-trigger
SELECT * FROM {etl}.lading_run WHERE pipeline_name = {pipeline} AND trigger_key = {trigger_key}

-- name: latest-triggered
SELECT * FROM {etl}.lading_run
WHERE batch_id = (SELECT MAX(batch_id) FROM {etl}.lading_run WHERE pipeline_name = {pipeline} AND trigger_key LIKE {pattern})

-- name: latest-run
SELECT * FROM {etl}.lading_run WHERE batch_id = (SELECT MAX(batch_id) FROM {etl}.lading_run)

-- name: later-started-run
SELECT batch_id FROM {etl}.lading_run
WHERE pipeline_name = {pipeline} AND batch_id > {batch_id} AND started_at IS NOT NULL
ORDER BY batch_id OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY

-- name: resume-run
-- A run whose process died stays RUNNING, so that no queued run starts beside its attempts.
UPDATE {etl}.lading_run
SET status = CASE WHEN status IN ('RUNNING', 'REPROCESSING') THEN status ELSE 'QUEUED' END,
    resumes = resumes + 1, generation = {generation}, forced = {forced}, holder = {holder},
    version_hash = {hash}, project_folder = {folder}, parameters = {parameters},
    unlisted = CASE WHEN status IN ('RUNNING', 'REPROCESSING') THEN 0 ELSE {unlisted} END,
    resumed_at = {now}, completed_at = NULL, error_message = NULL,
    stale_at = {stale_at}, announced = 0, lineage_due_at = {lineage_due_at}
WHERE batch_id = {batch_id} AND status = {status} AND status <> 'STOPPING' AND resumes = {resumes}
  AND NOT EXISTS (SELECT 1 FROM {etl}.lading_run later
                  WHERE later.pipeline_name = {pipeline} AND later.batch_id > {batch_id}
                    AND later.started_at IS NOT NULL)

-- name: reset-steps
UPDATE {etl}.lading_step
SET status = 'PENDING', failures = 0, losses = 0, not_before = NULL, message = NULL, changed_at = {now}
WHERE batch_id = {batch_id} AND status IN ('PENDING', 'READY', 'FAILED', 'BLOCKED', 'CANCELLED')

-- name: reset-named-steps
UPDATE {etl}.lading_step SET status = 'PENDING', generation = {generation}, withheld = 0, message = NULL, changed_at = {now}
WHERE batch_id = {batch_id} AND step_name IN ({names})

-- name: steps-in-status
SELECT step_name FROM {etl}.lading_step WHERE batch_id = {batch_id} AND status = {status} AND withheld = 0

-- name: skip-step
UPDATE {etl}.lading_step SET status = 'SKIPPED', withheld = 1, not_before = NULL, message = {note}, changed_at = {now}
WHERE batch_id = {batch_id} AND step_name = {step_name} AND status NOT IN ('RUNNING', 'COMPLETED')

-- name: unblock-steps
-- The coordinator blocks again those that still have a cause.
UPDATE {etl}.lading_step SET status = 'PENDING', message = NULL, changed_at = {now}
WHERE batch_id = {batch_id} AND status = 'BLOCKED'

-- name: step-generation
SELECT generation FROM {etl}.lading_step WHERE batch_id = {batch_id} AND step_name = {step_name}

-- name: runs-to-tidy
SELECT * FROM {etl}.lading_run WHERE tidied = 0 AND status = 'COMPLETED' AND holder = {holder}

-- name: mark-tidied
UPDATE {etl}.lading_run SET tidied = 1 WHERE batch_id = {batch_id}

-- name: renew-node
UPDATE {etl}.lading_node SET lease_expires_at = {expiry} WHERE node_id = {node_id}

-- name: add-node
INSERT INTO {etl}.lading_node (node_id, node_name, holder, slots, lease_expires_at)
VALUES ({node_id}, {name}, {holder}, {slots}, {expiry})

-- name: remove-node
DELETE FROM {etl}.lading_node WHERE node_id = {node_id}

-- name: remove-old-nodes
DELETE FROM {etl}.lading_node WHERE lease_expires_at < {long_ago}

-- name: live-nodes
SELECT node_id, node_name, holder, slots FROM {etl}.lading_node WHERE lease_expires_at > {now}

-- name: steps-of-leavers
SELECT COUNT(*) AS n
FROM {etl}.lading_step s
JOIN {etl}.lading_run r ON r.batch_id = s.batch_id
JOIN {etl}.lading_attempt a ON a.batch_id = s.batch_id AND a.step_name = s.step_name AND a.attempt = s.attempt
WHERE s.status = 'RUNNING' AND r.holder = {holder} AND NOT EXISTS (SELECT 1 FROM {etl}.lading_node n WHERE n.node_name = a.worker)

-- name: expire-attempts
UPDATE {etl}.lading_attempt SET lease_expires_at = {now} WHERE outcome IS NULL AND worker = {worker}

-- name: step-report
SELECT step_name, step_status, attempts, worker, started_at, completed_at, rows_affected, rows_done, rows_total,
       error_message,
       CASE WHEN step_status <> 'RUNNING' THEN note
            ELSE (SELECT MAX(a.message) FROM {etl}.lading_attempt a
                  WHERE a.batch_id = c.batch_id AND a.step_name = c.step_name AND a.outcome IS NULL) END AS note,
       CASE WHEN step_status IN ('FAILED', 'PENDING') AND error_message IS NOT NULL
            THEN (SELECT a.error_code FROM {etl}.lading_step s
                  JOIN {etl}.lading_attempt a ON a.batch_id = s.batch_id AND a.step_name = s.step_name AND a.attempt = s.attempt
                  WHERE s.batch_id = c.batch_id AND s.step_name = c.step_name) END AS error_code
FROM {etl}.step_control c
WHERE batch_id = {batch_id}

-- name: counts-report
SELECT * FROM {etl}.load_accounts WHERE batch_id = {batch_id}

-- name: source-report
SELECT step_name, source_read FROM {etl}.lading_attempt
WHERE batch_id = {batch_id} AND source_read IS NOT NULL
ORDER BY reserved_at

-- name: add-tables
INSERT INTO {etl}.lading_version_table (version_hash, step_name, access, connection_name, table_name) VALUES {rows}

-- name: add-columns
INSERT INTO {etl}.lading_version_column (version_hash, step_name, connection_name, table_name, column_name,
                                         source_connection, source_table, source_column)
VALUES {rows}

-- name: unlisted-runs
SELECT * FROM {etl}.lading_run r
WHERE status = 'QUEUED' AND unlisted = 1 AND holder = {holder}
  AND NOT EXISTS (SELECT 1 FROM {etl}.lading_run earlier
                  WHERE earlier.pipeline_name = r.pipeline_name AND earlier.batch_id < r.batch_id
                    AND earlier.status IN ('QUEUED', 'RUNNING', 'REPROCESSING', 'STOPPING'))

-- name: list-run
UPDATE {etl}.lading_run SET version_hash = {hash}, unlisted = 0
WHERE batch_id = {batch_id} AND status = 'QUEUED' AND unlisted = 1 AND resumes = {resumes}
