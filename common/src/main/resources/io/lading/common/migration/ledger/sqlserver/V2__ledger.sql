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
CREATE TABLE "${etl}".lading_target (
    table_key nvarchar(300) NOT NULL PRIMARY KEY,
    table_id  varchar(40) NOT NULL,
    ledger_id varchar(40) NOT NULL
);
GO

-- The times at which a history's rows repeated the version before them. A late row before one brings that version back.
CREATE TABLE "${etl}".lading_repeat (
    table_key nvarchar(300) NOT NULL,
    key_hash  varbinary(32) NOT NULL,
    effective nvarchar(40) NOT NULL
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
