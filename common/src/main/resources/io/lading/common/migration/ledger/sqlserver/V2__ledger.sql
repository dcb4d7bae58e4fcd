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
