-- name: create-rows
CREATE TABLE {rows} ({columns})

-- name: create-index
IF NOT EXISTS (SELECT 1 FROM sys.indexes WHERE object_id = OBJECT_ID({rows_name}) AND type > 0)
    CREATE CLUSTERED INDEX {index} ON {rows} (_row)

-- name: delete-shard
-- Under row locks, two shards that start over would deadlock on the heap.
DELETE FROM {rows} WITH (TABLOCKX) WHERE _row > {after} AND _row <= {through}

-- name: drop-index
DROP INDEX IF EXISTS {index} ON {rows}

-- name: count
SELECT COUNT_BIG(*) AS n

-- name: csv-field
COALESCE('"' + REPLACE({text} COLLATE Latin1_General_BIN2, '"', '""') + '"', '')

-- name: has-more-decimals
-- Cutting cannot overflow, as rounding up can.
ROUND({value}, {scale}, 1) <> {value}

-- name: surrogate
{name} bigint IDENTITY PRIMARY KEY

-- name: unique-key
ALTER TABLE {target} ADD UNIQUE NONCLUSTERED ({columns})

-- name: update
UPDATE t SET {assignments} FROM {target} t{hint} JOIN ({rows}) s ON {same_key} WHERE {condition}

-- name: delete
DELETE t FROM {target} t{hint} WHERE {condition}

-- name: delete-some
DELETE TOP ({most}) t FROM {target} t{hint} WHERE {condition}

-- name: update-where
UPDATE t SET {assignments} FROM {target} t{hint} WHERE {condition}

-- name: one-current-version
CREATE UNIQUE INDEX {index}_current ON {target} ({columns}) WHERE is_current = 1

-- name: lock-target
-- Under row locks, a reader that is already scanning could see part of the old rows and part of the new.
SELECT TOP (1) 1 AS locked FROM {target} WITH (TABLOCKX, HOLDLOCK)

-- name: note-rows
-- One row stands for up to 250, as V2__ledger.sql describes. Those that are packed together have keys of one length.
INSERT INTO {etl}.lading_row {locks}
    (load_id, file_number, outcome, members, source_line, first_key, source_length, target_length, packed)
SELECT {load_id}, g._file, g.outcome, g.members,
       CASE WHEN g.is_range = 1 THEN g.first_line ELSE g.first_line - g.first_line % 1000 END,
       CASE WHEN g.is_range = 1 THEN g.first_key END, g.source_length, g.target_length,
       CASE WHEN g.is_range = 0 THEN g.packed END
FROM (SELECT m._file, m.outcome, m.source_length, m.target_length, COUNT(*) AS members, MIN(m._source_line) AS first_line,
             MIN(m.plain_number) AS first_key, STRING_AGG(m.entry, N'') AS packed,
             CASE WHEN COUNT(m.plain_number) = COUNT(*) AND MAX(m._row) - MIN(m._row) + 1 = COUNT(*)
                       AND MIN(m._source_line - m._row) = MAX(m._source_line - m._row) AND MIN(m.key_offset) = MAX(m.key_offset)
                  THEN 1 ELSE 0 END AS is_range
      FROM (SELECT k._row, k._file, k._source_line, k.outcome, k.plain_number,
                   CAST(k.plain_number AS decimal(20, 0)) - k._row AS key_offset,
                   LEN((k.source_key + N'x') COLLATE Latin1_General_BIN2) - 1 AS source_length,
                   LEN((k.target_key + N'x') COLLATE Latin1_General_BIN2) - 1 AS target_length,
                   CAST(RIGHT(CAST(1000 + k._source_line % 1000 AS nvarchar(4)), 3) AS nvarchar(max))
                       + COALESCE(k.source_key, N'') + COALESCE(k.target_key, N'') AS entry
            FROM (SELECT o._row, o._file, o._source_line, o._lading_outcome AS outcome,
                         CASE WHEN o._lading_source IS NULL THEN o._lading_number END AS plain_number,
                         COALESCE(o._lading_source, CAST(o._lading_number AS nvarchar(max))) AS source_key,
                         COALESCE(o._lading_target,
                                  CASE WHEN o._lading_source IS NOT NULL THEN CAST(o._lading_number AS nvarchar(max)) END) AS target_key
                  FROM ({outcomes}) o) k) m
      GROUP BY (m._row + 1) / 250, m._source_line / 1000, m._file, m.outcome, m.source_length, m.target_length) g

-- name: concatenation
+

-- name: is-fully-logged
SELECT CASE WHEN recovery_model_desc IN ('SIMPLE', 'BULK_LOGGED') THEN 0 ELSE 1 END FROM sys.databases WHERE name = DB_NAME()

