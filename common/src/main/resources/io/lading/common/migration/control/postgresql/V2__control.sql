ALTER TABLE "${etl}".lading_attempt ADD error_code varchar(40) NULL;

-- Changed in place, so that the grants on it stay.
CREATE OR REPLACE VIEW "${etl}".step_attempts AS
SELECT batch_id, step_name, attempt, worker, reserved_at AS started_at, finished_at AS completed_at, lease_expires_at,
       COALESCE(outcome, 'RUNNING') AS outcome, rows_done, rows_total, rows_affected, message, source_read,
       log_bytes, largest_log_bytes AS largest_transaction_log_bytes, error_code
FROM "${etl}".lading_attempt;

-- A cancelled run is STOPPING until its steps have stopped, and at the latest until stop_by. No other starts beside it.
ALTER TABLE "${etl}".lading_run ADD stop_by timestamptz NULL;

-- A run whose loads have 'tables' starts once those have been listed for it.
ALTER TABLE "${etl}".lading_run ADD unlisted int NOT NULL DEFAULT 0;
DROP INDEX "${etl}".lading_run_one_active;
CREATE UNIQUE INDEX lading_run_one_active ON "${etl}".lading_run (pipeline_name)
    WHERE status IN ('RUNNING', 'REPROCESSING', 'STOPPING');

-- What apply stored, only apply replaces.
ALTER TABLE "${etl}".lading_pipeline ADD by_apply int NOT NULL DEFAULT 1;
-- Nothing says which command stored the earlier rows. They count as applied, unless only `run` has ever carried their project.
UPDATE "${etl}".lading_pipeline SET by_apply = 0
WHERE project_folder IN (SELECT project_folder FROM "${etl}".lading_run WHERE holder <> 'cluster')
  AND project_folder NOT IN (SELECT project_folder FROM "${etl}".lading_run WHERE holder = 'cluster');

-- Those of the rejected rows that an earlier run had rejected too.
ALTER TABLE "${etl}".lading_account ADD rows_outstanding bigint NOT NULL DEFAULT 0;

CREATE OR REPLACE VIEW "${etl}".load_accounts AS
SELECT batch_id, load_name, rows_staged, rows_rejected, rows_superseded, rows_inserted, rows_updated, rows_unchanged,
       rows_deleted, rows_outstanding
FROM "${etl}".lading_account;

CREATE INDEX lading_attempt_undelivered ON "${etl}".lading_attempt (batch_id, step_name, attempt) WHERE error_code = 'NO_DELIVERY';

CREATE OR REPLACE VIEW "${etl}".missing_windows AS
SELECT m.pipeline_name, m.window_start, m.window_end, m.reason, m.batch_id
FROM (SELECT pipeline_name, window_start, window_end, status AS reason, batch_id, submitted_at AS since
      FROM "${etl}".lading_run
      WHERE status IN ('FAILED', 'CANCELLED') AND window_start IS NOT NULL AND only_steps IS NULL
      UNION ALL
      SELECT pipeline_name, window_start, window_end, status, NULL, occurred_at
      FROM "${etl}".lading_signal
      WHERE status IN ('MISSED', 'PAUSED')
      UNION ALL
      SELECT pipeline_name, window_start, window_end, CAST('NO_DELIVERY' AS varchar(20)), batch_id, completed_at
      FROM "${etl}".lading_run
      WHERE status = 'COMPLETED' AND only_steps IS NULL
        AND batch_id IN (SELECT a.batch_id FROM "${etl}".lading_attempt a
                         JOIN "${etl}".lading_step s ON s.batch_id = a.batch_id AND s.step_name = a.step_name AND s.attempt = a.attempt
                         WHERE a.error_code = 'NO_DELIVERY')) m
WHERE NOT EXISTS (SELECT 1 FROM "${etl}".lading_run r
                  WHERE r.pipeline_name = m.pipeline_name AND r.status = 'COMPLETED' AND r.only_steps IS NULL
                    AND r.completed_at >= m.since AND r.window_start <= m.window_start AND r.window_end >= m.window_end
                    AND r.batch_id <> COALESCE(m.batch_id, 0));

