-- name: create-rows
CREATE TABLE {rows} ({columns})

-- name: create-index
CREATE CLUSTERED INDEX {index} ON {rows} (_row)

-- name: drop-index
DROP INDEX IF EXISTS {index} ON {rows}

-- name: count
SELECT COUNT_BIG(*) AS n
