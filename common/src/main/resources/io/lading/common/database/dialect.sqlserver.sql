-- name: now
SYSUTCDATETIME()

-- name: later
DATEADD(second, {seconds}, SYSUTCDATETIME())

-- name: start-session
-- Any error ends the transaction. NOCOUNT may be on for the whole server, and would hide a guarded update's count.
-- A reset connection keeps its isolation level.
SET XACT_ABORT ON; SET NOCOUNT OFF; SET TRANSACTION ISOLATION LEVEL READ COMMITTED

-- name: start-users-code
SET XACT_ABORT OFF

-- name: abort-on-error
SET XACT_ABORT ON

-- name: until-first-error
-- The code keeps its line numbers.
BEGIN TRY {code}
END TRY
BEGIN CATCH
    THROW;
END CATCH

-- name: roll-back
IF @@TRANCOUNT > 0 ROLLBACK TRANSACTION

-- name: set-lock-timeout
SET LOCK_TIMEOUT {milliseconds}

-- name: batch
-- Users' code may have run before it.
SET XACT_ABORT ON;
{statements};

-- name: transaction-batch
SET XACT_ABORT ON;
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
EXEC @result = sp_getapplock @Resource = {name}, @LockMode = 'Exclusive', @LockOwner = 'Session', @LockTimeout = {milliseconds};
SELECT CASE WHEN @result >= 0 THEN 1 ELSE 0 END AS n;

-- name: release-lock
EXEC sp_releaseapplock @Resource = {name}, @LockOwner = 'Session'

-- name: mark-transaction
-- The lock ends with the transaction, so it tells whether the one that is open later is still this one.
EXEC sp_getapplock @Resource = 'lading.transaction', @LockMode = 'Shared', @LockOwner = 'Transaction'

-- name: require-marked-transaction
IF @@TRANCOUNT <> 1 THROW 50871, 'lading-guard:transaction', 1;
IF APPLOCK_MODE('public', 'lading.transaction', 'Transaction') = 'NoLock' THROW 50871, 'lading-guard:transaction', 1

-- name: own-session
-- Babelfish's view can lack the session that asks. Without a login time, no successor will end it.
SELECT @@SPID AS session_id,
       COALESCE((SELECT CONVERT(varchar(30), login_time, 121) FROM sys.dm_exec_sessions WHERE session_id = @@SPID), '')
           AS login_time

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
IF SCHEMA_ID({schema}) IS NOT NULL SELECT SCHEMA_NAME(SCHEMA_ID({schema})) AS name
ELSE SELECT name FROM sys.schemas WHERE LOWER(name) = LOWER({schema})

-- name: columns
-- A scan of the catalog would wait for anyone's uncommitted DDL, so it is only for databases where case counts.
DECLARE @id int = OBJECT_ID(QUOTENAME({schema}) + N'.' + QUOTENAME({table}));
IF @id IS NULL AND N'a' <> N'A'
    SELECT @id = MIN(object_id) FROM sys.objects
    WHERE LOWER(SCHEMA_NAME(schema_id)) = LOWER({schema}) AND LOWER(name) = LOWER({table});
SELECT s.name AS schema_name, o.name AS table_name, c.name AS column_name, n.type_name,
       CASE WHEN n.type_name IN ('nvarchar', 'nchar') THEN c.max_length / 2
            WHEN n.type_name IN ('varchar', 'char', 'varbinary', 'binary') THEN c.max_length
            ELSE c.precision END AS type_precision,
       c.scale AS type_scale, c.collation_name, c.is_nullable, c.is_identity,
       CASE WHEN c.default_object_id <> 0 OR c.is_identity = 1 THEN 1 ELSE 0 END AS has_default,
       CASE WHEN c.is_computed = 1 OR n.type_name = 'timestamp' OR c.generated_always_type <> 0 THEN 1 ELSE 0 END
           AS is_computed,
       CASE WHEN c.is_masked = 0 THEN 0
            WHEN HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'UNMASK') = 1 THEN 0
            WHEN HAS_PERMS_BY_NAME(QUOTENAME(s.name) + N'.' + QUOTENAME(o.name), 'OBJECT', 'UNMASK', c.name, 'COLUMN') = 1 THEN 0
            ELSE 1 END AS is_masked,
       OBJECTPROPERTY(@id, 'TableIsMemoryOptimized') AS is_memory_optimized
FROM sys.objects o
JOIN sys.schemas s ON s.schema_id = o.schema_id
JOIN sys.columns c ON c.object_id = o.object_id
CROSS APPLY (SELECT COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)) AS type_name) n
WHERE o.object_id = @id AND o.type IN ('U', 'V')
ORDER BY c.column_id

