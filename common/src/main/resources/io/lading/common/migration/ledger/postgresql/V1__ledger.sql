-- The ledger: what is committed in this database. It changes in the same transactions as the data. All times are UTC.

-- One row: the control store whose runs may write here.
CREATE TABLE "${etl}".lading_ledger_owner (
    store_id varchar(36) NULL
);
INSERT INTO "${etl}".lading_ledger_owner (store_id) VALUES (NULL);

-- A writer adds one to the token when it starts, and commits only while the token is still its own.
CREATE TABLE "${etl}".lading_fence (
    resource_name varchar(400) NOT NULL PRIMARY KEY,
    token         bigint NOT NULL
);

-- A SQL step's mark. Unless it is done, the step's code has begun to commit by itself.
CREATE TABLE "${etl}".lading_step_mark (
    run_uuid      varchar(36) NOT NULL,
    step_name     varchar(128) NOT NULL,
    resumes       int NOT NULL,
    done          int NOT NULL,
    rows_affected bigint NULL,
    PRIMARY KEY (run_uuid, step_name)
);

-- The staging tables that Lading made, and whose rows are in them.
CREATE TABLE "${etl}".lading_staging (
    staging_name varchar(200) NOT NULL PRIMARY KEY,
    layout_hash  varchar(64) NOT NULL,
    load_id      bigint NULL
);

-- One load of one run, with its checkpoint and its counts.
CREATE TABLE "${etl}".lading_load (
    load_id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_uuid        varchar(36) NOT NULL,
    load_name       varchar(50) NOT NULL,
    batch_id        bigint NOT NULL,
    resumes         int NOT NULL,
    table_name      varchar(300) NOT NULL,
    table_key       varchar(300) NOT NULL,
    definition      text NULL,
    staging_hash    varchar(64) NOT NULL,
    load_hash       varchar(64) NOT NULL,
    project_folder  varchar(2000) NOT NULL,
    window_start    timestamptz NULL,
    window_end      timestamptz NULL,
    parameters      text NOT NULL,
    phase           varchar(20) NOT NULL,
    note            text NULL,
    cleared_through bigint NOT NULL DEFAULT 0,
    loaded_through  bigint NOT NULL DEFAULT 0,
    rows_staged     bigint NOT NULL DEFAULT 0,
    rows_rejected   bigint NOT NULL DEFAULT 0,
    rows_superseded bigint NOT NULL DEFAULT 0,
    rows_inserted   bigint NOT NULL DEFAULT 0,
    rows_updated    bigint NOT NULL DEFAULT 0,
    rows_unchanged  bigint NOT NULL DEFAULT 0,
    rows_deleted    bigint NOT NULL DEFAULT 0,
    changed_at      timestamptz NOT NULL
);
CREATE UNIQUE INDEX lading_load_of_run ON "${etl}".lading_load (run_uuid, load_name);
CREATE INDEX lading_load_phase ON "${etl}".lading_load (phase, load_name);

-- The files that a load pinned. Once accepted, a row is the file's receipt.
CREATE TABLE "${etl}".lading_file (
    load_id     bigint NOT NULL,
    file_number bigint NOT NULL,
    file_name   varchar(2000) NOT NULL,
    size_bytes  bigint NOT NULL,
    sha256      varchar(64) NOT NULL,
    pinned_at   timestamptz NOT NULL,
    accepted_at timestamptz NULL,
    PRIMARY KEY (load_id, file_number)
);

CREATE TABLE "${etl}".lading_fault (
    load_id     bigint NOT NULL,
    staged_row  bigint NOT NULL,
    file_number bigint NOT NULL,
    source_line bigint NOT NULL,
    source_key  text NULL,
    column_name text NULL,
    raw_value   text NULL,
    error_type  varchar(20) NOT NULL,
    detail      text NULL,
    logged_at   timestamptz NOT NULL
);
CREATE INDEX lading_fault_row ON "${etl}".lading_fault (load_id, staged_row);

-- Rejected rows, whole, as CSV of the declared columns. They outlast staging.
CREATE TABLE "${etl}".lading_reject (
    load_id     bigint NOT NULL,
    staged_row  bigint NOT NULL,
    file_number bigint NOT NULL,
    source_line bigint NOT NULL,
    raw_row     text NOT NULL,
    PRIMARY KEY (load_id, staged_row)
);

-- Lets a statement roll back the batch that it is part of. Both stores have it, as they may share a schema.
CREATE OR REPLACE FUNCTION "${etl}".lading_require(holds boolean, message text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF holds IS NOT TRUE THEN
        RAISE EXCEPTION USING ERRCODE = 'LD001', MESSAGE = message;
    END IF;
END
$$;

CREATE VIEW "${etl}".data_quality_log AS
SELECT l.batch_id, l.table_name, q.column_name, q.source_key, f.file_name AS source_file, q.source_line, q.raw_value,
       q.error_type, q.logged_at, l.load_name, q.detail, l.run_uuid
FROM "${etl}".lading_fault q
JOIN "${etl}".lading_load l ON l.load_id = q.load_id
JOIN "${etl}".lading_file f ON f.load_id = q.load_id AND f.file_number = q.file_number;

CREATE VIEW "${etl}".rejected_rows AS
SELECT l.batch_id, l.load_name, l.table_name, f.file_name AS source_file, r.source_line, r.raw_row, l.run_uuid
FROM "${etl}".lading_reject r
JOIN "${etl}".lading_load l ON l.load_id = r.load_id
JOIN "${etl}".lading_file f ON f.load_id = r.load_id AND f.file_number = r.file_number;

CREATE VIEW "${etl}".file_receipts AS
SELECT l.batch_id, l.load_name, f.file_name AS source_file, f.size_bytes, f.sha256, f.accepted_at,
       l.window_start, l.window_end
FROM "${etl}".lading_file f
JOIN "${etl}".lading_load l ON l.load_id = f.load_id
WHERE f.accepted_at IS NOT NULL;

CREATE VIEW "${etl}".load_checkpoints AS
SELECT batch_id, load_name, table_name, phase, rows_staged, loaded_through, rows_rejected, rows_superseded,
       rows_inserted, rows_updated, rows_unchanged, rows_deleted, window_start, window_end, changed_at
FROM "${etl}".lading_load;
