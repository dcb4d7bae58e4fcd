pipeline: modes
window: {from: 2024-03-01, to: 2024-04-01}
defaults: {batch_rows: 5, max_rejected: 2}

loads:
  appended:
    from: {files: inbox/items.csv}
    columns: {id: int not null, sold_on: date, label: varchar(5)}
    into: {table: dw.appended, mode: append}
  keyed:
    from: {files: inbox/items.csv}
    columns: {id: int not null, sold_on: date, label: varchar(5)}
    into: {table: dw.keyed, mode: append, key: [id]}
  merged:
    from: {files: inbox/items.csv}
    columns: {id: int not null, sold_on: date, label: varchar(5)}
    into: {table: dw.merged, mode: merge, key: [id], deletes: remove}
  versioned:
    from: {files: inbox/items.csv}
    columns: {id: int not null, sold_on: date, label: varchar(5)}
    into: {table: dw.versioned, mode: history, key: [id], surrogate: version_key}
  windowed:
    from: {files: inbox/items.csv}
    columns: {id: int not null, sold_on: date, label: varchar(5)}
    into: {table: dw.windowed, mode: window, column: sold_on, key: [id]}
  replaced:
    from: {files: inbox/items.csv}
    columns: {id: int not null, sold_on: date, label: varchar(5)}
    into: {table: dw.replaced, mode: replace}
  offered:
    from: {files: inbox/items.csv}
    columns: {id: int not null, sold_on: date, label: varchar(5)}

steps:
  take_offered: {sql: "INSERT INTO dw.offered SELECT id, sold_on, label FROM staging.offered_valid"}
