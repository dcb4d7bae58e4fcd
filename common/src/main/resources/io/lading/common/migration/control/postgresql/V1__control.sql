-- The control store: what should run. All times are UTC.

CREATE TABLE "${etl}".lading_store (
    store_id varchar(36) NOT NULL PRIMARY KEY
);
INSERT INTO "${etl}".lading_store (store_id) VALUES (CAST(gen_random_uuid() AS text));

-- One row. Every change to runs and steps, bar a reservation, gives it a new value.
CREATE TABLE "${etl}".lading_epoch (
    epoch bigint NOT NULL
);
INSERT INTO "${etl}".lading_epoch (epoch) VALUES (0);

-- One row, locked while a project is applied.
CREATE TABLE "${etl}".lading_definition_lock (
    locked_at timestamptz NULL
);
INSERT INTO "${etl}".lading_definition_lock (locked_at) VALUES (NULL);

CREATE TABLE "${etl}".lading_version (
    version_hash  varchar(64) NOT NULL PRIMARY KEY,
    pipeline_name varchar(128) NOT NULL,
    content       text NOT NULL,
    stored_at     timestamptz NOT NULL
);

-- What each step of a version reads and writes.
CREATE TABLE "${etl}".lading_version_table (
    version_hash    varchar(64) NOT NULL,
    step_name       varchar(128) NOT NULL,
    access          varchar(10) NOT NULL,
    connection_name varchar(128) NOT NULL,
    table_name      text NOT NULL
);
CREATE INDEX lading_version_table_step ON "${etl}".lading_version_table (version_hash, step_name);

CREATE TABLE "${etl}".lading_version_column (
    version_hash      varchar(64) NOT NULL,
    step_name         varchar(128) NOT NULL,
    connection_name   varchar(128) NOT NULL,
    table_name        text NOT NULL,
    column_name       text NOT NULL,
    source_connection varchar(128) NOT NULL,
    source_table      text NOT NULL,
    source_column     text NOT NULL
);
CREATE INDEX lading_version_column_step ON "${etl}".lading_version_column (version_hash, step_name);

-- Slots up to scheduled_through have been dealt with. Messages from before triggered_since start nothing.
CREATE TABLE "${etl}".lading_pipeline (
    pipeline_name     varchar(128) NOT NULL PRIMARY KEY,
    version_hash      varchar(64) NOT NULL,
    project_folder    varchar(2000) NOT NULL,
    applied_at        timestamptz NOT NULL,
    schedule_turn     bigint NOT NULL DEFAULT 0,
    scheduled_through timestamptz NOT NULL,
    on_time_through   timestamptz NOT NULL,
    triggered_since   timestamptz NOT NULL,
    paused_at         timestamptz NULL,
    paused_by         varchar(400) NULL,
    pause_reason      text NULL
);

CREATE TABLE "${etl}".lading_pipeline_load (
    load_name     varchar(50) NOT NULL PRIMARY KEY,
    pipeline_name varchar(128) NOT NULL
);

CREATE TABLE "${etl}".lading_run (
    batch_id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_uuid       varchar(36) NOT NULL,
    pipeline_name  varchar(128) NOT NULL,
    trigger_key    varchar(200) NOT NULL,
    triggered_by   varchar(400) NOT NULL,
    status         varchar(20) NOT NULL,
    holder         varchar(36) NOT NULL,
    version_hash   varchar(64) NOT NULL,
    project_folder varchar(2000) NOT NULL,
    window_start   timestamptz NULL,
    window_end     timestamptz NULL,
    parameters     text NOT NULL,
    only_steps     text NULL,
    forced         int NOT NULL,
    resumes        int NOT NULL DEFAULT 0,
    generation     int NOT NULL DEFAULT 0,
    tidied         int NOT NULL DEFAULT 0,
    announced      int NOT NULL DEFAULT 0,
    lineage_due_at timestamptz NULL,
    lineage_begun  int NOT NULL DEFAULT 0,
    lineage_through timestamptz NULL,
    submitted_at   timestamptz NOT NULL,
    stale_at       timestamptz NOT NULL,
    started_at     timestamptz NULL,
    completed_at   timestamptz NULL,
    error_message  text NULL
);
CREATE UNIQUE INDEX lading_run_trigger ON "${etl}".lading_run (pipeline_name, trigger_key);
CREATE UNIQUE INDEX lading_run_one_active ON "${etl}".lading_run (pipeline_name) WHERE status IN ('RUNNING', 'REPROCESSING');
CREATE INDEX lading_run_status ON "${etl}".lading_run (status, tidied);
CREATE INDEX lading_run_announced ON "${etl}".lading_run (announced);
CREATE INDEX lading_run_lineage ON "${etl}".lading_run (lineage_due_at);
CREATE INDEX lading_run_completed ON "${etl}".lading_run (completed_at);
CREATE INDEX lading_run_of_pipeline ON "${etl}".lading_run (pipeline_name, batch_id);

