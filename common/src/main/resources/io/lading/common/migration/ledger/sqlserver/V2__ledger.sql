-- basis: what its staged rows were chosen by. 'reset' once a person has moved the position under it.
-- doubt: JSON, for files whose order is open. holds_rows: whether the target had rows at the end of its last chunk.
-- Babelfish adds one column at a time.
ALTER TABLE "${etl}".lading_load ADD basis varchar(100) NULL;
ALTER TABLE "${etl}".lading_load ADD doubt nvarchar(max) NULL;
ALTER TABLE "${etl}".lading_load ADD holds_rows int NULL;
GO

-- modified_ms: the file's time of change, since 1970. grown_from: the hash of what a file held before it grew.
-- loaded_bytes: the size of that, if the load has read only the rest.
ALTER TABLE "${etl}".lading_file ADD modified_ms bigint NULL;
ALTER TABLE "${etl}".lading_file ADD grown_from varchar(64) NULL;
ALTER TABLE "${etl}".lading_file ADD loaded_bytes bigint NULL;
GO

-- The table that a target's receipts and positions belong to, and this table itself, by the ids that the database gave them.
-- created: by Lading, so it may get new columns. unindexed: Lading has yet to index its key.
CREATE TABLE "${etl}".lading_target (
    table_key nvarchar(300) NOT NULL PRIMARY KEY,
    table_id  varchar(40) NOT NULL,
    ledger_id varchar(40) NOT NULL,
    created   int NOT NULL DEFAULT 0,
    unindexed int NOT NULL DEFAULT 0
);
GO

-- The times at which a history's rows repeated the version before them. A late row before one brings that version back.
CREATE TABLE "${etl}".lading_repeat (
    table_key nvarchar(300) NOT NULL,
    key_hash  varbinary(32) NOT NULL,
    effective nvarchar(40) NOT NULL,
    run_uuid  varchar(36) NOT NULL
);
GO

CREATE INDEX lading_repeat_key ON "${etl}".lading_repeat (table_key, key_hash) INCLUDE (effective);
GO

-- The position in a sensitive watermark is kept, and not shown.
ALTER TABLE "${etl}".lading_position ADD masked int NOT NULL DEFAULT 0;
GO

-- The view is changed in place, so that the grants on it stay. Babelfish has no ALTER VIEW.
IF SERVERPROPERTY('Babelfish') IS NOT NULL DROP VIEW "${etl}".source_positions;
GO

DECLARE @statement nvarchar(max);
SET @statement = CASE WHEN SERVERPROPERTY('Babelfish') IS NULL THEN N'ALTER' ELSE N'CREATE' END + N' VIEW "${etl}".source_positions AS
SELECT load_name, source_kind, CASE WHEN masked = 0 THEN reached ELSE N''***'' END AS reached, batch_id, advanced_at
FROM "${etl}".lading_position';
EXEC (@statement);
GO

-- What each as_of lookup has seen. mark: its dimension's highest surrogate, or its count of rows.
-- latest: the latest time that it has asked for. corrected: the keys that its last look corrected.
CREATE TABLE "${etl}".lading_lookup (
    load_name   nvarchar(50) NOT NULL,
    lookup_name nvarchar(128) NOT NULL,
    mark        bigint NOT NULL,
    latest      nvarchar(40) NULL,
    corrected   bigint NOT NULL,
    PRIMARY KEY (load_name, lookup_name)
);
GO

CREATE VIEW "${etl}".outstanding_rejects AS
SELECT l.batch_id, l.load_name, l.table_name, f.file_name AS source_file, r.source_line, q.source_key, q.column_name,
       q.raw_value, q.error_type, q.detail
FROM "${etl}".lading_load l
JOIN "${etl}".lading_reject r ON r.load_id = l.load_id AND r.retry = 1
JOIN "${etl}".lading_file f ON f.load_id = r.load_id AND f.file_number = r.file_number
LEFT JOIN "${etl}".lading_fault q ON q.load_id = r.load_id AND q.staged_row = r.staged_row
WHERE l.voided = 0
  AND l.load_id IN (SELECT MAX(d.load_id) FROM "${etl}".lading_load d WHERE d.phase = 'DONE' GROUP BY d.load_name);
GO

