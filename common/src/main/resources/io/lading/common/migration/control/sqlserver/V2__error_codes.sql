ALTER TABLE "${etl}".lading_attempt ADD error_code nvarchar(40) NULL;
GO

-- The view is changed in place, so that the grants on it stay. Babelfish has no ALTER VIEW.
IF SERVERPROPERTY('Babelfish') IS NOT NULL DROP VIEW "${etl}".step_attempts;
GO

DECLARE @statement nvarchar(max);
SET @statement = CASE WHEN SERVERPROPERTY('Babelfish') IS NULL THEN N'ALTER' ELSE N'CREATE' END + N' VIEW "${etl}".step_attempts AS
SELECT batch_id, step_name, attempt, worker, reserved_at AS started_at, finished_at AS completed_at, lease_expires_at,
       COALESCE(outcome, ''RUNNING'') AS outcome, rows_done, rows_total, rows_affected, message, source_read,
       log_bytes, largest_log_bytes AS largest_transaction_log_bytes, error_code
FROM "${etl}".lading_attempt';
EXEC (@statement);
GO
