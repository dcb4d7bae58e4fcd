-- basis: what its staged rows were chosen by. 'reset' once a person has moved the position under it.
-- doubt: JSON, for files whose order is open. holds_rows: whether the target had rows at the end of its last chunk.
ALTER TABLE "${etl}".lading_load ADD basis varchar(100) NULL, ADD doubt text NULL, ADD holds_rows int NULL;

-- modified_ms: the file's time of change, since 1970. grown_from: the hash of what a file held before it grew.
-- loaded_bytes: the size of that, if the load has read only the rest.
ALTER TABLE "${etl}".lading_file ADD modified_ms bigint NULL, ADD grown_from varchar(64) NULL, ADD loaded_bytes bigint NULL;

-- The table that a target's receipts and positions belong to, and this table itself, by the ids that the database gave them.
-- created: by Lading, so it may get new columns. unindexed: Lading has yet to index its key.
CREATE TABLE "${etl}".lading_target (
    table_key varchar(300) NOT NULL PRIMARY KEY,
    table_id  varchar(40) NOT NULL,
    ledger_id varchar(40) NOT NULL,
    created   int NOT NULL DEFAULT 0,
    unindexed int NOT NULL DEFAULT 0
);

-- The times at which a history's rows repeated the version before them. A late row before one brings that version back.
CREATE TABLE "${etl}".lading_repeat (
    table_key varchar(300) NOT NULL,
    key_hash  bytea NOT NULL,
    effective varchar(40) NOT NULL,
    run_uuid  varchar(36) NOT NULL
);

CREATE INDEX lading_repeat_key ON "${etl}".lading_repeat (table_key, key_hash) INCLUDE (effective);

-- The position in a sensitive watermark is kept, and not shown.
ALTER TABLE "${etl}".lading_position ADD masked int NOT NULL DEFAULT 0;

-- Changed in place, so that the grants on it stay.
CREATE OR REPLACE VIEW "${etl}".source_positions AS
SELECT load_name, source_kind, CAST(CASE WHEN masked = 0 THEN reached ELSE '***' END AS varchar(400)) AS reached, batch_id,
       advanced_at
FROM "${etl}".lading_position;

-- What each as_of lookup has seen. mark: its dimension's highest surrogate, or its count of rows.
-- latest: the latest time that it has asked for. corrected: the keys that its last look corrected.
CREATE TABLE "${etl}".lading_lookup (
    load_name   varchar(50) NOT NULL,
    lookup_name varchar(128) NOT NULL,
    mark        bigint NOT NULL,
    latest      varchar(40) NULL,
    corrected   bigint NOT NULL,
    PRIMARY KEY (load_name, lookup_name)
);

CREATE VIEW "${etl}".outstanding_rejects AS
SELECT l.batch_id, l.load_name, l.table_name, f.file_name AS source_file, r.source_line, q.source_key, q.column_name,
       q.raw_value, q.error_type, q.detail
FROM "${etl}".lading_load l
JOIN "${etl}".lading_reject r ON r.load_id = l.load_id AND r.retry = 1
JOIN "${etl}".lading_file f ON f.load_id = r.load_id AND f.file_number = r.file_number
LEFT JOIN "${etl}".lading_fault q ON q.load_id = r.load_id AND q.staged_row = r.staged_row
WHERE l.voided = 0
  AND l.load_id IN (SELECT MAX(d.load_id) FROM "${etl}".lading_load d WHERE d.phase = 'DONE' GROUP BY d.load_name);

-- undone: 1 for a file that was taken back, and 2 for one that only shared its load, and is to be loaded again.
ALTER TABLE "${etl}".lading_file ADD undone int NULL;

-- What is kept to undo what one load of one run did to one table. The images are in a table in staging, which layout names.
-- lookup_name: empty for the load's target, or the lookup that added members. inserts: how its new rows are known.
-- obstacle: why it cannot be undone. source_kind to position_batch: the position before it. The counts are the undo's own.
CREATE TABLE "${etl}".lading_undo (
    undo_id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    run_uuid       varchar(36) NOT NULL,
    load_name      varchar(50) NOT NULL,
    lookup_name    varchar(128) NOT NULL,
    batch_id       bigint NOT NULL,
    table_key      varchar(300) NOT NULL,
    layout         text NOT NULL,
    progress       varchar(10) NOT NULL,
    load_id        bigint NOT NULL DEFAULT 0,
    inserts        varchar(10) NOT NULL DEFAULT 'MARKED',
    obstacle       text NULL,
    source_kind    varchar(800) NULL,
    reached        varchar(400) NULL,
    fingerprint    text NULL,
    masked         int NULL,
    position_batch bigint NULL,
    undone_file    varchar(2000) NULL,
    rows_inserted  bigint NOT NULL DEFAULT 0,
    rows_updated   bigint NOT NULL DEFAULT 0,
    rows_deleted   bigint NOT NULL DEFAULT 0,
    expires_at     timestamptz NOT NULL
);
CREATE INDEX lading_undo_of_load ON "${etl}".lading_undo (load_name, run_uuid) INCLUDE (progress, expires_at);
CREATE INDEX lading_undo_of_table ON "${etl}".lading_undo (table_key, progress) INCLUDE (run_uuid, load_name, batch_id);