-- With batch_id it covers the search for receipts too. changed_at stays out, or each chunk would lock an entry.
DROP INDEX lading_load_by_name ON "${etl}".lading_load;
CREATE INDEX lading_load_by_name ON "${etl}".lading_load (load_name, run_uuid)
    INCLUDE (table_key, phase, voided, window_start, window_end, batch_id);
GO

-- A step may tell of any number of links, and does so just before it commits. A lock for each could use up the server's.
IF SERVERPROPERTY('Babelfish') IS NULL EXEC (N'ALTER TABLE "${etl}".lading_link SET (LOCK_ESCALATION = TABLE)');
-- Chunks write this one, and must not hold up each other.
IF SERVERPROPERTY('Babelfish') IS NULL EXEC (N'ALTER TABLE "${etl}".lading_repeat SET (LOCK_ESCALATION = DISABLE)');
GO

-- A row with a count of members stands for that many staged rows, in one of two ways.
-- With first_key, their lines and their keys go up by one from source_line and from it.
-- With packed, each is three digits to add to source_line, a source key of source_length, and a target key of target_length.
-- A key whose length is NULL is NULL. The collation has SUBSTRING count as LEN did when they were packed.
ALTER TABLE "${etl}".lading_row ADD members int NULL;
ALTER TABLE "${etl}".lading_row ADD first_key bigint NULL;
ALTER TABLE "${etl}".lading_row ADD source_length int NULL;
ALTER TABLE "${etl}".lading_row ADD target_length int NULL;
ALTER TABLE "${etl}".lading_row ADD packed nvarchar(max) COLLATE Latin1_General_BIN2 NULL;
GO

-- The places of such members. OPENJSON and STRING_SPLIT would need compatibility level 130.
CREATE TABLE "${etl}".lading_place (
    place int NOT NULL PRIMARY KEY
);
GO
INSERT INTO "${etl}".lading_place (place)
SELECT 16 * high.digit + low.digit
FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15)) high (digit)
CROSS JOIN (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14), (15)) low (digit);
GO

IF SERVERPROPERTY('Babelfish') IS NOT NULL DROP VIEW "${etl}".row_lineage;
GO
DECLARE @statement nvarchar(max);
SET @statement = CASE WHEN SERVERPROPERTY('Babelfish') IS NULL THEN N'ALTER' ELSE N'CREATE' END + N' VIEW "${etl}".row_lineage AS
SELECT l.batch_id, l.load_name, l.table_key AS table_name, r.source_key, r.outcome,
       CAST(CASE WHEN r.outcome IN (''INSERTED'', ''UPDATED'', ''UNCHANGED'', ''DELETED'') THEN COALESCE(r.target_key, r.source_key) END
            AS nvarchar(max)) AS target_key,
       f.file_name AS source_file, r.source_line, l.load_hash AS rule_version, l.changed_at AS loaded_at, l.run_uuid, l.load_id
FROM (SELECT load_id, file_number, outcome, source_line, source_key, target_key
      FROM "${etl}".lading_row
      WHERE members IS NULL
      UNION ALL
      SELECT g.load_id, g.file_number, g.outcome, g.source_line + p.place,
             CAST(CAST(g.first_key AS decimal(20, 0)) + p.place AS nvarchar(max)), g.target_key
      FROM "${etl}".lading_row g
      JOIN "${etl}".lading_place p ON p.place < g.members
      WHERE g.first_key IS NOT NULL
      UNION ALL
      SELECT m.load_id, m.file_number, m.outcome, m.source_line + TRY_CAST(SUBSTRING(m.packed, m.passed + 1, 3) AS int),
             SUBSTRING(m.packed, m.passed + 4, m.source_length) COLLATE DATABASE_DEFAULT,
             SUBSTRING(m.packed, m.passed + 4 + COALESCE(m.source_length, 0), m.target_length) COLLATE DATABASE_DEFAULT
      FROM (SELECT g.load_id, g.file_number, g.outcome, g.source_line, g.source_length, g.target_length, g.packed,
                   p.place * (3 + COALESCE(g.source_length, 0) + COALESCE(g.target_length, 0)) AS passed
            FROM "${etl}".lading_row g
            JOIN "${etl}".lading_place p ON p.place < g.members
            WHERE g.first_key IS NULL) m) r
