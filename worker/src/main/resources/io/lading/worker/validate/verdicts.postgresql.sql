-- name: csv-field
COALESCE('"' || REPLACE({text}, '"', '""') || '"', '')

-- name: has-more-decimals
trunc(CAST({value} AS numeric), {scale}) <> CAST({value} AS numeric)
