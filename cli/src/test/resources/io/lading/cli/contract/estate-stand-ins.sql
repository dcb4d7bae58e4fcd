-- Procedures with the names and parameters of the SSIS catalog's and of Agent's. They only keep note of their calls.
USE SSISDB
GO
CREATE PROCEDURE [catalog].create_execution @folder_name nvarchar(128), @project_name nvarchar(128), @package_name nvarchar(260),
    @reference_id bigint = NULL, @use32bitruntime bit = 0, @execution_id bigint OUTPUT AS
BEGIN
    INSERT INTO [catalog].executions (package, status)
    VALUES (CONCAT(@folder_name, '/', @project_name, '/', @package_name, '/' + CAST(@reference_id AS varchar(20))), 1);
    SELECT @execution_id = MAX(execution_id) FROM [catalog].executions;
END
GO
CREATE PROCEDURE [catalog].set_execution_parameter_value @execution_id bigint, @object_type smallint, @parameter_name nvarchar(128),
    @parameter_value sql_variant AS
    INSERT INTO [catalog].parameters VALUES (@execution_id, @object_type, @parameter_name, CAST(@parameter_value AS nvarchar(100)))
GO
CREATE PROCEDURE [catalog].start_execution @execution_id bigint AS
    UPDATE [catalog].executions SET status = 2, starts = starts + 1 WHERE execution_id = @execution_id
GO
CREATE PROCEDURE [catalog].stop_operation @operation_id bigint AS
    UPDATE [catalog].executions SET status = 3 WHERE execution_id = @operation_id
GO
USE msdb
GO
DROP PROCEDURE IF EXISTS dbo.sp_help_jobactivity, dbo.sp_start_job, dbo.sp_stop_job, dbo.sp_help_job, dbo.sp_help_jobstep
GO
CREATE PROCEDURE dbo.sp_help_jobactivity @job_name sysname AS SELECT * FROM dbo.activity WHERE job_name = @job_name
GO
CREATE PROCEDURE dbo.sp_start_job @job_name sysname AS
    UPDATE dbo.activity SET starts = starts + 1, run_requested_date = DATEADD(second, 1, run_requested_date),
           stop_execution_date = NULL, run_status = NULL
    WHERE job_name = @job_name
GO
CREATE PROCEDURE dbo.sp_stop_job @job_name sysname AS
    UPDATE dbo.activity SET stop_execution_date = run_requested_date, run_status = 3 WHERE job_name = @job_name
GO
CREATE PROCEDURE dbo.sp_help_job @job_name sysname, @job_aspect varchar(9) AS SELECT 1 AS start_step_id
GO
CREATE PROCEDURE dbo.sp_help_jobstep @job_name sysname AS SELECT * FROM dbo.job_steps WHERE job_name = @job_name
