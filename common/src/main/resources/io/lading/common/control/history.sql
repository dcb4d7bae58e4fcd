-- name: runs
-- A stored backfill knows its place by its runs.
SELECT r.* FROM {etl}.lading_run r
WHERE pipeline_name = {pipeline} AND completed_at < {before} AND announced = 1
  AND NOT EXISTS (SELECT 1 FROM {etl}.lading_backfill b WHERE b.pipeline_name = r.pipeline_name AND r.trigger_key LIKE CONCAT(b.backfill_name, ' %'))
  AND batch_id < (SELECT MAX(batch_id) FROM {etl}.lading_run WHERE pipeline_name = {pipeline} AND started_at IS NOT NULL)
ORDER BY batch_id OFFSET 0 ROWS FETCH NEXT 100 ROWS ONLY

-- name: signals
-- A file may still lie there, and its row is all that keeps it from starting another run.
pipeline_name = {pipeline} AND cause NOT LIKE 'files %' AND status <> 'WAITING' AND received_at < {before}

-- name: deliveries
delivered_at IS NOT NULL
AND incident IN (SELECT a.incident FROM {etl}.lading_alert a WHERE a.pipeline_name = {pipeline} AND a.raised_at < {before})

-- name: alerts
pipeline_name = {pipeline} AND raised_at < {before}
AND incident NOT IN (SELECT d.incident FROM {etl}.lading_alert_delivery d)
