-- name: count
COUNT(*) AS n

-- name: export-other
CAST({column} AS text)

-- name: export-money
CAST({column} AS numeric)
