-- name: count
COUNT_BIG(*) AS n

-- name: export-other
CAST({column} AS nvarchar(max))