JOIN "${etl}".lading_load l ON l.load_id = r.load_id
JOIN "${etl}".lading_file f ON f.load_id = r.load_id AND f.file_number = r.file_number';
EXEC (@statement);
GO

-- undone: 1 for a file that was taken back, and 2 for one that only shared its load, and is to be loaded again.
ALTER TABLE "${etl}".lading_file ADD undone int NULL;
GO

-- What is kept to undo what one load of one run did to one table. The images are in a table in staging, which layout names.
-- lookup_name: empty for the load's target, or the lookup that added members. inserts: how its new rows are known.
-- obstacle: why it cannot be undone. source_kind to position_batch: the position before it. The counts are the undo's own.
CREATE TABLE "${etl}".lading_undo (
    undo_id        bigint IDENTITY PRIMARY KEY,
    run_uuid       varchar(36) NOT NULL,
    load_name      nvarchar(50) NOT NULL,
    lookup_name    nvarchar(128) NOT NULL,
    batch_id       bigint NOT NULL,
    table_key      nvarchar(300) NOT NULL,
    layout         nvarchar(max) NOT NULL,
    progress       varchar(10) NOT NULL,
    load_id        bigint NOT NULL DEFAULT 0,
    inserts        varchar(10) NOT NULL DEFAULT 'MARKED',
    obstacle       nvarchar(max) NULL,
    source_kind    nvarchar(800) NULL,
    reached        nvarchar(400) NULL,
    fingerprint    nvarchar(max) NULL,
    masked         int NULL,
    position_batch bigint NULL,
    undone_file    nvarchar(2000) NULL,
    rows_inserted  bigint NOT NULL DEFAULT 0,
    rows_updated   bigint NOT NULL DEFAULT 0,
    rows_deleted   bigint NOT NULL DEFAULT 0,
    expires_at     datetime2 NOT NULL
);
GO
CREATE INDEX lading_undo_of_load ON "${etl}".lading_undo (load_name, run_uuid) INCLUDE (progress, expires_at);
CREATE INDEX lading_undo_of_table ON "${etl}".lading_undo (table_key, progress) INCLUDE (run_uuid, load_name, batch_id);
GO

-- Checksums of the rows that a load inserted, in up to 1,024 groups by key. weighted points at the row that has changed in one.
CREATE TABLE "${etl}".lading_undo_sum (
    undo_id  bigint NOT NULL,
    bucket   bigint NOT NULL,
    members  bigint NOT NULL,
    total    bigint NOT NULL,
    weighted bigint NOT NULL
);
GO
CREATE CLUSTERED INDEX lading_undo_sum_id ON "${etl}".lading_undo_sum (undo_id);
GO

-- A file's rows, where column_name is NULL, and the totals of each of its numeric columns. As text, they lose no digit.
CREATE TABLE "${etl}".lading_total (
    load_id     bigint NOT NULL,
    file_number bigint NOT NULL,
    place       int NOT NULL,
    column_name nvarchar(128) NULL,
    delivered   nvarchar(max) NOT NULL,
    loaded      nvarchar(max) NOT NULL,
    rejected    nvarchar(max) NOT NULL,
    superseded  nvarchar(max) NOT NULL,
    PRIMARY KEY (load_id, file_number, place)
);
GO

CREATE VIEW "${etl}".delivery_statements AS
SELECT l.batch_id, l.load_name, l.table_name, f.file_name AS source_file, f.size_bytes, f.sha256, f.pinned_at AS read_at,
       f.accepted_at, CASE WHEN l.phase = 'UNDONE' THEN 'UNDONE' ELSE 'ACCEPTED' END AS delivery_status,
       CASE WHEN f.control IS NULL THEN 'NONE' ELSE 'AGREED' END AS control_result,
       t.column_name, t.delivered, t.loaded, t.rejected, t.superseded, l.load_id, t.place, f.modified_ms, f.loaded_bytes
FROM "${etl}".lading_load l
JOIN "${etl}".lading_file f ON f.load_id = l.load_id
LEFT JOIN "${etl}".lading_total t ON t.load_id = f.load_id AND t.file_number = f.file_number
WHERE f.accepted_at IS NOT NULL AND f.sha256 <> '' AND l.voided < 2;
GO