-- Each load's last verification. proven_at: the last that found no difference. turn rises when a coordinator takes one on.
CREATE TABLE "${etl}".lading_proof (
    load_name     varchar(50) NOT NULL PRIMARY KEY,
    pipeline_name varchar(128) NOT NULL,
    turn          bigint NOT NULL DEFAULT 0,
    begun_at      timestamptz NULL,
    verified_at   timestamptz NULL,
    proven_at     timestamptz NULL,
    summary       text NULL
);

CREATE VIEW "${etl}".verifications AS
SELECT pipeline_name, load_name, verified_at, proven_at, summary FROM "${etl}".lading_proof WHERE verified_at IS NOT NULL;

-- The head of each queue is found without reading the rest.
CREATE INDEX lading_run_queue ON "${etl}".lading_run (status, holder, pipeline_name, batch_id);
-- Each of these holds only the runs that one poll looks for, so that no poll reads a queue or the history.
DROP INDEX "${etl}".lading_run_status;
DROP INDEX "${etl}".lading_run_announced;
DROP INDEX "${etl}".lading_run_lineage;
CREATE INDEX lading_run_untidied ON "${etl}".lading_run (holder) WHERE tidied = 0 AND status = 'COMPLETED';
CREATE INDEX lading_run_unlisted ON "${etl}".lading_run (holder) WHERE unlisted = 1 AND status = 'QUEUED';
CREATE INDEX lading_run_unannounced ON "${etl}".lading_run (batch_id, status)
    WHERE announced = 0 AND status IN ('COMPLETED', 'FAILED', 'CANCELLED');
CREATE INDEX lading_run_untold ON "${etl}".lading_run (batch_id, status, lineage_due_at)
    WHERE lineage_due_at IS NOT NULL AND status <> 'QUEUED';

-- Steps that no worker has taken are offered again in the order of these two.
ALTER TABLE "${etl}".lading_step ADD priority int NOT NULL DEFAULT 0, ADD remaining_millis bigint NOT NULL DEFAULT 0;

ALTER TABLE "${etl}".lading_run ADD resumed_at timestamptz NULL;

-- The windows of backfills that have yet to start.
CREATE TABLE "${etl}".lading_backfill_window (
    pipeline_name varchar(128) NOT NULL,
    backfill_name varchar(100) NOT NULL,
    place         int NOT NULL,
    is_refill     int NOT NULL,
    window_start  timestamptz NOT NULL,
    window_end    timestamptz NOT NULL,
    PRIMARY KEY (pipeline_name, backfill_name, place)
);

CREATE TABLE "${etl}".lading_backfill (
    pipeline_name varchar(128) NOT NULL,
    backfill_name varchar(100) NOT NULL,
    environment   text NULL,
    parameters    text NOT NULL,
    forced        int NOT NULL,
    after_run     bigint NOT NULL,
    triggered_by  varchar(400) NOT NULL,
    PRIMARY KEY (pipeline_name, backfill_name)
);

CREATE VIEW "${etl}".backfill_windows AS
SELECT w.pipeline_name, w.window_start, w.window_end, o.environment, o.parameters, o.triggered_by
FROM "${etl}".lading_backfill_window w
JOIN "${etl}".lading_backfill o ON o.pipeline_name = w.pipeline_name AND o.backfill_name = w.backfill_name;

-- Each step's last success that took rows, and its last that took none. They outlast the history.
CREATE TABLE "${etl}".lading_success (
    pipeline_name varchar(128) NOT NULL,
    step_name     varchar(128) NOT NULL,
    took_rows     int NOT NULL,
    batch_id      bigint NOT NULL,
    finished_at   timestamptz NOT NULL,
    PRIMARY KEY (pipeline_name, step_name, took_rows)
);

CREATE INDEX lading_audit_action ON "${etl}".lading_audit (action_name, done_at);
CREATE INDEX lading_alert_kind ON "${etl}".lading_alert (kind);
