-- name: outstanding-rejects
-- The view has a row for each fault.
SELECT r.load_name, COUNT(*) AS n, MAX(r.batch_id) AS batch_id
FROM (SELECT DISTINCT load_name, batch_id, source_file, source_line, source_key FROM {etl}.outstanding_rejects) r
GROUP BY r.load_name

-- name: exports
SELECT * FROM {etl}.export_receipts WHERE {filter} ORDER BY delivered_at DESC, file_name {page}