CREATE TABLE "${etl}".lading_step (
    batch_id   bigint NOT NULL,
    step_name  varchar(128) NOT NULL,
    status     varchar(20) NOT NULL,
    depends_on text NOT NULL,
    load_name  varchar(50) NULL,
    attempt    int NOT NULL DEFAULT 0,
    generation int NOT NULL DEFAULT 0,
    failures   int NOT NULL DEFAULT 0,
    losses     int NOT NULL DEFAULT 0,
    withheld   int NOT NULL DEFAULT 0,
    not_before timestamptz NULL,
    changed_at timestamptz NULL,
    message    text NULL,
    PRIMARY KEY (batch_id, step_name)
);
CREATE INDEX lading_step_status ON "${etl}".lading_step (status);

-- The reservation rows: whoever inserts one has the attempt.
CREATE TABLE "${etl}".lading_attempt (
    batch_id           bigint NOT NULL,
    step_name          varchar(128) NOT NULL,
    attempt            int NOT NULL,
    worker             varchar(400) NOT NULL,
    version_hash       varchar(64) NOT NULL,
    claim              varchar(36) NOT NULL,
    released_at        timestamptz NOT NULL,
    reserved_at        timestamptz NOT NULL,
    lease_expires_at   timestamptz NOT NULL,
    deadline_at        timestamptz NULL,
    session_id         int NULL,
    session_login_time varchar(40) NULL,
    fences             text NULL,
    source_read        text NULL,
    rows_done          bigint NULL,
    rows_total         bigint NULL,
    outcome            varchar(20) NULL,
    finished_at        timestamptz NULL,
    rows_affected      bigint NULL,
    log_bytes          bigint NULL,
    largest_log_bytes  bigint NULL,
    message            text NULL,
    PRIMARY KEY (batch_id, step_name, attempt)
);
CREATE INDEX lading_attempt_session ON "${etl}".lading_attempt (finished_at) WHERE session_id IS NOT NULL AND finished_at IS NOT NULL;

-- A copy of the ledger's counts, which may be in another database.
CREATE TABLE "${etl}".lading_account (
    batch_id        bigint NOT NULL,
    load_name       varchar(50) NOT NULL,
    rows_staged     bigint NOT NULL,
    rows_rejected   bigint NOT NULL,
    rows_superseded bigint NOT NULL,
    rows_inserted   bigint NOT NULL,
    rows_updated    bigint NOT NULL,
    rows_unchanged  bigint NOT NULL,
    rows_deleted    bigint NOT NULL,
    PRIMARY KEY (batch_id, load_name)
);

-- Coordinators, which have no slots, and workers.
CREATE TABLE "${etl}".lading_node (
    node_id          varchar(36) NOT NULL PRIMARY KEY,
    node_name        varchar(400) NOT NULL,
    holder           varchar(36) NOT NULL,
    slots            int NOT NULL,
    lease_expires_at timestamptz NOT NULL
);

-- News that asks for a run: a slot, a message, a file, or a written table. Its key makes a repeat harmless.
CREATE TABLE "${etl}".lading_signal (
    signal_id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    pipeline_name varchar(128) NOT NULL,
    cause         varchar(320) NOT NULL,
    event_key     varchar(64) NOT NULL,
    description   varchar(400) NOT NULL,
    status        varchar(20) NOT NULL,
    window_start  timestamptz NULL,
    window_end    timestamptz NULL,
    parameters    text NOT NULL,
    occurred_at   timestamptz NOT NULL,
    received_at   timestamptz NOT NULL,
    trigger_key   varchar(200) NULL
);
CREATE UNIQUE INDEX lading_signal_event ON "${etl}".lading_signal (pipeline_name, event_key);
CREATE INDEX lading_signal_status ON "${etl}".lading_signal (status, pipeline_name, signal_id);

