-- The control store: what should run. All times are UTC.

CREATE TABLE "${etl}".lading_store (
    store_id nvarchar(36) NOT NULL PRIMARY KEY
);
GO
INSERT INTO "${etl}".lading_store (store_id) VALUES (LOWER(CAST(NEWID() AS nvarchar(36))));
GO

-- One row. Every change to runs and steps, bar a reservation, adds one to it.
CREATE TABLE "${etl}".lading_epoch (
    epoch bigint NOT NULL
);
GO
INSERT INTO "${etl}".lading_epoch (epoch) VALUES (0);
GO

-- One row, locked while a project is applied.
CREATE TABLE "${etl}".lading_definition_lock (
    locked_at datetime2 NULL
);
GO
INSERT INTO "${etl}".lading_definition_lock (locked_at) VALUES (NULL);
GO

CREATE TABLE "${etl}".lading_version (
    version_hash  nvarchar(64) NOT NULL PRIMARY KEY,
    pipeline_name nvarchar(128) NOT NULL,
    content       nvarchar(max) NOT NULL,
    stored_at     datetime2 NOT NULL
);
GO

CREATE TABLE "${etl}".lading_pipeline (
    pipeline_name  nvarchar(128) NOT NULL PRIMARY KEY,
    version_hash   nvarchar(64) NOT NULL,
    project_folder nvarchar(2000) NOT NULL,
    applied_at     datetime2 NOT NULL
);
GO

CREATE TABLE "${etl}".lading_pipeline_load (
    load_name     nvarchar(50) NOT NULL PRIMARY KEY,
    pipeline_name nvarchar(128) NOT NULL
);
GO

CREATE TABLE "${etl}".lading_run (
    batch_id       bigint IDENTITY PRIMARY KEY,
    run_uuid       nvarchar(36) NOT NULL,
    pipeline_name  nvarchar(128) NOT NULL,
    trigger_key    nvarchar(200) NOT NULL,
    triggered_by   nvarchar(400) NOT NULL,
    status         nvarchar(20) NOT NULL,
    holder         nvarchar(36) NOT NULL,
    version_hash   nvarchar(64) NOT NULL,
    project_folder nvarchar(2000) NOT NULL,
    window_start   datetime2 NULL,
    window_end     datetime2 NULL,
    parameters     nvarchar(max) NOT NULL,
    forced         int NOT NULL,
    resumes        int NOT NULL DEFAULT 0,
    generation     int NOT NULL DEFAULT 0,
    tidied         int NOT NULL DEFAULT 0,
    submitted_at   datetime2 NOT NULL,
    started_at     datetime2 NULL,
    completed_at   datetime2 NULL,
    error_message  nvarchar(max) NULL
);
CREATE UNIQUE INDEX lading_run_trigger ON "${etl}".lading_run (pipeline_name, trigger_key);
CREATE UNIQUE INDEX lading_run_one_active ON "${etl}".lading_run (pipeline_name) WHERE status IN (N'RUNNING', N'REPROCESSING');
CREATE INDEX lading_run_status ON "${etl}".lading_run (status, tidied);
GO

CREATE TABLE "${etl}".lading_step (
    batch_id   bigint NOT NULL,
    step_name  nvarchar(128) NOT NULL,
    status     nvarchar(20) NOT NULL,
    depends_on nvarchar(max) NOT NULL,
    load_name  nvarchar(50) NULL,
    attempt    int NOT NULL DEFAULT 0,
    generation int NOT NULL DEFAULT 0,
    failures   int NOT NULL DEFAULT 0,
    losses     int NOT NULL DEFAULT 0,
    not_before datetime2 NULL,
    changed_at datetime2 NULL,
    message    nvarchar(max) NULL,
    PRIMARY KEY (batch_id, step_name)
);
CREATE INDEX lading_step_status ON "${etl}".lading_step (status);
GO

-- The reservation rows: whoever inserts one has the attempt.
CREATE TABLE "${etl}".lading_attempt (
    batch_id           bigint NOT NULL,
    step_name          nvarchar(128) NOT NULL,
    attempt            int NOT NULL,
    worker             nvarchar(400) NOT NULL,
    reserved_at        datetime2 NOT NULL,
    lease_expires_at   datetime2 NOT NULL,
    deadline_at        datetime2 NULL,
    session_id         int NULL,
    session_login_time nvarchar(40) NULL,
    fences             nvarchar(max) NULL,
    rows_done          bigint NULL,
    rows_total         bigint NULL,
    outcome            nvarchar(20) NULL,
    finished_at        datetime2 NULL,
    rows_affected      bigint NULL,
    message            nvarchar(max) NULL,
    PRIMARY KEY (batch_id, step_name, attempt)
);
CREATE INDEX lading_attempt_session ON "${etl}".lading_attempt (session_id) WHERE session_id IS NOT NULL;
GO

