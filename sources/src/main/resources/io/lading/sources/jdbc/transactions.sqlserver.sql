-- name: is-replica
SELECT 1 AS one WHERE CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS nvarchar(128)) = N'READ_ONLY'

-- name: open
-- It needs VIEW SERVER STATE. Type 1 is read/write, and 4 is distributed. A statement outside a transaction shows only as a request.
-- Lading's own sessions count only while they write the table or, for a view or a query, any table of the user's.
SELECT DISTINCT CAST(t.transaction_id AS varchar(30)) AS id, CONCAT('session ', s.session_id, ' of ', s.login_name) AS owner
FROM sys.dm_tran_active_transactions t
JOIN (SELECT transaction_id, session_id FROM sys.dm_tran_session_transactions
      UNION
      SELECT transaction_id, session_id FROM sys.dm_exec_requests) x ON x.transaction_id = t.transaction_id
JOIN sys.dm_exec_sessions s ON s.session_id = x.session_id
WHERE t.transaction_type IN (1, 4) AND s.is_user_process = 1
  AND (s.database_id = DB_ID()
       OR EXISTS (SELECT 1 FROM sys.dm_tran_database_transactions d WHERE d.transaction_id = t.transaction_id AND d.database_id = DB_ID()))
  AND (COALESCE(s.program_name, N'') NOT IN (N'lading', N'lading control', N'lading watchdog')
       OR EXISTS (SELECT 1 FROM sys.dm_tran_locks w
                  WHERE w.request_session_id = s.session_id AND w.resource_type = N'OBJECT' AND w.request_mode IN (N'IX', N'X')
                    AND w.resource_database_id = DB_ID()
                    AND w.resource_associated_entity_id IN (
                        SELECT t.object_id FROM sys.tables t WITH (NOLOCK)
                        WHERE t.object_id = OBJECT_ID({name}, N'U')
                           OR (OBJECT_ID({name}, N'U') IS NULL AND SCHEMA_NAME(t.schema_id) NOT IN ({control_schema}, {staging_schema})))))

-- name: no-lock-timeout
-1
