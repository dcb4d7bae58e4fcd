-- On SQL Server, its twin totals.sqlserver.sql runs instead.
CREATE TABLE IF NOT EXISTS dw.customer_totals (customer_id int PRIMARY KEY, total decimal(18,2) NOT NULL);

DELETE FROM dw.customer_totals;

INSERT INTO dw.customer_totals (customer_id, total)
SELECT customer_id, SUM(amount) FROM dw.sales GROUP BY customer_id;
