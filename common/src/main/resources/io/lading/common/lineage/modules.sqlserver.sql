-- name: module
-- A synonym for another database's object has no text.
SELECT CASE WHEN o.type = 'V' OR (o.type = 'SN' AND OBJECTPROPERTY(OBJECT_ID(y.base_object_name), 'IsProcedure') = 0)
            THEN 1 ELSE 0 END AS stands_for_table,
       CASE WHEN o.type <> 'SN' THEN OBJECT_DEFINITION(o.object_id)
            WHEN OBJECTPROPERTY(OBJECT_ID(y.base_object_name), 'IsProcedure') = 1 THEN CONCAT('EXEC ', y.base_object_name)
            WHEN OBJECTPROPERTY(OBJECT_ID(y.base_object_name), 'IsProcedure') = 0
            THEN CONCAT('SELECT * FROM ', y.base_object_name) END AS definition
FROM sys.objects o
LEFT JOIN sys.synonyms y ON y.object_id = o.object_id
WHERE o.object_id = OBJECT_ID({quoted}) AND o.type IN ('V', 'P', 'PC', 'FN', 'IF', 'TF', 'SN')

-- name: has-references
SELECT CASE WHEN SERVERPROPERTY('Babelfish') IS NULL THEN 1 ELSE 0 END AS n

-- name: references
-- A row for the object, and one for each of its columns. Other databases' objects have no id.
SELECT OBJECT_SCHEMA_NAME(r.referenced_id) AS schema_name, OBJECT_NAME(r.referenced_id) AS table_name,
       MAX(CAST(r.is_updated AS int)) AS is_written
FROM sys.dm_sql_referenced_entities(
         QUOTENAME(OBJECT_SCHEMA_NAME(OBJECT_ID({quoted}))) + N'.' + QUOTENAME(OBJECT_NAME(OBJECT_ID({quoted}))), 'OBJECT') r
JOIN sys.objects o ON o.object_id = r.referenced_id AND o.type IN ('U', 'V')
WHERE r.referenced_class = 1 AND (r.referenced_database_name IS NULL OR r.referenced_database_name = DB_NAME())
GROUP BY r.referenced_id

-- name: is-own-database
SELECT CASE WHEN LOWER(DB_NAME()) = LOWER({name}) THEN 1 ELSE 0 END AS n