-- Checksums of the rows that a load inserted, in up to 1,024 groups by key. weighted points at the row that has changed in one.
CREATE TABLE "${etl}".lading_undo_sum (
    undo_id  bigint NOT NULL,
    bucket   bigint NOT NULL,
    members  bigint NOT NULL,
    total    bigint NOT NULL,
    weighted bigint NOT NULL
);
CREATE INDEX lading_undo_sum_id ON "${etl}".lading_undo_sum (undo_id);

-- A file's rows, where column_name is NULL, and the totals of each of its numeric columns. As text, they lose no digit.
CREATE TABLE "${etl}".lading_total (
    load_id     bigint NOT NULL,
    file_number bigint NOT NULL,
    place       int NOT NULL,
    column_name varchar(128) NULL,
    delivered   text NOT NULL,
    loaded      text NOT NULL,
    rejected    text NOT NULL,
    superseded  text NOT NULL,
    PRIMARY KEY (load_id, file_number, place)
);

CREATE VIEW "${etl}".delivery_statements AS
SELECT l.batch_id, l.load_name, l.table_name, f.file_name AS source_file, f.size_bytes, f.sha256, f.pinned_at AS read_at,
       f.accepted_at, CASE WHEN l.phase = 'UNDONE' THEN 'UNDONE' ELSE 'ACCEPTED' END AS delivery_status,
       CASE WHEN f.control IS NULL THEN 'NONE' ELSE 'AGREED' END AS control_result,
       t.column_name, t.delivered, t.loaded, t.rejected, t.superseded, l.load_id, t.place, f.modified_ms, f.loaded_bytes
FROM "${etl}".lading_load l
JOIN "${etl}".lading_file f ON f.load_id = l.load_id
LEFT JOIN "${etl}".lading_total t ON t.load_id = f.load_id AND t.file_number = f.file_number
WHERE f.accepted_at IS NOT NULL AND f.sha256 <> '' AND l.voided < 2;

-- voided is 2 for the loads of a dry run or a verification, which are removed when it ends.
CREATE OR REPLACE VIEW "${etl}".lading_latest_load AS
SELECT l.load_id, l.batch_id, l.run_uuid, l.load_name, l.table_name
FROM "${etl}".lading_load l
WHERE l.voided < 2
  AND NOT EXISTS (SELECT 1 FROM "${etl}".lading_load later
                  WHERE later.load_name = l.load_name AND later.run_uuid = l.run_uuid AND later.load_id > l.load_id);

-- store_version: such as an ETag. The file need not be read again while that is the same.
ALTER TABLE "${etl}".lading_file ADD store_version varchar(200) NULL;
-- unpacked: the size and hash of what a packed file holds, by which it is known when it is packed again.
ALTER TABLE "${etl}".lading_file ADD unpacked varchar(100) NULL;

-- An export's receipt. drafts: JSON, for the files that are written and not yet delivered. sha256: NULL until they are whole.
CREATE TABLE "${etl}".lading_export (
    run_uuid     varchar(36) NOT NULL,
    step_name    varchar(128) NOT NULL,
    generation   int NOT NULL,
    batch_id     bigint NOT NULL,
    file_name    varchar(2000) NOT NULL,
    drafts       text NULL,
    row_count    bigint NULL,
    size_bytes   bigint NULL,
    sha256       varchar(64) NULL,
    delivered_at timestamptz NULL,
    PRIMARY KEY (run_uuid, step_name, generation)
);

CREATE VIEW "${etl}".export_receipts AS
SELECT batch_id, step_name, file_name, row_count, size_bytes, sha256, delivered_at, run_uuid
FROM "${etl}".lading_export
WHERE delivered_at IS NOT NULL;
