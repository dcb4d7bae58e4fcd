-- basis: what its staged rows were chosen by. 'reset' once a person has moved the position under it.
-- doubt: JSON, for files whose order is open. holds_rows: whether the target had rows at the end of its last chunk.
ALTER TABLE "${etl}".lading_load ADD basis varchar(100) NULL, doubt nvarchar(max) NULL, holds_rows int NULL;
GO

-- modified_ms: the file's time of change, since 1970. loaded_bytes: how much of a file that has grown was accepted before.
ALTER TABLE "${etl}".lading_file ADD modified_ms bigint NULL, loaded_bytes bigint NULL;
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
