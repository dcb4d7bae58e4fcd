# yaml-language-server: $schema=../../../schema/pipeline.schema.json
pipeline: sales

loads:
  sales:
    from: {files: inbox/sales*.csv}
    columns:
      sale_id: int not null
      customer_id: int not null
      amount: decimal(18,2) not null
    rules: {amount_is_positive: amount > 0}
    max_rejected: 50%
    into: {table: dw.sales, mode: merge, key: [sale_id]}

steps:
  # It declares no reads or writes: Lading finds in its SQL that it follows the load.
  totals:
    script: sql/totals.sql
    lineage:
      from: dw.sales
      to: dw.customer_totals
      keys: SELECT sale_id AS source_key, customer_id AS target_key FROM dw.sales
