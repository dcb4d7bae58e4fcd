-- name: now
clock_timestamp()

-- name: later
(clock_timestamp() + {seconds} * interval '1 second')

-- name: start-session
SET TIME ZONE 'UTC'; SET DateStyle = 'ISO'

-- name: reset-session
-- It ends as start-session does, in fewer statements.
RESET ROLE; RESET ALL; CLOSE ALL; DISCARD TEMP;
SELECT pg_advisory_unlock_all(), set_config('TimeZone', 'UTC', false), set_config('DateStyle', 'ISO', false)

-- name: set-lock-timeout
SET lock_timeout = {milliseconds}

-- name: acquire-lock
SELECT pg_advisory_lock(hashtextextended({name}, 0))

-- name: try-lock
SELECT CAST(pg_try_advisory_lock(hashtextextended({name}, 0)) AS int) AS n

-- name: release-lock
SELECT pg_advisory_unlock(hashtextextended({name}, 0))

-- name: mark-transaction
SELECT set_config('lading.transaction', 'open', true)

-- name: require-marked-transaction
SELECT {etl}.lading_require(current_setting('lading.transaction', true) = 'open', 'lading-guard:transaction')

-- name: own-session
SELECT pid AS session_id, CAST(extract(epoch FROM backend_start) AS text) AS login_time
FROM pg_stat_activity
WHERE pid = pg_backend_pid()

-- name: session-login-time
-- NULL if this role may not see it.
SELECT CAST(extract(epoch FROM backend_start) AS text) AS login_time FROM pg_stat_activity WHERE pid = {session_id}

-- name: end-session
SELECT pg_terminate_backend({session_id}, 5000)

-- name: default-schema
SELECT current_schema() AS name

-- name: schema
SELECT nspname AS name FROM pg_namespace WHERE lower(nspname) = lower({schema}) ORDER BY nspname <> {schema}

-- name: columns
SELECT n.nspname AS schema_name, c.relname AS table_name, a.attname AS column_name,
       CASE WHEN b.typnamespace = 'pg_catalog'::regnamespace THEN b.typname ELSE format_type(b.oid, NULL) END
           AS type_name,
       COALESCE(information_schema._pg_char_max_length(b.oid, m.modifier),
                information_schema._pg_numeric_precision(b.oid, m.modifier)) AS type_precision,
       COALESCE(information_schema._pg_numeric_scale(b.oid, m.modifier),
                information_schema._pg_datetime_precision(b.oid, m.modifier)) AS type_scale,
       CASE WHEN a.attcollation NOT IN (0, 100) THEN a.attcollation::regcollation::text END AS collation_name,
       CAST(NOT a.attnotnull AS int) AS is_nullable,
       CAST(a.atthasdef OR a.attidentity <> '' AS int) AS has_default,
       CAST(a.attidentity <> '' AS int) AS is_identity,
       CAST(a.attgenerated <> '' AS int) AS is_computed,
       0 AS is_masked, 0 AS is_memory_optimized
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
JOIN pg_type t ON t.oid = a.atttypid
JOIN pg_type b ON b.oid = CASE WHEN t.typtype = 'd' THEN t.typbasetype ELSE t.oid END
CROSS JOIN LATERAL (SELECT CASE WHEN t.typtype = 'd' THEN t.typtypmod ELSE a.atttypmod END AS modifier) m
-- Only a name in another case, or a missing one, costs a scan of the catalog.
WHERE c.oid = ANY (COALESCE(
    (SELECT ARRAY[e.oid] FROM pg_class e
     WHERE e.relname = CAST({table} AS name) AND CAST(e.relname AS text) = {table} AND e.relkind IN ('r', 'p', 'v', 'm', 'f')
       AND e.relnamespace = (SELECT s.oid FROM pg_namespace s WHERE CAST(s.nspname AS text) = {schema})),
    ARRAY(SELECT e.oid FROM pg_class e
          WHERE e.relnamespace = ANY (ARRAY(SELECT s.oid FROM pg_namespace s WHERE lower(s.nspname) = lower({schema})))
            AND lower(e.relname) = lower({table}) AND e.relkind IN ('r', 'p', 'v', 'm', 'f'))))
ORDER BY c.oid, a.attnum

