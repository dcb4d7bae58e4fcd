# yaml-language-server: $schema=../../../schema/pipeline.schema.json
# Run it several times: each run loads only what the till has changed since the last.
pipeline: till_sales

loads:
  shops:
    from: {table: till.shops, watermark: changed_at}
    into: {table: dw.dim_shop, mode: history, key: [shop_code], surrogate: shop_key, track: [manager]}

  sales:
    from: {table: till.sales, watermark: changed_at, overlap: 5m}
    lookups:
      shop_key: {table: dw.dim_shop, match: [shop_code], as_of: changed_at, missing: infer}
    checks: {has_money: SUM(amount) > 0}
    into: {table: dw.fact_sales, mode: merge, key: [sale_id], audit: true}

steps:
  # It stands in for the source system, which would be another connection.
  trade_for_a_day:
    script: sql/trade_for_a_day.sql
    writes: [till.shops, till.sales]
