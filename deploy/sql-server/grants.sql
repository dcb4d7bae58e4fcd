-- The least that Lading needs in a database that holds its stores or its targets. The login has to exist. It can be run again.
--   sqlcmd -b -d dw -i grants.sql -v Login=lading ControlSchema=etl StagingSchema=staging TargetSchema=dw
-- For Entra, first: CREATE USER [the identity's name] FROM EXTERNAL PROVIDER

IF DATABASE_PRINCIPAL_ID('$(Login)') IS NULL CREATE USER [$(Login)] FOR LOGIN [$(Login)];
GO

-- It owns its schemas. Were they dbo's, a view that it made there could read all that dbo owns.
IF SCHEMA_ID('$(ControlSchema)') IS NULL EXEC ('CREATE SCHEMA [$(ControlSchema)] AUTHORIZATION [$(Login)]');
IF SCHEMA_ID('$(StagingSchema)') IS NULL EXEC ('CREATE SCHEMA [$(StagingSchema)] AUTHORIZATION [$(Login)]');
GO

-- A new schema of targets is its own too. In one that exists it works with rows, and reads procedures for their lineage.
IF SCHEMA_ID('$(TargetSchema)') IS NULL
    EXEC ('CREATE SCHEMA [$(TargetSchema)] AUTHORIZATION [$(Login)]');
ELSE IF NOT EXISTS (SELECT 1 FROM sys.schemas WHERE name = '$(TargetSchema)' AND principal_id = DATABASE_PRINCIPAL_ID('$(Login)'))
    EXEC ('GRANT SELECT, INSERT, UPDATE, DELETE, EXECUTE, VIEW DEFINITION ON SCHEMA::[$(TargetSchema)] TO [$(Login)]');
GO

-- These hold only in schemas that it owns or may alter.
GRANT CREATE TABLE, CREATE VIEW TO [$(Login)];
GO

-- Only where it is wanted:
--   To create missing targets in a schema that exists:  GRANT ALTER ON SCHEMA::dw TO lading
--   To switch partitions, or to fill an identity:       GRANT ALTER ON dw.the_target TO lading
--   To read a source:                                   GRANT SELECT ON dbo.the_source TO lading
--   To read its Change Tracking:                        GRANT VIEW CHANGE TRACKING ON dbo.the_source TO lading
--   To end a frozen worker's session, in master:        GRANT VIEW SERVER STATE, ALTER ANY CONNECTION TO lading
--   The same on Azure SQL Database:                     GRANT VIEW DATABASE STATE, KILL DATABASE CONNECTION TO lading
--   For a login of KEDA's own, once Lading has started: GRANT SELECT ON etl.step_control TO keda
