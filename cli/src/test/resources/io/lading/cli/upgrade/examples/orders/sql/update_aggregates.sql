-- On SQL Server, its twin update_aggregates.sqlserver.sql runs instead.
CREATE TABLE IF NOT EXISTS dw.daily_sales (order_date date PRIMARY KEY, orders int NOT NULL, amount decimal(18,2) NOT NULL);

DELETE FROM dw.daily_sales WHERE order_date >= :window_start AND order_date < :window_end;

INSERT INTO dw.daily_sales (order_date, orders, amount)
SELECT order_date, COUNT(*), SUM(amount)
FROM dw.fact_orders
WHERE order_date >= :window_start AND order_date < :window_end
GROUP BY order_date;
