pipeline: catalog

loads:
  prices:
    from: {files: inbox/prices*.csv}
    columns:
      article: int not null
      since: {type: date, format: yyyy-MM-dd}
      price: decimal(9,2)
    into: {table: dw.prices, mode: merge, key: [article]}
  stock:
    from: {files: inbox/stock*.csv}
    columns: {article: int not null, quantity: int}
    checks: {fits: SUM(quantity) <= (SELECT capacity FROM erp.depot)}
    into: {table: dw.stock, mode: append}