-- A copy of the ledger's counts, which may be in another database.
CREATE TABLE "${etl}".lading_account (
    batch_id        bigint NOT NULL,
    load_name       nvarchar(50) NOT NULL,
    rows_staged     bigint NOT NULL,
    rows_rejected   bigint NOT NULL,
    rows_superseded bigint NOT NULL,
    rows_inserted   bigint NOT NULL,
    rows_updated    bigint NOT NULL,
    rows_unchanged  bigint NOT NULL,
    rows_deleted    bigint NOT NULL,
    PRIMARY KEY (batch_id, load_name)
);
GO

-- Coordinators, which have no slots, and workers.
CREATE TABLE "${etl}".lading_node (
    node_id          nvarchar(36) NOT NULL PRIMARY KEY,
    node_name        nvarchar(400) NOT NULL,
    holder           nvarchar(36) NOT NULL,
    slots            int NOT NULL,
    lease_expires_at datetime2 NOT NULL
);
GO

CREATE TABLE "${etl}".lading_audit (
    audit_id    bigint IDENTITY PRIMARY KEY,
    done_at     datetime2 NOT NULL,
    actor       nvarchar(400) NOT NULL,
    action_name nvarchar(40) NOT NULL,
    subject     nvarchar(200) NOT NULL,
    detail      nvarchar(max) NOT NULL
);
GO

CREATE VIEW "${etl}".load_accounts AS
SELECT batch_id, load_name, rows_staged, rows_rejected, rows_superseded, rows_inserted, rows_updated, rows_unchanged,
       rows_deleted
FROM "${etl}".lading_account;
GO

CREATE VIEW "${etl}".batch_control AS
SELECT r.batch_id, r.pipeline_name, r.status AS batch_status, r.started_at, r.completed_at,
       CAST(COALESCE(a.rows_staged, 0) AS bigint) AS rows_staged,
       CAST(COALESCE(a.rows_rejected, 0) AS bigint) AS rows_rejected,
       CAST(COALESCE(CASE WHEN r.status = 'COMPLETED' THEN a.rows_valid ELSE a.rows_written END, 0) AS bigint) AS rows_loaded,
       r.error_message, r.window_start, r.window_end, r.triggered_by, r.version_hash, r.run_uuid
FROM "${etl}".lading_run r
LEFT JOIN (SELECT batch_id, SUM(rows_staged) AS rows_staged, SUM(rows_rejected) AS rows_rejected,
                  SUM(rows_staged - rows_rejected - rows_superseded) AS rows_valid,
                  SUM(rows_inserted + rows_updated + rows_unchanged) AS rows_written
           FROM "${etl}".lading_account
           GROUP BY batch_id) a ON a.batch_id = r.batch_id;
GO

CREATE VIEW "${etl}".step_control AS
SELECT s.batch_id, s.step_name, s.status AS step_status, s.depends_on,
       (SELECT COUNT(*) FROM "${etl}".lading_attempt t WHERE t.batch_id = s.batch_id AND t.step_name = s.step_name)
           AS attempts,
       a.worker,
       (SELECT MIN(t.reserved_at) FROM "${etl}".lading_attempt t WHERE t.batch_id = s.batch_id AND t.step_name = s.step_name)
           AS started_at,
       CASE WHEN s.status IN ('COMPLETED', 'FAILED', 'SKIPPED', 'CANCELLED') THEN COALESCE(a.finished_at, s.changed_at)
           END AS completed_at,
       a.rows_affected, c.rows_inserted, c.rows_updated, c.rows_deleted, c.rows_unchanged, a.rows_done, a.rows_total,
       CASE WHEN s.status NOT IN ('COMPLETED', 'SKIPPED') THEN s.message END AS error_message,
       CASE WHEN s.status IN ('COMPLETED', 'SKIPPED') THEN s.message END AS note
FROM "${etl}".lading_step s
LEFT JOIN "${etl}".lading_attempt a ON a.batch_id = s.batch_id AND a.step_name = s.step_name AND a.attempt = s.attempt
LEFT JOIN "${etl}".lading_account c ON c.batch_id = s.batch_id AND c.load_name = s.load_name;
GO

CREATE VIEW "${etl}".step_attempts AS
SELECT batch_id, step_name, attempt, worker, reserved_at AS started_at, finished_at AS completed_at, lease_expires_at,
       COALESCE(outcome, 'RUNNING') AS outcome, rows_done, rows_total, rows_affected, message
FROM "${etl}".lading_attempt;
GO
