-- What the stand-in procedures of estate-stand-ins.sql do, for an engine that has no three-part names.

-- name: create-execution
INSERT INTO catalog.executions (package, status) VALUES (CONCAT_WS('/', {folder}, {project}, {package}, {reference}), 1)
RETURNING execution_id AS n

-- name: set-parameter
INSERT INTO catalog.parameters VALUES ({execution}, {owner}, {name}, CAST({value} AS text))

-- name: start-execution
UPDATE catalog.executions SET status = 2, starts = starts + 1 WHERE execution_id = {execution}

-- name: execution-status
SELECT status FROM catalog.executions WHERE execution_id = {execution}

-- name: execution-errors
SELECT message FROM catalog.operation_messages WHERE operation_id = {execution} AND message_type = 120

-- name: stop-execution
UPDATE catalog.executions SET status = 3 WHERE execution_id = {execution}

-- name: job-activity
SELECT * FROM dbo.activity WHERE job_name = {job}

-- name: start-job
UPDATE dbo.activity SET starts = starts + 1, run_requested_date = run_requested_date + interval '1 second',
       stop_execution_date = NULL, run_status = NULL
WHERE job_name = {job}

-- name: stop-job
UPDATE dbo.activity SET stop_execution_date = run_requested_date, run_status = 3 WHERE job_name = {job}

-- name: job
SELECT 1 AS start_step_id

-- name: job-steps
SELECT * FROM dbo.job_steps WHERE job_name = {job}
