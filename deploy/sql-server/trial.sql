-- The database and the login of the Compose file. LADING_PASSWORD comes from the environment, and may hold no quote.
:setvar Login lading
:setvar ControlSchema etl
:setvar StagingSchema staging
:setvar TargetSchema dw

IF DB_ID('dw') IS NULL CREATE DATABASE dw;
IF SUSER_ID('$(Login)') IS NULL CREATE LOGIN [$(Login)] WITH PASSWORD = N'$(LADING_PASSWORD)';
GO
ALTER DATABASE dw SET RECOVERY SIMPLE;
GRANT VIEW SERVER STATE, ALTER ANY CONNECTION TO [$(Login)];
GO
USE dw;
GO
:r /sql/grants.sql
