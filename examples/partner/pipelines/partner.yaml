# yaml-language-server: $schema=../../../schema/pipeline.schema.json
pipeline: partner

loads:
  # The archive is one delivery. It has a CSV file from one shop and a JSON document from another.
  sales:
    from: {files: inbox/sales_*.zip}
    columns:
      sale_id: int not null
      shop: varchar(20) not null
      amount: decimal(18,2) not null
    into: {table: dw.partner_sales, mode: merge, key: [sale_id]}

steps:
  send:
    export:
      query: SELECT shop, COUNT(*) AS sales, SUM(amount) AS amount FROM dw.partner_sales GROUP BY shop ORDER BY shop
      file: "out/totals_{batch_id}.csv"
      control: "{stem}.ctl"
      ready: "{file}.done"
