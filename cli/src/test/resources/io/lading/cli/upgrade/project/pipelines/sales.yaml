pipeline: sales
defaults: {max_rejected: 50%}

loads:
  customers:
    from: {files: inbox/customers*.csv}
    columns: {code: varchar(10) not null, name: varchar(30)}
    into: {table: dw.customers, mode: merge, key: [code], surrogate: customer_key}
  orders:
    from: {files: inbox/orders*.csv}
    columns:
      order_id: int not null
      code: {type: varchar(10) not null, store: false}
      ordered_on: {type: date, format: dd.MM.yyyy}
      amount: decimal(9,2) not null
    rules: {plausible: amount > 0}
    lookups:
      customer_key: {table: dw.customers, match: [code]}
    rejects: retry
    into: {table: dw.orders, mode: append, key: [order_id]}
  readings:
    from: {table: erp.readings, watermark: stamp}
    into: {table: dw.readings, mode: append}
  recent:
    from: {table: erp.readings, watermark: stamp, overlap: 10m}
    into: {table: dw.recent, mode: merge, key: [id]}
  news:
    from: {table: erp.readings, watermark: stamp}

steps:
  take_news: {sql: INSERT INTO dw.news SELECT id FROM staging.news_valid}
  totals:
    sql: |
      DELETE FROM dw.totals;
      INSERT INTO dw.totals (code, total)
      SELECT c.code, SUM(o.amount) FROM dw.orders o JOIN dw.customers c ON c.customer_key = o.customer_key GROUP BY c.code
    lineage:
      from: dw.orders
      to: dw.totals
      keys: SELECT o.order_id AS source_key, c.code AS target_key FROM dw.orders o JOIN dw.customers c ON c.customer_key = o.customer_key
