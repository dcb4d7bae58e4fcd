-- name: module
-- Of overloaded routines, all count.
SELECT 1 AS stands_for_table, pg_get_viewdef(c.oid) AS definition
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind = 'v' AND lower(n.nspname) = lower({schema}) AND lower(c.relname) = lower({name})
UNION ALL
SELECT 0, string_agg(COALESCE(pg_get_function_sqlbody(p.oid), CASE WHEN l.lanname IN ('sql', 'plpgsql') THEN p.prosrc END), ';')
FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace JOIN pg_language l ON l.oid = p.prolang
WHERE lower(n.nspname) = lower({schema}) AND lower(p.proname) = lower({name})
HAVING COUNT(*) > 0

-- name: is-own-database
SELECT CAST(lower(current_database()) = lower({name}) AS int) AS n

-- name: has-references
-- The catalog does not know what a routine's body reads and writes.
SELECT 0 AS n