-- How far each pipeline has read its topics. It is kept here, so that a restored store reads again what it has forgotten.
CREATE TABLE "${etl}".lading_offset (
    pipeline_name    varchar(128) NOT NULL,
    topic_id         varchar(64) NOT NULL,
    partition_number int NOT NULL,
    topic            varchar(249) NOT NULL,
    next_offset      bigint NOT NULL,
    PRIMARY KEY (pipeline_name, topic_id, partition_number)
);

-- Messages for others, stored with the change that they tell of, and removed once Kafka has them.
CREATE TABLE "${etl}".lading_outbox (
    message_id  bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    topic       varchar(249) NOT NULL,
    message_key varchar(128) NOT NULL,
    content     text NOT NULL,
    due_at      timestamptz NOT NULL
);

CREATE TABLE "${etl}".lading_alert (
    incident       varchar(64) NOT NULL PRIMARY KEY,
    kind           varchar(40) NOT NULL,
    pipeline_name  varchar(128) NOT NULL,
    version_hash   varchar(64) NOT NULL,
    project_folder varchar(2000) NOT NULL,
    batch_id       bigint NULL,
    step_name      varchar(128) NULL,
    source_read    text NULL,
    message        text NOT NULL,
    command        text NOT NULL,
    raised_at      timestamptz NOT NULL
);
CREATE INDEX lading_alert_raised ON "${etl}".lading_alert (raised_at);

CREATE TABLE "${etl}".lading_alert_delivery (
    incident     varchar(64) NOT NULL,
    route        varchar(140) NOT NULL,
    attempts     int NOT NULL DEFAULT 0,
    due_at       timestamptz NOT NULL,
    delivered_at timestamptz NULL,
    last_error   text NULL,
    PRIMARY KEY (incident, route)
);
CREATE INDEX lading_alert_unsent ON "${etl}".lading_alert_delivery (delivered_at, due_at);

-- The undeclared columns that have been alerted, by the hash of their names.
CREATE TABLE "${etl}".lading_seen_column (
    load_name   varchar(50) NOT NULL,
    column_hash varchar(64) NOT NULL,
    PRIMARY KEY (load_name, column_hash)
);

CREATE TABLE "${etl}".lading_audit (
    audit_id    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    done_at     timestamptz NOT NULL,
    actor       varchar(400) NOT NULL,
    action_name varchar(40) NOT NULL,
    subject     varchar(200) NOT NULL,
    detail      text NOT NULL
);

