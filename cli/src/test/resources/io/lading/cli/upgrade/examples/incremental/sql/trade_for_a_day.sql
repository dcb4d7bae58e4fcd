-- On SQL Server, its twin trade_for_a_day.sqlserver.sql runs instead.
CREATE SCHEMA IF NOT EXISTS till;
CREATE TABLE IF NOT EXISTS till.shops (shop_code varchar(10) PRIMARY KEY, manager varchar(50), changed_at timestamp);
CREATE TABLE IF NOT EXISTS till.sales (sale_id bigint PRIMARY KEY, shop_code varchar(10), amount decimal(9,2), changed_at timestamp);

UPDATE till.shops SET manager = CONCAT('Manager ', :batch_id), changed_at = now() WHERE shop_code = 'NORTH';
INSERT INTO till.shops VALUES ('NORTH', 'Manager 1', now()), ('SOUTH', 'Manager 1', now()) ON CONFLICT DO NOTHING;

-- The last sale is corrected. The shop POPUP sells before anyone has entered it.
UPDATE till.sales SET amount = amount + 1, changed_at = now() WHERE sale_id = (SELECT MAX(sale_id) FROM till.sales);
INSERT INTO till.sales
SELECT :batch_id * 10 + n, shop, n * 9.50, now()
FROM (VALUES (1, 'NORTH'), (2, 'NORTH'), (3, 'SOUTH'), (4, 'POPUP')) today (n, shop);
