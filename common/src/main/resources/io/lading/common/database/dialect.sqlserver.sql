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
           AS is_computed
FROM sys.objects o
JOIN sys.schemas s ON s.schema_id = o.schema_id
JOIN sys.columns c ON c.object_id = o.object_id
CROSS APPLY (SELECT COALESCE(TYPE_NAME(c.system_type_id), TYPE_NAME(c.user_type_id)) AS type_name) n
WHERE o.object_id = @id AND o.type IN ('U', 'V')
ORDER BY c.column_id

-- name: is-fully-logged
SELECT CASE WHEN recovery_model_desc IN ('SIMPLE', 'BULK_LOGGED') THEN 0 ELSE 1 END FROM sys.databases WHERE name = DB_NAME()

-- name: storage
SELECT ({is_fully_logged}) AS is_fully_logged,
       CASE WHEN t.is_replicated = 1 OR t.is_tracked_by_cdc = 1 THEN 1 ELSE 0 END AS is_published,
       t.is_memory_optimized,
       (SELECT MAX(i.type) FROM sys.indexes i WHERE i.object_id = t.object_id AND i.index_id <= 1) AS index_type,
       (SELECT COUNT(*) FROM sys.indexes i WHERE i.object_id = t.object_id AND i.index_id > 1) AS other_indexes
FROM sys.tables t
JOIN sys.schemas s ON s.schema_id = t.schema_id
WHERE s.name = {schema} AND t.name = {table}

-- name: before-identity-insert
SET IDENTITY_INSERT {table} ON

-- name: after-identity-insert
SET IDENTITY_INSERT {table} OFF

-- name: abilities
SELECT HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'CREATE SCHEMA') AS may_create_schemas,
       HAS_PERMS_BY_NAME(QUOTENAME(DB_NAME()), 'DATABASE', 'CREATE TABLE') AS may_create_tables,
       CASE WHEN IS_SRVROLEMEMBER('sysadmin') = 1 THEN 1
            ELSE HAS_PERMS_BY_NAME(NULL, NULL, 'ALTER ANY CONNECTION') * HAS_PERMS_BY_NAME(NULL, NULL, 'VIEW SERVER STATE')
            END AS may_end_sessions,
       (SELECT recovery_model_desc FROM sys.databases WHERE name = DB_NAME()) AS recovery_model,
       CONCAT('SQL Server ', CAST(SERVERPROPERTY('ProductVersion') AS nvarchar(40))) AS product

-- name: is-partitioned
SELECT COUNT(*) AS n
FROM sys.indexes i
JOIN sys.data_spaces d ON d.data_space_id = i.data_space_id
WHERE i.object_id = OBJECT_ID({name}) AND i.index_id <= 1 AND d.type = 'PS'

-- name: switch-range
-- A row only if the window is whole partitions, and the table has nothing but indexes that a twin would need too.
-- sql_dependencies finds schema-bound views; the view that succeeds it is readable only by db_owner.
SELECT s.name AS scheme, low.boundary_id + 1 AS first_partition, high.boundary_id AS last_partition
FROM sys.tables t
JOIN sys.indexes i ON i.object_id = t.object_id AND i.index_id <= 1
JOIN sys.partition_schemes s ON s.data_space_id = i.data_space_id
JOIN sys.partition_functions f ON f.function_id = s.function_id AND f.boundary_value_on_right = 1
JOIN sys.partition_range_values low ON low.function_id = f.function_id AND TRY_CAST(low.value AS {type}) = {from}
JOIN sys.partition_range_values high ON high.function_id = f.function_id AND TRY_CAST(high.value AS {type}) = {to}
WHERE t.object_id = OBJECT_ID({name}) AND t.is_replicated = 0 AND t.is_tracked_by_cdc = 0 AND t.temporal_type = 0
  AND t.is_merge_published = 0 AND HAS_PERMS_BY_NAME({name}, 'OBJECT', 'ALTER') = 1
  AND NOT EXISTS (SELECT 1 FROM sys.indexes x
                  WHERE x.object_id = t.object_id
                    AND (x.data_space_id <> i.data_space_id OR x.type NOT IN (0, 1, 2, 5) OR x.is_disabled = 1))
  AND NOT EXISTS (SELECT 1 FROM sys.index_columns c
                  WHERE c.object_id = t.object_id AND c.partition_ordinal = 1 AND COL_NAME(c.object_id, c.column_id) <> {column})
  AND NOT EXISTS (SELECT 1 FROM sys.columns c
                  WHERE c.object_id = t.object_id AND (c.is_identity = 1 OR c.is_computed = 1 OR c.is_sparse = 1 OR c.is_rowguidcol = 1))
  AND NOT EXISTS (SELECT 1 FROM sys.objects o WHERE o.parent_object_id = t.object_id AND o.type IN ('C', 'D', 'F', 'TR', 'TA'))
  AND NOT EXISTS (SELECT 1 FROM sys.foreign_keys k WHERE k.referenced_object_id = t.object_id)
  AND NOT EXISTS (SELECT 1 FROM sys.change_tracking_tables c WHERE c.object_id = t.object_id)
  AND OBJECTPROPERTY(t.object_id, 'TableHasActiveFulltextIndex') = 0
  AND NOT EXISTS (SELECT 1 FROM sys.sql_dependencies d WHERE d.referenced_major_id = t.object_id AND d.class = 1)

-- name: switch-indexes
SELECT i.index_id, i.type AS index_type, i.is_unique, i.is_primary_key, i.is_unique_constraint, i.filter_definition,
       MIN(p.data_compression_desc) AS least_compression, MAX(p.data_compression_desc) AS most_compression
FROM sys.indexes i
JOIN sys.partitions p ON p.object_id = i.object_id AND p.index_id = i.index_id
WHERE i.object_id = OBJECT_ID({name}) AND p.partition_number BETWEEN {first} AND {last}
GROUP BY i.index_id, i.type, i.is_unique, i.is_primary_key, i.is_unique_constraint, i.filter_definition
ORDER BY i.index_id

-- name: switch-index-columns
SELECT COL_NAME(object_id, column_id) AS name, is_descending_key, is_included_column
FROM sys.index_columns
WHERE object_id = OBJECT_ID({name}) AND index_id = {index_id} AND (key_ordinal > 0 OR is_included_column = 1)
ORDER BY key_ordinal, index_column_id

-- name: may-write
SELECT HAS_PERMS_BY_NAME({name}, 'OBJECT', 'SELECT') * HAS_PERMS_BY_NAME({name}, 'OBJECT', 'INSERT') AS n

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

-- name: concatenation
+

-- name: log-bytes
-- It needs VIEW SERVER STATE.
SELECT COALESCE(SUM(database_transaction_log_bytes_used), 0) AS log_bytes
FROM sys.dm_tran_database_transactions
WHERE transaction_id = CURRENT_TRANSACTION_ID() AND database_id = DB_ID()
