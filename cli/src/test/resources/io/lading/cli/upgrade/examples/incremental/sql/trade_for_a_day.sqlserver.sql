IF SCHEMA_ID('till') IS NULL EXEC ('CREATE SCHEMA till');
GO
IF OBJECT_ID('till.shops') IS NULL
BEGIN
    CREATE TABLE till.shops (shop_code varchar(10) PRIMARY KEY, manager varchar(50), changed_at datetime2(6));
    CREATE TABLE till.sales (sale_id bigint PRIMARY KEY, shop_code varchar(10), amount decimal(9,2), changed_at datetime2(6));
END
GO
DECLARE @now datetime2(6) = SYSUTCDATETIME();

UPDATE till.shops SET manager = CONCAT('Manager ', :batch_id), changed_at = @now WHERE shop_code = 'NORTH';
IF NOT EXISTS (SELECT 1 FROM till.shops)
    INSERT INTO till.shops VALUES ('NORTH', 'Manager 1', @now), ('SOUTH', 'Manager 1', @now);

-- The last sale is corrected. The shop POPUP sells before anyone has entered it.
UPDATE till.sales SET amount = amount + 1, changed_at = @now WHERE sale_id = (SELECT MAX(sale_id) FROM till.sales);
INSERT INTO till.sales
SELECT :batch_id * 10 + n, shop, n * 9.50, @now
FROM (VALUES (1, 'NORTH'), (2, 'NORTH'), (3, 'SOUTH'), (4, 'POPUP')) today (n, shop);