-- name: is-published
-- It keeps all of the database's tables from minimal logging.
SELECT CASE WHEN is_published = 1 OR is_cdc_enabled = 1 THEN 1 ELSE 0 END FROM sys.databases WHERE name = DB_NAME()

-- name: allows-parallel-inserts
SELECT CASE WHEN compatibility_level >= 130 THEN 1 ELSE 0 END FROM sys.databases WHERE name = DB_NAME()

-- name: storage
SELECT ({is_fully_logged}) AS is_fully_logged,
       ({is_published}) AS is_published,
       t.is_memory_optimized,
       CASE WHEN EXISTS (SELECT 1 FROM sys.objects o WHERE o.parent_object_id = t.object_id AND o.type IN ('TR', 'TA')) THEN 0
            ELSE ({allows_parallel_inserts}) END AS allows_parallel_inserts,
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
  AND t.uses_ansi_nulls = 1 AND t.text_in_row_limit = 0 AND t.large_value_types_out_of_row = 0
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

-- name: add-column
ALTER TABLE {target} ADD {name} {type} NULL

-- name: alter-column
ALTER TABLE {target} ALTER COLUMN {name} {type} {nullability}

-- name: drop-unique-key
DECLARE @drop nvarchar(max) = (
    SELECT MIN(CONCAT(N'ALTER TABLE ', {name}, N' DROP CONSTRAINT ', QUOTENAME(k.name)))
    FROM sys.key_constraints k WHERE k.parent_object_id = OBJECT_ID({name}) AND k.type = 'UQ' AND k.is_system_named = 1
      AND {key_columns} = (SELECT SUM(CASE WHEN COL_NAME(c.object_id, c.column_id) IN ({key}) THEN 1 ELSE 100 END)
                           FROM sys.index_columns c
                           WHERE c.object_id = k.parent_object_id AND c.index_id = k.unique_index_id AND c.key_ordinal > 0));
IF @drop IS NOT NULL EXEC (@drop)

-- name: drop-version-indexes
DROP INDEX IF EXISTS {index}_current ON {target};
DROP INDEX IF EXISTS {index}_versions ON {target}

-- name: is-babelfish
SELECT 1 AS one WHERE SERVERPROPERTY('Babelfish') IS NOT NULL

-- name: alter-column-type
-- Babelfish refuses NULL and NOT NULL here, and keeps what the column has.
ALTER TABLE {target} ALTER COLUMN {name} {type}

-- name: is-usual-collation
SELECT 1 AS one FROM sys.databases WHERE name = DB_NAME() AND collation_name = {collation}

-- name: triggers
SELECT name FROM sys.triggers WHERE parent_id = OBJECT_ID({name}) AND is_disabled = 0

-- name: foreign-keys
SELECT k.object_id AS key_id, s.name AS schema_name, o.name AS table_name, own.name AS column_name,
       rs.name AS referenced_schema, ro.name AS referenced_table, their.name AS referenced_column,
       CASE WHEN k.delete_referential_action = 0 THEN 0 ELSE 1 END AS on_delete,
       CASE WHEN k.update_referential_action = 0 THEN 0 ELSE 1 END AS on_update
FROM sys.foreign_keys k
JOIN sys.tables o ON o.object_id = k.parent_object_id
JOIN sys.schemas s ON s.schema_id = o.schema_id
JOIN sys.tables ro ON ro.object_id = k.referenced_object_id
JOIN sys.schemas rs ON rs.schema_id = ro.schema_id
JOIN sys.foreign_key_columns c ON c.constraint_object_id = k.object_id
JOIN sys.columns own ON own.object_id = c.parent_object_id AND own.column_id = c.parent_column_id
JOIN sys.columns their ON their.object_id = c.referenced_object_id AND their.column_id = c.referenced_column_id
WHERE OBJECT_ID({name}) IN (k.referenced_object_id, k.parent_object_id)

-- name: is-referred-to
-- The catalog's views hide a key whose table the login has no right on.
SELECT 1 AS one WHERE OBJECTPROPERTY(OBJECT_ID({name}), 'TableHasForeignRef') = 1

-- name: defaults
SELECT c.name AS column_name, d.definition
FROM sys.columns c LEFT JOIN sys.default_constraints d ON d.parent_object_id = c.object_id AND d.parent_column_id = c.column_id
WHERE c.object_id = OBJECT_ID({name}) AND c.default_object_id <> 0

-- name: image-column
t.{name}

-- name: evaluated-once
{query}

-- name: unique-indexes
SELECT i.index_id, c.name AS column_name, 1 AS nulls_are_equal
FROM sys.indexes i
JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
WHERE i.object_id = OBJECT_ID({name}) AND i.is_unique = 1 AND i.has_filter = 0 AND i.is_disabled = 0

-- name: random-default
ALTER TABLE {target} ADD DEFAULT NEWID() FOR {name}
