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

-- A SQL step's mark. Unless it is done, the step's code has begun to commit by itself, or its package or job has begun.
CREATE TABLE "${etl}".lading_step_mark (
    run_uuid      varchar(36) NOT NULL,
    step_name     varchar(128) NOT NULL,
    resumes       int NOT NULL,
    generation    int NOT NULL,
    done          int NOT NULL,
    execution     varchar(100) NULL,
    rows_affected bigint NULL,
    PRIMARY KEY (run_uuid, step_name)
);

-- The staging tables that Lading made, and whose rows are in them.
CREATE TABLE "${etl}".lading_staging (
    staging_name varchar(200) NOT NULL PRIMARY KEY,
    layout_hash  varchar(64) NOT NULL,
    load_id      bigint NULL
);

-- One load of one run, with its checkpoint and its counts. Reprocessing adds a row, which replaces the older when it is done.
CREATE TABLE "${etl}".lading_load (
    load_id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_uuid        varchar(36) NOT NULL,
    load_name       varchar(50) NOT NULL,
    batch_id        bigint NOT NULL,
    resumes         int NOT NULL,
    generation      int NOT NULL,
    from_kept       int NOT NULL,
    voided          int NOT NULL DEFAULT 0,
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
    extraction      text NOT NULL,
    resume_key      text NULL,
    note            text NULL,
    load_note       text NULL,
    findings        text NULL,
    cleared_through bigint NOT NULL DEFAULT 0,
    loaded_through  bigint NOT NULL DEFAULT 0,
    rows_staged     bigint NOT NULL DEFAULT 0,
    rows_rejected   bigint NOT NULL DEFAULT 0,
    rows_superseded bigint NOT NULL DEFAULT 0,
    rows_inserted   bigint NOT NULL DEFAULT 0,
    rows_updated    bigint NOT NULL DEFAULT 0,
    rows_unchanged  bigint NOT NULL DEFAULT 0,
    rows_deleted    bigint NOT NULL DEFAULT 0,
    delete_events   bigint NOT NULL DEFAULT 0,
    started_at      timestamptz NOT NULL,
    changed_at      timestamptz NOT NULL
);
-- They cover every search, so that none waits for the row of another load, which a chunk keeps locked.
CREATE INDEX lading_load_by_name ON "${etl}".lading_load (load_name, run_uuid)
    INCLUDE (table_key, phase, voided, window_start, window_end);
CREATE INDEX lading_load_by_table ON "${etl}".lading_load (table_key, phase) INCLUDE (voided);

-- How far each incremental source has been loaded.
CREATE TABLE "${etl}".lading_position (
    load_name   varchar(50) NOT NULL PRIMARY KEY,
    table_key   varchar(300) NOT NULL,
    source_kind varchar(800) NOT NULL,
    reached     varchar(400) NOT NULL,
    fingerprint text NOT NULL,
    batch_id    bigint NOT NULL,
    advanced_at timestamptz NOT NULL
);

-- The files that a load pinned. Once accepted, a row is the file's receipt.
-- A database source, and rejects that are carried over from another load's file, have a row with no hash.
CREATE TABLE "${etl}".lading_file (
    load_id     bigint NOT NULL,
    file_number bigint NOT NULL,
    file_name   varchar(2000) NOT NULL,
    size_bytes  bigint NOT NULL,
    sha256      varchar(64) NOT NULL,
    control     text NULL,
    from_load   bigint NOT NULL,
    from_file   bigint NOT NULL,
    pinned_at   timestamptz NOT NULL,
    accepted_at timestamptz NULL,
    PRIMARY KEY (load_id, file_number)
);

