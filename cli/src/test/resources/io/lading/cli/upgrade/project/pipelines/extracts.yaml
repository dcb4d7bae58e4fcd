pipeline: extracts
defaults: {batch_rows: 3}

loads:
  parts:
    from: {files: inbox/parts_*.csv}
    shards: 3
    columns: {id: int not null, label: varchar(5)}
    into: {table: dw.parts, mode: append, key: [id]}
  accounts:
    from: {table: erp.accounts, watermark: version}
    into: {table: dw.accounts, mode: merge, key: [region, id]}
  tickets:
    from: {table: erp.tickets, watermark: version}
    shards: 3
    into: {table: dw.tickets, mode: append, key: [id]}