-- name: abilities
-- Edition 5 is Azure SQL Database, where these rights are the database's.
SELECT CASE WHEN CAST(SERVERPROPERTY('EngineEdition') AS int) = 5 AND SERVERPROPERTY('Babelfish') IS NULL
                 THEN HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'KILL DATABASE CONNECTION')
                      * HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'VIEW DATABASE STATE')
            WHEN IS_SRVROLEMEMBER('sysadmin') = 1 THEN 1
            WHEN HAS_PERMS_BY_NAME(NULL, NULL, 'VIEW SERVER STATE') = 1 OR HAS_PERMS_BY_NAME(NULL, NULL, 'VIEW SERVER PERFORMANCE STATE') = 1
                 THEN HAS_PERMS_BY_NAME(NULL, NULL, 'ALTER ANY CONNECTION')
            ELSE 0 END AS may_end_sessions,
       CASE WHEN d.is_read_committed_snapshot_on = 1 THEN 0 ELSE 1 END AS readers_wait,
       d.recovery_model_desc AS recovery_model,
       CONCAT('SQL Server ', CAST(SERVERPROPERTY('ProductVersion') AS nvarchar(40))) AS product
FROM sys.databases d
WHERE d.name = DB_NAME()

-- name: waits-for-client
-- A session that cannot be seen does not count: the login may lack the right, or have been routed to another replica.
-- 'Client' is Babelfish's name for that wait.
SELECT COUNT(*) AS n FROM sys.dm_exec_sessions s
WHERE s.session_id = {session_id} AND CONVERT(varchar(30), s.login_time, 121) = {login_time}
  AND (s.status = 'sleeping'
       OR EXISTS (SELECT 1 FROM sys.sysprocesses p
                  WHERE p.spid = s.session_id
                    AND ((p.waittime > 0 AND p.lastwaittype = 'ASYNC_NETWORK_IO') OR p.lastwaittype = 'Client')))

-- name: rows-per-delete
-- Too few to lock a whole table.
1000

-- name: delete-some
DELETE TOP ({most}) FROM {table} WHERE {condition}

-- name: log-bytes
-- It needs VIEW SERVER STATE.
SELECT COALESCE(SUM(database_transaction_log_bytes_used), 0) AS log_bytes
FROM sys.dm_tran_database_transactions
WHERE transaction_id = CURRENT_TRANSACTION_ID() AND database_id = DB_ID()

-- name: page-locks
WITH (PAGLOCK)

-- name: memory-optimized-hint
-- A transaction may not read such a table without it.
WITH (SNAPSHOT)

-- name: takes-order-hints
-- Babelfish refuses them.
SELECT CASE WHEN SERVERPROPERTY('Babelfish') IS NULL THEN 1 ELSE 0 END AS n

-- name: all-columns
-- The flag marks Change Tracking.
SELECT s.name AS schema_name, t.name AS table_name, '' AS group_name, c.name AS column_name,
       CASE WHEN EXISTS (SELECT 1 FROM sys.change_tracking_tables k WHERE k.object_id = t.object_id) THEN 1 ELSE 0 END AS flag
FROM sys.tables t
JOIN sys.schemas s ON s.schema_id = t.schema_id
JOIN sys.columns c ON c.object_id = t.object_id
WHERE t.is_ms_shipped = 0
ORDER BY t.object_id, c.column_id

-- name: all-keys
-- The flag marks a column that takes NULL.
SELECT s.name AS schema_name, t.name AS table_name, CAST(i.index_id AS varchar(12)) AS group_name, c.name AS column_name,
       CAST(c.is_nullable AS int) AS flag
FROM sys.tables t
JOIN sys.schemas s ON s.schema_id = t.schema_id
JOIN sys.indexes i ON i.object_id = t.object_id
JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id
JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE t.is_ms_shipped = 0 AND i.is_unique = 1 AND i.has_filter = 0 AND i.is_disabled = 0 AND k.key_ordinal > 0
ORDER BY t.object_id, i.is_primary_key DESC, i.index_id, k.key_ordinal

-- name: blocker
-- It needs VIEW SERVER STATE. The resource stays as the server spells it, since looking its name up could wait for the same lock.
-- There can be several rows: one for each thread, or on Babelfish for each session that shares any lock.
SELECT w.blocked AS blocker, b.login_name, b.host_name, b.program_name, w.waitresource AS resource_name
FROM sys.sysprocesses w
LEFT JOIN sys.dm_exec_sessions b ON b.session_id = w.blocked
WHERE w.spid = {session_id} AND w.blocked <> 0 AND w.blocked <> w.spid
ORDER BY b.open_transaction_count DESC
