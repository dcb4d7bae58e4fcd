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
