-- name: is-replica
SELECT 1 WHERE pg_is_in_recovery()

-- name: open
-- Every role may read pg_locks, and every transaction holds its own virtual id there from its start, before it has written.
-- Lading's own sessions count only while they write the table or, for a view or a query, any table of the user's.
-- The server's own workers have no user.
WITH locks AS MATERIALIZED (SELECT * FROM pg_locks WHERE granted)
SELECT l.virtualxid AS id, concat('process ', a.pid, ' of ', a.usename) AS owner
FROM locks l
JOIN pg_stat_activity a ON a.pid = l.pid
WHERE l.locktype = 'virtualxid' AND l.mode = 'ExclusiveLock' AND a.datname = current_database() AND a.usesysid IS NOT NULL
  AND (a.application_name NOT IN ('lading', 'lading control', 'lading watchdog')
       OR EXISTS (SELECT 1 FROM locks w
                  JOIN pg_class c ON c.oid = w.relation
                  JOIN pg_namespace n ON n.oid = c.relnamespace
                  WHERE w.pid = l.pid AND w.mode = 'RowExclusiveLock'
                    AND COALESCE((SELECT t.oid = c.oid FROM pg_class t WHERE t.oid = to_regclass(CAST({name} AS text)) AND t.relkind = 'r'),
                                 n.nspname NOT IN ({control_schema}, {staging_schema}) AND n.nspname NOT LIKE 'pg!_%' ESCAPE '!')))
UNION ALL
SELECT '', concat('the prepared transaction ', gid) FROM pg_prepared_xacts WHERE database = current_database()

-- name: no-lock-timeout
DEFAULT
