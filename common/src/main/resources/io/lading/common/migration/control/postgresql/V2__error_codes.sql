ALTER TABLE "${etl}".lading_attempt ADD error_code varchar(40) NULL;

-- Changed in place, so that the grants on it stay.
CREATE OR REPLACE VIEW "${etl}".step_attempts AS
SELECT batch_id, step_name, attempt, worker, reserved_at AS started_at, finished_at AS completed_at, lease_expires_at,
       COALESCE(outcome, 'RUNNING') AS outcome, rows_done, rows_total, rows_affected, message, source_read,
       log_bytes, largest_log_bytes AS largest_transaction_log_bytes, error_code
FROM "${etl}".lading_attempt;

-- A cancelled run is STOPPING until its steps have stopped, and at the latest until stop_by. No other starts beside it.
ALTER TABLE "${etl}".lading_run ADD stop_by timestamptz NULL;
DROP INDEX "${etl}".lading_run_one_active;
CREATE UNIQUE INDEX lading_run_one_active ON "${etl}".lading_run (pipeline_name)
    WHERE status IN ('RUNNING', 'REPROCESSING', 'STOPPING');

-- What apply stored, only apply replaces.
ALTER TABLE "${etl}".lading_pipeline ADD by_apply int NOT NULL DEFAULT 1;
-- Nothing says which command stored the earlier rows. They count as applied, unless only `run` has ever carried their project.
UPDATE "${etl}".lading_pipeline SET by_apply = 0
WHERE project_folder IN (SELECT project_folder FROM "${etl}".lading_run WHERE holder <> 'cluster')
  AND project_folder NOT IN (SELECT project_folder FROM "${etl}".lading_run WHERE holder = 'cluster');
