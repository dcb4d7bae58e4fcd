-- What a DBA would write. COPY has filled the raw table.

-- name: orders-tables
CREATE UNLOGGED TABLE dw.raw_orders (order_id text, order_date text, customer_code text, product_code text, quantity text,
                                     amount text, discount text, status text) WITH (autovacuum_enabled = false);
CREATE TABLE dw.bad_orders (order_id text, reason text);
CREATE TABLE dw.bare_orders (order_id bigint, order_date date, customer_code varchar(20), product_code varchar(20), quantity int,
                             amount numeric(12,2), discount numeric(5,2), status varchar(20)) WITH (autovacuum_enabled = false);
ALTER TABLE dw.fact_orders SET (autovacuum_enabled = false)

-- name: orders
SET work_mem = '256MB';
SET jit = off;
ANALYZE dw.raw_orders;
INSERT INTO dw.bad_orders
SELECT order_id, 'type' FROM dw.raw_orders
WHERE NOT (pg_input_is_valid(order_id, 'bigint') AND pg_input_is_valid(order_date, 'date') AND pg_input_is_valid(quantity, 'int')
           AND pg_input_is_valid(amount, 'numeric(12,2)') AND pg_input_is_valid(discount, 'numeric(5,2)'));
INSERT INTO dw.bad_orders SELECT order_id, 'duplicate' FROM dw.raw_orders GROUP BY order_id HAVING COUNT(*) > 1;
DELETE FROM dw.fact_orders WHERE order_date >= '2025-01-01' AND order_date < '2026-01-01';
INSERT INTO dw.fact_orders
SELECT r.order_id::bigint, r.order_date::date, c.customer_key, p.product_key, r.quantity::int, r.amount::numeric,
       r.discount::numeric, r.status
FROM dw.raw_orders r
JOIN dw.dim_customer c USING (customer_code)
JOIN dw.dim_product p USING (product_code)
WHERE NOT EXISTS (SELECT 1 FROM dw.bad_orders b WHERE b.order_id = r.order_id)

-- name: members-tables
CREATE SCHEMA dw;
CREATE UNLOGGED TABLE dw.raw_members (member_id text, name text, city text, joined_on text, balance text)
    WITH (autovacuum_enabled = false);
CREATE TABLE dw.bad_members (member_id text, reason text);
CREATE TABLE dw.members (member_id bigint PRIMARY KEY, name varchar(50), city varchar(30), joined_on date, balance numeric(12,2))

-- name: members
SET work_mem = '256MB';
SET jit = off;
ANALYZE dw.raw_members;
INSERT INTO dw.bad_members
SELECT member_id, 'type' FROM dw.raw_members
WHERE NOT (pg_input_is_valid(member_id, 'bigint') AND pg_input_is_valid(joined_on, 'date')
           AND pg_input_is_valid(balance, 'numeric(12,2)'));
INSERT INTO dw.bad_members SELECT member_id, 'duplicate' FROM dw.raw_members GROUP BY member_id HAVING COUNT(*) > 1;
MERGE INTO dw.members t
USING (SELECT member_id::bigint, name, city, joined_on::date, balance::numeric FROM dw.raw_members r
       WHERE NOT EXISTS (SELECT 1 FROM dw.bad_members b WHERE b.member_id = r.member_id)) s
ON t.member_id = s.member_id
WHEN MATCHED AND (t.name, t.city, t.joined_on, t.balance) IS DISTINCT FROM (s.name, s.city, s.joined_on, s.balance) THEN
    UPDATE SET name = s.name, city = s.city, joined_on = s.joined_on, balance = s.balance
WHEN NOT MATCHED THEN
    INSERT VALUES (s.member_id, s.name, s.city, s.joined_on, s.balance)