-- The part of a load's input that one worker stages, with its checkpoint: some of the files, or a range of a source's keys.
CREATE TABLE "${etl}".lading_shard (
    load_id     bigint NOT NULL,
    shard       int NOT NULL,
    first_file  int NOT NULL,
    last_file   int NOT NULL,
    after_key   text NULL,
    through_key text NULL,
    rows_staged bigint NOT NULL DEFAULT 0,
    resume_key  text NULL,
    done        int NOT NULL DEFAULT 0,
    faultless   int NOT NULL DEFAULT 0,
    note        text NULL,
    PRIMARY KEY (load_id, shard)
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
    spellings   varchar(500) NULL,
    retry       int NOT NULL DEFAULT 0,
    masked      int NOT NULL,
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

-- What became of each staged row of a load with a key. No index on the keys, which every load would pay for.
-- A row here holds up to 4,096 of them, in arrays that are of one length or empty. A key of one integer is kept as a number, and as text only
-- where the source spelled it otherwise. Any other target key is NULL where it is spelled as the source key is.
-- With a range_length, it holds one line and one number, and stands for that many rows in which both go up by one.
CREATE TABLE "${etl}".lading_row (
    load_id      bigint NOT NULL,
    file_number  bigint NOT NULL,
    outcome      varchar(20) NOT NULL,
    source_lines bigint[] NOT NULL,
    key_numbers  bigint[] NOT NULL,
    source_keys  text[] NOT NULL,
    target_keys  text[] NOT NULL,
    range_length bigint NULL
);
-- Compressing them would take longer than the load.
ALTER TABLE "${etl}".lading_row ALTER source_lines SET STORAGE EXTERNAL, ALTER key_numbers SET STORAGE EXTERNAL,
    ALTER source_keys SET STORAGE EXTERNAL, ALTER target_keys SET STORAGE EXTERNAL;
-- So would analyzing their elements, which no query is planned by.
ALTER TABLE "${etl}".lading_row ALTER source_lines SET STATISTICS 0, ALTER key_numbers SET STATISTICS 0,
    ALTER source_keys SET STATISTICS 0, ALTER target_keys SET STATISTICS 0;
CREATE INDEX lading_row_load ON "${etl}".lading_row (load_id);

-- One run of a SQL step that says which rows it made from which.
CREATE TABLE "${etl}".lading_link_set (
    set_id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_uuid      varchar(36) NOT NULL,
    step_name     varchar(128) NOT NULL,
    batch_id      bigint NOT NULL,
    pipeline_name varchar(128) NOT NULL,
    version_hash  varchar(64) NOT NULL,
    from_table    varchar(300) NOT NULL,
    to_table      varchar(300) NOT NULL,
    recorded_at   timestamptz NOT NULL
);
CREATE INDEX lading_link_set_step ON "${etl}".lading_link_set (run_uuid, step_name);

CREATE TABLE "${etl}".lading_link (
    set_id     bigint NOT NULL,
    source_key text NULL,
    target_key text NULL
);
CREATE INDEX lading_link_set_id ON "${etl}".lading_link USING brin (set_id);

CREATE VIEW "${etl}".lading_latest_load AS
SELECT l.load_id, l.batch_id, l.run_uuid, l.load_name, l.table_name
FROM "${etl}".lading_load l
WHERE NOT EXISTS (SELECT 1 FROM "${etl}".lading_load later
                  WHERE later.load_name = l.load_name AND later.run_uuid = l.run_uuid AND later.load_id > l.load_id);

CREATE VIEW "${etl}".source_positions AS
SELECT load_name, source_kind, reached, batch_id, advanced_at FROM "${etl}".lading_position;

CREATE VIEW "${etl}".data_quality_log AS
SELECT l.batch_id, l.table_name, q.column_name, q.source_key, f.file_name AS source_file, q.source_line, q.raw_value,
       q.error_type, q.logged_at, l.load_name, q.detail, l.run_uuid
FROM "${etl}".lading_fault q
JOIN "${etl}".lading_latest_load l ON l.load_id = q.load_id
JOIN "${etl}".lading_file f ON f.load_id = q.load_id AND f.file_number = q.file_number;

CREATE VIEW "${etl}".rejected_rows AS
SELECT l.batch_id, l.load_name, l.table_name, f.file_name AS source_file, r.source_line,
       CASE WHEN r.masked = 0 THEN r.raw_row ELSE '***' END AS raw_row, l.run_uuid
FROM "${etl}".lading_reject r
JOIN "${etl}".lading_latest_load l ON l.load_id = r.load_id
JOIN "${etl}".lading_file f ON f.load_id = r.load_id AND f.file_number = r.file_number;

CREATE VIEW "${etl}".file_receipts AS
SELECT l.batch_id, l.load_name, f.file_name AS source_file, f.size_bytes, f.sha256, f.accepted_at,
       l.window_start, l.window_end
FROM "${etl}".lading_file f
JOIN "${etl}".lading_load l ON l.load_id = f.load_id
WHERE f.accepted_at IS NOT NULL AND f.sha256 <> '' AND l.voided = 0;

CREATE VIEW "${etl}".load_checkpoints AS
SELECT batch_id, load_name, table_name, phase, rows_staged, loaded_through, rows_rejected, rows_superseded,
       rows_inserted, rows_updated, rows_unchanged, rows_deleted, window_start, window_end, changed_at
FROM "${etl}".lading_load
WHERE load_id IN (SELECT load_id FROM "${etl}".lading_latest_load);

CREATE VIEW "${etl}".row_lineage AS
SELECT l.batch_id, l.load_name, l.table_key AS table_name, COALESCE(r.source_key, r.key_number::text) AS source_key, r.outcome,
       CASE WHEN r.outcome IN ('INSERTED', 'UPDATED', 'UNCHANGED', 'DELETED')
            THEN COALESCE(r.key_number::text, r.target_key, r.source_key) END AS target_key,
       f.file_name AS source_file, r.source_line, l.load_hash AS rule_version, l.changed_at AS loaded_at, l.run_uuid, l.load_id
FROM (SELECT load_id, file_number, outcome, unnest(source_lines) AS source_line, unnest(source_keys) AS source_key,
             unnest(target_keys) AS target_key, unnest(key_numbers) AS key_number
      FROM "${etl}".lading_row
      WHERE range_length IS NULL
      UNION ALL
      SELECT load_id, file_number, outcome, source_lines[1] + generate_series(0, range_length - 1), NULL, NULL,
             key_numbers[1] + generate_series(0, range_length - 1)
      FROM "${etl}".lading_row
      WHERE range_length IS NOT NULL) r
JOIN "${etl}".lading_load l ON l.load_id = r.load_id
JOIN "${etl}".lading_file f ON f.load_id = r.load_id AND f.file_number = r.file_number;

CREATE VIEW "${etl}".step_lineage AS
SELECT s.batch_id, s.step_name, s.from_table, k.source_key, s.to_table, k.target_key, s.version_hash, s.recorded_at,
       s.run_uuid, s.set_id
FROM "${etl}".lading_link k
JOIN "${etl}".lading_link_set s ON s.set_id = k.set_id;
