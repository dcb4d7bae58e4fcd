-- name: csv-field
COALESCE('"' + REPLACE({text} COLLATE Latin1_General_BIN2, '"', '""') + '"', '') COLLATE DATABASE_DEFAULT

-- name: has-more-decimals
-- Cutting cannot overflow, as rounding up can.
ROUND({value}, {scale}, 1) <> {value}
