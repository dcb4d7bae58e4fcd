-- name: create-rows
CREATE UNLOGGED TABLE {rows} ({columns}) WITH (autovacuum_enabled = false)

-- name: create-index
CREATE INDEX {index} ON {rows} USING brin (_row) WITH (pages_per_range = 16)

-- name: index-shards
-- Their pages are interleaved.
CREATE INDEX {index} ON {rows} USING brin (_row int8_minmax_multi_ops) WITH (pages_per_range = 16)

-- name: drop-index
DROP INDEX IF EXISTS {schema}.{index}

-- name: analyze
ANALYZE {table}

-- name: count
SELECT COUNT(*) AS n

-- name: make-durable
ALTER TABLE {rows} SET LOGGED

-- name: make-fleeting
ALTER TABLE {rows} SET UNLOGGED
