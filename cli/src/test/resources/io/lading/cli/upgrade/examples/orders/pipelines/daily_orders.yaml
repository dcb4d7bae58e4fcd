# yaml-language-server: $schema=../../../schema/pipeline.schema.json
pipeline: daily_orders
zone: Europe/Berlin
window: {from: 2026-01-01, to: 2026-02-01}

loads:
  customers:
    from: {files: inbox/customers*.csv}
    columns:
      customer_code: varchar(20) not null
      customer_name: varchar(200)
      country: varchar(2)
      registered_on: {type: date, format: dd.MM.yyyy, from: Registration Date}
    max_rejected: 5%
    into: {table: dw.dim_customer, mode: merge, key: [customer_code], surrogate: customer_key}

  orders:
    from: {files: "inbox/orders_{window_start:yyyyMM}*.csv"}
    columns:
      order_id: bigint not null
      customer_code: varchar(20) not null
      order_date: date not null
      amount: decimal(18,2) not null
    rules: {amount_is_positive: amount > 0}
    lookups:
      customer_key: {table: dw.dim_customer, match: [customer_code]}
    max_rejected: 5%
    into: {table: dw.fact_orders, mode: window, column: order_date, key: [order_id]}

steps:
  update_aggregates:
    script: sql/update_aggregates.sql
    reads: [dw.fact_orders]
    writes: [dw.daily_sales]
