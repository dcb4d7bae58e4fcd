-- name: now
SYSUTCDATETIME()

-- name: later
DATEADD(second, {seconds}, SYSUTCDATETIME())

-- name: start-session
-- Any error ends the transaction. NOCOUNT may be on for the whole server, and would hide a guarded update's count.
SET XACT_ABORT ON; SET NOCOUNT OFF

-- name: roll-back
IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION

-- name: set-lock-timeout
SET LOCK_TIMEOUT {milliseconds}

-- name: batch
DECLARE @changed bigint;
{statements};

-- name: transaction-batch
DECLARE @changed bigint;
BEGIN TRANSACTION;
{statements};
COMMIT TRANSACTION;

-- name: call
DECLARE @returned int;
EXEC @returned = {procedure} {arguments};
IF @returned <> 0
BEGIN
    DECLARE @message nvarchar(2048) = CONCAT(N'Procedure ', {name}, N' returned ', @returned, N'.');
    THROW 50000, @message, 1;
END

-- name: acquire-lock
DECLARE @result int;
EXEC @result = sp_getapplock @Resource = {name}, @LockMode = 'Exclusive', @LockOwner = 'Session', @LockTimeout = -1;
IF @result < 0 THROW 50000, 'sp_getapplock did not grant the lock.', 1;

-- name: try-lock
DECLARE @result int;
EXEC @result = sp_getapplock @Resource = {name}, @LockMode = 'Exclusive', @LockOwner = 'Session', @LockTimeout = 0;
SELECT CASE WHEN @result >= 0 THEN 1 ELSE 0 END AS n;

-- name: release-lock
EXEC sp_releaseapplock @Resource = {name}, @LockOwner = 'Session'

-- name: mark-transaction
-- The lock ends with the transaction, so it tells whether the one that is open later is still this one.
EXEC sp_getapplock @Resource = 'lading.transaction', @LockMode = 'Shared', @LockOwner = 'Transaction'

-- name: transaction-is-marked
IF @@TRANCOUNT = 1
    SELECT CASE WHEN APPLOCK_MODE('public', 'lading.transaction', 'Transaction') = 'NoLock' THEN 0 ELSE 1 END AS n
ELSE
    SELECT 0 AS n

-- name: own-session
SELECT session_id, CONVERT(varchar(30), login_time, 121) AS login_time
FROM sys.dm_exec_sessions
WHERE session_id = @@SPID

-- name: session-login-time
-- NULL if this login may not see it: without VIEW SERVER STATE, a session sees only itself.
SELECT CONVERT(varchar(30), login_time, 121) AS login_time FROM sys.dm_exec_sessions WHERE session_id = {session_id}
UNION ALL
SELECT NULL WHERE NOT EXISTS (SELECT 1 FROM sys.dm_exec_sessions WHERE session_id <> @@SPID)

-- name: end-session
KILL {session_id}

-- name: default-schema
SELECT SCHEMA_NAME() AS name

-- name: schema
SELECT name FROM sys.schemas WHERE LOWER(name) = LOWER({schema})

-- name: columns
SELECT s.name AS schema_name, o.name AS table_name, c.name AS column_name, n.type_name,
       CASE WHEN n.type_name IN ('nvarchar', 'nchar') THEN c.max_length / 2
            WHEN n.type_name IN ('varchar', 'char', 'varbinary', 'binary') THEN c.max_length
            ELSE c.precision END AS type_precision,
       c.scale AS type_scale, c.collation_name, c.is_nullable, c.is_identity,
       CASE WHEN c.default_object_id <> 0 OR c.is_identity = 1 THEN 1 ELSE 0 END AS has_default,
       CASE WHEN c.is_computed = 1 OR n.type_name = 'timestamp' OR c.generated_always_type <> 0 THEN 1 ELSE 0 END
           AS is_computed
FROM sys.objects o
JOIN sys.schemas s ON s.schema_id = o.schema_id
JOIN sys.columns c ON c.object_id = o.object_id
CROSS APPLY (SELECT COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)) AS type_name) n
WHERE LOWER(s.name) = LOWER({schema}) AND LOWER(o.name) = LOWER({table}) AND o.type IN ('U', 'V')
ORDER BY o.object_id, c.column_id

-- name: storage
SELECT (SELECT CASE WHEN recovery_model_desc IN ('SIMPLE', 'BULK_LOGGED') THEN 0 ELSE 1 END
        FROM sys.databases WHERE name = DB_NAME()) AS is_fully_logged,
       CASE WHEN t.is_replicated = 1 OR t.is_tracked_by_cdc = 1 THEN 1 ELSE 0 END AS is_published,
       t.is_memory_optimized,
       (SELECT MAX(i.type) FROM sys.indexes i WHERE i.object_id = t.object_id AND i.index_id <= 1) AS index_type,
       (SELECT COUNT(*) FROM sys.indexes i WHERE i.object_id = t.object_id AND i.index_id > 1) AS other_indexes
FROM sys.tables t
JOIN sys.schemas s ON s.schema_id = t.schema_id
WHERE s.name = {schema} AND t.name = {table}