-- voided is 2 for the loads of a dry run or a verification, which are removed when it ends.
-- Babelfish has to drop the views on this one with it.
IF SERVERPROPERTY('Babelfish') IS NOT NULL
BEGIN
    DROP VIEW "${etl}".data_quality_log;
    DROP VIEW "${etl}".rejected_rows;
    DROP VIEW "${etl}".load_checkpoints;
    DROP VIEW "${etl}".lading_latest_load;
END
GO
DECLARE @statement nvarchar(max);
SET @statement = CASE WHEN SERVERPROPERTY('Babelfish') IS NULL THEN N'ALTER' ELSE N'CREATE' END + N' VIEW "${etl}".lading_latest_load AS
SELECT l.load_id, l.batch_id, l.run_uuid, l.load_name, l.table_name
FROM "${etl}".lading_load l
WHERE l.voided < 2
  AND NOT EXISTS (SELECT 1 FROM "${etl}".lading_load later
                  WHERE later.load_name = l.load_name AND later.run_uuid = l.run_uuid AND later.load_id > l.load_id)';
EXEC (@statement);
GO
IF SERVERPROPERTY('Babelfish') IS NOT NULL EXEC (N'CREATE VIEW "${etl}".data_quality_log AS
SELECT l.batch_id, l.table_name, q.column_name, q.source_key, f.file_name AS source_file, q.source_line, q.raw_value,
       q.error_type, q.logged_at, l.load_name, q.detail, l.run_uuid
FROM "${etl}".lading_fault q
JOIN "${etl}".lading_latest_load l ON l.load_id = q.load_id
JOIN "${etl}".lading_file f ON f.load_id = q.load_id AND f.file_number = q.file_number');
GO
IF SERVERPROPERTY('Babelfish') IS NOT NULL EXEC (N'CREATE VIEW "${etl}".rejected_rows AS
SELECT l.batch_id, l.load_name, l.table_name, f.file_name AS source_file, r.source_line,
       CASE WHEN r.masked = 0 THEN r.raw_row ELSE ''***'' END AS raw_row, l.run_uuid
FROM "${etl}".lading_reject r
JOIN "${etl}".lading_latest_load l ON l.load_id = r.load_id
JOIN "${etl}".lading_file f ON f.load_id = r.load_id AND f.file_number = r.file_number');
GO
IF SERVERPROPERTY('Babelfish') IS NOT NULL EXEC (N'CREATE VIEW "${etl}".load_checkpoints AS
SELECT batch_id, load_name, table_name, phase, rows_staged, loaded_through, rows_rejected, rows_superseded,
       rows_inserted, rows_updated, rows_unchanged, rows_deleted, window_start, window_end, changed_at
FROM "${etl}".lading_load
WHERE load_id IN (SELECT load_id FROM "${etl}".lading_latest_load)');
GO

-- Chunks write it, and must not hold up each other.
IF SERVERPROPERTY('Babelfish') IS NULL EXEC (N'ALTER TABLE "${etl}".lading_undo_sum SET (LOCK_ESCALATION = DISABLE)');
GO

-- store_version: such as an ETag. The file need not be read again while that is the same.
ALTER TABLE "${etl}".lading_file ADD store_version nvarchar(200) NULL;
-- unpacked: the size and hash of what a packed file holds, by which it is known when it is packed again.
ALTER TABLE "${etl}".lading_file ADD unpacked nvarchar(100) NULL;
GO

-- An export's receipt. drafts: JSON, for the files that are written and not yet delivered. sha256: NULL until they are whole.
CREATE TABLE "${etl}".lading_export (
    run_uuid     nvarchar(36) NOT NULL,
    step_name    nvarchar(128) NOT NULL,
    generation   int NOT NULL,
    batch_id     bigint NOT NULL,
    file_name    nvarchar(2000) NOT NULL,
    drafts       nvarchar(max) NULL,
    row_count    bigint NULL,
    size_bytes   bigint NULL,
    sha256       nvarchar(64) NULL,
    delivered_at datetime2 NULL,
    PRIMARY KEY (run_uuid, step_name, generation)
);
GO

CREATE VIEW "${etl}".export_receipts AS
SELECT batch_id, step_name, file_name, row_count, size_bytes, sha256, delivered_at, run_uuid
FROM "${etl}".lading_export
WHERE delivered_at IS NOT NULL;
GO
