-- name: create-rows
CREATE TABLE {rows} ({columns})

-- name: create-index
CREATE CLUSTERED INDEX {index} ON {rows} (_row)

-- name: delete-shard
-- Under row locks, two shards that start over would deadlock on the heap.
DELETE FROM {rows} WITH (TABLOCKX) WHERE _row > {after} AND _row <= {through}

-- name: drop-index
DROP INDEX IF EXISTS {index} ON {rows}

-- name: count
SELECT COUNT_BIG(*) AS n

-- name: csv-field
COALESCE('"' + REPLACE({text} COLLATE Latin1_General_BIN2, '"', '""') + '"', '') COLLATE DATABASE_DEFAULT

-- name: has-more-decimals
-- Cutting cannot overflow, as rounding up can.
ROUND({value}, {scale}, 1) <> {value}

-- name: surrogate
{name} bigint IDENTITY PRIMARY KEY

-- name: unique-key
UNIQUE NONCLUSTERED ({columns})

-- name: update
UPDATE t SET {assignments} FROM {target} t JOIN ({rows}) s ON {same_key} WHERE {condition}

-- name: delete
DELETE t FROM {target} t WHERE {condition}

-- name: delete-some
DELETE TOP ({most}) t FROM {target} t WHERE {condition}

-- name: update-where
UPDATE t SET {assignments} FROM {target} t WHERE {condition}

-- name: one-current-version
CREATE UNIQUE INDEX {index}_current ON {target} ({columns}) WHERE is_current = 1

-- name: lock-target
-- Under row locks, a reader that is already scanning could see part of the old rows and part of the new.
SELECT TOP (1) 1 AS locked FROM {target} WITH (TABLOCKX, HOLDLOCK)

-- name: note-rows
INSERT INTO {etl}.lading_row (load_id, file_number, source_line, outcome, source_key, target_key)
SELECT {load_id}, o._file, o._source_line, o._lading_outcome, o._lading_source, o._lading_target FROM ({outcomes}) o

-- name: concatenation
+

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

-- name: table-id
CAST(OBJECT_ID({name}) AS varchar(40))

-- name: table-shape
(SELECT CONCAT(MIN(c.object_id), ' ',
               SUM(((((CAST(c.system_type_id AS bigint) * 8009 + c.max_length) * 41 + c.precision) * 41 + c.scale) % 2147483647) * c.column_id))
 FROM sys.columns c WHERE c.object_id = OBJECT_ID({name}))

-- name: hold-a-row
-- The lock keeps TRUNCATE out until the commit.
EXISTS (SELECT 1 FROM {target} WITH (REPEATABLEREAD))

-- name: hash
HASHBYTES('SHA2_256', {text})
