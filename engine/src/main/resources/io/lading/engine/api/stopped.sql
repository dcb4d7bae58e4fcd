-- name: break-fence
UPDATE {etl}.lading_fence SET token = token + 1 WHERE resource_name = {resource}

-- name: done-mark
SELECT rows_affected FROM {etl}.lading_step_mark
WHERE run_uuid = {run} AND step_name = {step} AND generation = {generation} AND done = 1