-- name: abilities
SELECT 1 AS may_end_sessions, 0 AS readers_wait, CAST(NULL AS text) AS recovery_model,
       'PostgreSQL ' || current_setting('server_version') AS product

-- name: waits-for-client
-- A session that is gone counts too, except on a standby, which may not be the one that has it.
SELECT CAST(COALESCE((SELECT wait_event_type IS NOT DISTINCT FROM 'Client' FROM pg_stat_activity
                      WHERE pid = {session_id} AND CAST(extract(epoch FROM backend_start) AS text) = {login_time}),
                     NOT pg_is_in_recovery()) AS int) AS n

-- name: end-frozen-control-sessions
-- This server runs a batch as it arrives, so a process that freezes while it sends one keeps its locks.
SELECT pg_terminate_backend(pid) FROM pg_stat_activity
WHERE pid = ANY (pg_blocking_pids({session_id})) AND application_name = 'lading control' AND usename = current_user
  AND xact_start IS NOT NULL AND wait_event_type = 'Client' AND state_change < {long_ago}

-- name: outgrown-tables
-- Not the ledger's tables, which would be taken for empty in the midst of a large insert.
-- Only a table's owner may analyze it. One for which autovacuum has been turned off is left alone.
SELECT c.relname AS name
FROM pg_class c
WHERE c.relname IN ('lading_run', 'lading_step', 'lading_attempt')
  AND c.relnamespace = (SELECT s.oid FROM pg_namespace s WHERE CAST(s.nspname AS text) = {schema})
  AND pg_has_role(c.relowner, 'USAGE')
  AND pg_relation_size(c.oid) / CAST(current_setting('block_size') AS int) > 2 * CAST(GREATEST(c.relpages, 2) AS bigint)
  AND COALESCE((SELECT CAST(option_value AS boolean) FROM pg_options_to_table(c.reloptions) WHERE option_name = 'autovacuum_enabled'), true)

-- name: analyze
ANALYZE (SKIP_LOCKED) {table}

-- name: rows-per-delete
-- Each delete scans past the rows that those before it have left dead, and none locks a table.
100000

-- name: delete-some
DELETE FROM {table} WHERE ctid = ANY (ARRAY(SELECT ctid FROM {table} WHERE {condition} LIMIT {most}))

-- name: log-bytes
-- Only the whole server's log is known, so this includes what other sessions have written meanwhile.
SELECT CAST(pg_current_wal_insert_lsn() - '0/0' AS bigint) - {counted} AS log_bytes

-- name: all-columns
-- A partition is read with its parent.
SELECT n.nspname AS schema_name, c.relname AS table_name, '' AS group_name, a.attname AS column_name, 0 AS flag
FROM pg_class c
JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND n.nspname <> 'information_schema' AND n.nspname NOT LIKE 'pg!_%' ESCAPE '!'
ORDER BY c.oid, a.attnum

-- name: all-keys
-- The flag marks a column that takes NULL.
SELECT n.nspname AS schema_name, c.relname AS table_name, CAST(i.indexrelid AS text) AS group_name, a.attname AS column_name,
       CAST(NOT a.attnotnull AS int) AS flag
FROM pg_index i
JOIN pg_class c ON c.oid = i.indrelid
JOIN pg_namespace n ON n.oid = c.relnamespace
CROSS JOIN LATERAL unnest(i.indkey) WITH ORDINALITY k (attnum, place)
JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.attnum
WHERE i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL AND k.place <= i.indnkeyatts
  AND n.nspname NOT LIKE 'pg!_%' ESCAPE '!'
ORDER BY c.oid, i.indisprimary DESC, i.indnkeyatts, i.indexrelid, k.place

-- name: blocker
-- A session that waits for a row holds a lock on that tuple.
SELECT a.pid AS blocker, a.usename AS login_name, host(a.client_addr) AS host_name, a.application_name AS program_name,
       (SELECT MIN(CAST(CAST(l.relation AS regclass) AS text)) FROM pg_locks l
        WHERE l.pid = {session_id} AND (NOT l.granted OR l.locktype = 'tuple')) AS resource_name
FROM pg_stat_activity a
WHERE a.pid = ANY (pg_blocking_pids({session_id}))
ORDER BY a.xact_start