-- Lets a statement roll back the batch that it is part of. Both stores have it, as they may share a schema.
CREATE OR REPLACE FUNCTION "${etl}".lading_require(holds boolean, message text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF holds IS NOT TRUE THEN
        RAISE EXCEPTION USING ERRCODE = 'LD001', MESSAGE = message;
    END IF;
END
$$;

CREATE VIEW "${etl}".load_accounts AS
SELECT batch_id, load_name, rows_staged, rows_rejected, rows_superseded, rows_inserted, rows_updated, rows_unchanged,
       rows_deleted
FROM "${etl}".lading_account;

CREATE VIEW "${etl}".batch_control AS
SELECT r.batch_id, r.pipeline_name, r.status AS batch_status, r.started_at, r.completed_at,
       CAST(COALESCE(a.rows_staged, 0) AS bigint) AS rows_staged,
       CAST(COALESCE(a.rows_rejected, 0) AS bigint) AS rows_rejected,
       CAST(COALESCE(a.rows_loaded, 0) AS bigint) AS rows_loaded,
       r.error_message, r.window_start, r.window_end, r.triggered_by, r.version_hash, r.run_uuid, r.submitted_at,
       r.resumes
FROM "${etl}".lading_run r
CROSS JOIN LATERAL (
    SELECT SUM(c.rows_staged) AS rows_staged, SUM(c.rows_rejected) AS rows_rejected,
           SUM(CASE WHEN s.status = 'COMPLETED' THEN c.rows_staged - c.rows_rejected - c.rows_superseded
                    ELSE c.rows_inserted + c.rows_updated + c.rows_unchanged END) AS rows_loaded
    FROM "${etl}".lading_account c
    LEFT JOIN "${etl}".lading_step s ON s.batch_id = c.batch_id AND s.load_name = c.load_name
    WHERE c.batch_id = r.batch_id) a;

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
-- The statistics do not know the newest run, so in a plain join the planner would read all its attempts for each step.
LEFT JOIN LATERAL (SELECT * FROM "${etl}".lading_attempt t
                   WHERE t.batch_id = s.batch_id AND t.step_name = s.step_name AND t.attempt = s.attempt LIMIT 1) a ON true
LEFT JOIN "${etl}".lading_account c ON c.batch_id = s.batch_id AND c.load_name = s.load_name;

CREATE VIEW "${etl}".step_attempts AS
SELECT batch_id, step_name, attempt, worker, reserved_at AS started_at, finished_at AS completed_at, lease_expires_at,
       COALESCE(outcome, 'RUNNING') AS outcome, rows_done, rows_total, rows_affected, message, source_read,
       log_bytes, largest_log_bytes AS largest_transaction_log_bytes
FROM "${etl}".lading_attempt;

CREATE VIEW "${etl}".pipeline_control AS
SELECT pipeline_name, version_hash, project_folder, applied_at, paused_at, paused_by, pause_reason
FROM "${etl}".lading_pipeline;

CREATE VIEW "${etl}".trigger_log AS
SELECT s.pipeline_name, s.cause, s.description, s.status AS trigger_status, s.occurred_at, s.received_at,
       s.window_start, s.window_end, r.batch_id
FROM "${etl}".lading_signal s
LEFT JOIN "${etl}".lading_run r ON r.pipeline_name = s.pipeline_name AND r.trigger_key = s.trigger_key;

CREATE VIEW "${etl}".missing_windows AS
SELECT m.pipeline_name, m.window_start, m.window_end, m.reason, m.batch_id
FROM (SELECT pipeline_name, window_start, window_end, status AS reason, batch_id, submitted_at AS since
      FROM "${etl}".lading_run
      WHERE status IN ('FAILED', 'CANCELLED') AND window_start IS NOT NULL AND only_steps IS NULL
      UNION ALL
      SELECT pipeline_name, window_start, window_end, status, NULL, occurred_at
      FROM "${etl}".lading_signal
      WHERE status IN ('MISSED', 'PAUSED')) m
WHERE NOT EXISTS (SELECT 1 FROM "${etl}".lading_run r
                  WHERE r.pipeline_name = m.pipeline_name AND r.status = 'COMPLETED' AND r.only_steps IS NULL
                    AND r.completed_at >= m.since AND r.window_start <= m.window_start AND r.window_end >= m.window_end);

CREATE VIEW "${etl}".alert_log AS
SELECT a.incident, a.kind, a.pipeline_name, a.batch_id, a.step_name, a.source_read, a.message, a.command, a.raised_at,
       (SELECT COUNT(*) FROM "${etl}".lading_alert_delivery d WHERE d.incident = a.incident) AS routes,
       (SELECT COUNT(d.delivered_at) FROM "${etl}".lading_alert_delivery d WHERE d.incident = a.incident) AS delivered
FROM "${etl}".lading_alert a;

CREATE VIEW "${etl}".open_problems AS
SELECT 'UNSENT_ALERT' AS problem, a.pipeline_name, a.batch_id, a.raised_at AS since,
       CONCAT(d.route, ': ', COALESCE(d.last_error, 'not tried yet')) AS detail
FROM "${etl}".lading_alert_delivery d
JOIN "${etl}".lading_alert a ON a.incident = d.incident
WHERE d.delivered_at IS NULL
UNION ALL
SELECT 'STALE_RUN', pipeline_name, batch_id, stale_at, status
FROM "${etl}".lading_run
WHERE status IN ('QUEUED', 'RUNNING', 'REPROCESSING') AND stale_at <= clock_timestamp();

CREATE VIEW "${etl}".audit_trail AS
SELECT audit_id, done_at, actor, action_name, subject, detail FROM "${etl}".lading_audit;

-- By the version of the attempt, since a resume may bring another.
CREATE VIEW "${etl}".table_lineage AS
SELECT a.batch_id, a.step_name, t.access, t.connection_name, t.table_name, a.version_hash, a.finished_at AS completed_at
FROM "${etl}".lading_attempt a
JOIN "${etl}".lading_version_table t ON t.version_hash = a.version_hash AND t.step_name = a.step_name
WHERE a.outcome = 'COMPLETED';

CREATE VIEW "${etl}".column_lineage AS
SELECT a.batch_id, a.step_name, c.connection_name, c.table_name, c.column_name, c.source_connection, c.source_table,
       c.source_column, a.version_hash
FROM "${etl}".lading_attempt a
JOIN "${etl}".lading_version_column c ON c.version_hash = a.version_hash AND c.step_name = a.step_name
WHERE a.outcome = 'COMPLETED';
