-- name: variant-as-text
-- A plain CAST would drop seconds, and the later digits of a float or of money.
CASE WHEN CAST(SQL_VARIANT_PROPERTY({value}, 'BaseType') AS nvarchar(128)) IN (N'datetime', N'smalldatetime')
          THEN CONVERT(nvarchar(max), CAST({value} AS datetime), 121)
     WHEN CAST(SQL_VARIANT_PROPERTY({value}, 'BaseType') AS nvarchar(128)) IN (N'datetime2')
          THEN CONVERT(nvarchar(max), CAST({value} AS datetime2), 121)
     WHEN CAST(SQL_VARIANT_PROPERTY({value}, 'BaseType') AS nvarchar(128)) IN (N'float', N'real')
          THEN CONVERT(nvarchar(max), CAST({value} AS float), 3)
     WHEN CAST(SQL_VARIANT_PROPERTY({value}, 'BaseType') AS nvarchar(128)) IN (N'money', N'smallmoney')
          THEN CAST(CAST(CAST({value} AS money) AS decimal(19,4)) AS nvarchar(max))
     WHEN CAST(SQL_VARIANT_PROPERTY({value}, 'BaseType') AS nvarchar(128)) IN (N'binary', N'varbinary')
          THEN CONVERT(nvarchar(max), CAST({value} AS varbinary(8000)), 1)
     ELSE CAST({value} AS nvarchar(max)) END
