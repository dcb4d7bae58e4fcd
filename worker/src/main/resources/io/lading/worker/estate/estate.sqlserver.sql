-- Everything that Lading asks of the SSIS catalog and of Agent.

-- name: create-execution
DECLARE @id bigint;
EXEC SSISDB.[catalog].create_execution @folder_name = {folder}, @project_name = {project}, @package_name = {package},
     @reference_id = {reference}, @use32bitruntime = {narrow}, @execution_id = @id OUTPUT;
SELECT @id AS n

-- name: set-parameter
DECLARE @value sql_variant = {value};
EXEC SSISDB.[catalog].set_execution_parameter_value @execution_id = {execution}, @object_type = {owner},
     @parameter_name = {name}, @parameter_value = @value

-- name: start-execution
EXEC SSISDB.[catalog].start_execution @execution_id = {execution}

-- name: execution-status
SELECT status FROM SSISDB.[catalog].executions WHERE execution_id = {execution}

-- name: execution-errors
SELECT TOP (5) message FROM SSISDB.[catalog].operation_messages
WHERE operation_id = {execution} AND message_type = 120 AND message IS NOT NULL
ORDER BY operation_message_id

-- name: stop-execution
EXEC SSISDB.[catalog].stop_operation @operation_id = {execution}

-- name: job-activity
EXEC msdb.dbo.sp_help_jobactivity @job_name = {job}

-- name: start-job
EXEC msdb.dbo.sp_start_job @job_name = {job}

-- name: stop-job
EXEC msdb.dbo.sp_stop_job @job_name = {job}

-- name: job
EXEC msdb.dbo.sp_help_job @job_name = {job}, @job_aspect = 'JOB'

-- name: job-steps
EXEC msdb.dbo.sp_help_jobstep @job_name = {job}
