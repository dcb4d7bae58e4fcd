-- name: loads
SELECT batch_id, CONCAT('load_', load_name) AS step_name, load_name, source_file AS source_name, source_line, source_key,
       outcome, table_name, target_key, rule_version AS version, loaded_at AS happened_at
FROM {etl}.row_lineage

-- name: links
SELECT batch_id, step_name, from_table AS source_name, CAST(NULL AS bigint) AS source_line, source_key, 'LINKED' AS outcome,
       to_table AS table_name, target_key, version_hash AS version, recorded_at AS happened_at
FROM {etl}.step_lineage

-- name: last-loads
-- Of each load, the last run that changed the row. The first release also noted unchanged rows, which come after that.
SELECT * FROM (SELECT h.*, RANK() OVER (PARTITION BY step_name, {stored_key}
                                        ORDER BY CASE outcome WHEN 'UNCHANGED' THEN 1 ELSE 0 END, happened_at DESC) AS age
               FROM ({loads}) h WHERE table_name = {table} AND {stored_key} IN ({keys}) AND {as_of}) h
WHERE age = 1
ORDER BY step_name, source_line OFFSET 0 ROWS FETCH NEXT {most} ROWS ONLY

-- name: last-links
SELECT * FROM (SELECT h.*, RANK() OVER (PARTITION BY step_name, {stored_key} ORDER BY happened_at DESC) AS age
               FROM ({links}) h WHERE table_name = {table} AND {stored_key} IN ({keys}) AND {as_of}) h
WHERE age = 1
ORDER BY step_name, source_key OFFSET 0 ROWS FETCH NEXT {most} ROWS ONLY

-- name: outcomes
-- A load that was stopped before its target has only its faults.
SELECT * FROM (
    SELECT * FROM ({loads}) h WHERE load_name = {load} AND ({source_key} = {key} OR {stored_key} = {key})
    UNION ALL
    SELECT l.batch_id, CONCAT('load_', l.load_name), l.load_name, f.file_name, q.source_line, q.source_key, q.error_type,
           l.table_key, NULL, l.load_hash, q.logged_at
    FROM {etl}.lading_load l
    JOIN {etl}.lading_fault q ON q.load_id = l.load_id
    JOIN {etl}.lading_file f ON f.load_id = q.load_id AND f.file_number = q.file_number
    WHERE l.load_name = {load} AND {source_key} = {key} AND l.phase IN ('STAGED', 'VALIDATED', 'CHECKED')) h
ORDER BY happened_at, source_line OFFSET 0 ROWS FETCH NEXT {most} ROWS ONLY

-- name: next-links
SELECT * FROM ({links}) h
WHERE source_name = {table} AND {source_key} = {key} AND happened_at >= {since} AND {until}
ORDER BY happened_at, target_key OFFSET 0 ROWS FETCH NEXT {most} ROWS ONLY

-- name: next-load
SELECT * FROM ({loads}) h
WHERE table_name = {table} AND {stored_key} = {key} AND happened_at > {since}
ORDER BY happened_at OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY

-- name: differ
SELECT CASE WHEN {one} = {other} THEN 0 ELSE 1 END AS n

-- name: deleters
SELECT batch_id, CONCAT('load_', load_name) AS step_name, load_hash AS version, changed_at AS happened_at, run_uuid, load_name
FROM {etl}.lading_load
WHERE table_key = {table} AND phase = 'DONE' AND voided = 0 AND rows_deleted > 0 AND changed_at > {since} AND {until}
ORDER BY changed_at

-- name: next-link-set
SELECT batch_id, step_name, version_hash AS version, recorded_at AS happened_at
FROM {etl}.lading_link_set
WHERE to_table = {table} AND step_name = {step} AND recorded_at > {since}
ORDER BY recorded_at OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY

-- name: listed-keys
SELECT COUNT(DISTINCT {stored_key}) AS n
FROM {etl}.lading_link
WHERE set_id = (SELECT MAX(set_id) FROM {etl}.lading_link_set WHERE to_table = {table} AND step_name = {step})
