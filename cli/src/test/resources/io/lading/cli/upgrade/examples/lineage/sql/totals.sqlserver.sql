IF OBJECT_ID('dw.customer_totals') IS NULL
    CREATE TABLE dw.customer_totals (customer_id int NOT NULL PRIMARY KEY, total decimal(18,2) NOT NULL);
GO

DELETE FROM dw.customer_totals;

INSERT INTO dw.customer_totals (customer_id, total)
SELECT customer_id, SUM(amount) FROM dw.sales GROUP BY customer_id;
