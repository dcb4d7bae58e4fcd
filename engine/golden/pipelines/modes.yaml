# One load for each mode. The folders beside this one have their SQL, on each database.
pipeline: modes
window: {from: 2026-06-01, to: 2026-07-01}
loads:
  append:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.append, mode: append}
  append_new_keys:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.append_new_keys, mode: append, key: [id]}
  merge:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.merge, mode: merge, key: [id]}
  merge_and_remove:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.merge_and_remove, mode: merge, key: [id], deletes: remove}
  history:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.history, mode: history, key: [id], surrogate: item_key}
  history_effective:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.history_effective, mode: history, key: [id], effective: day}
  window:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.window, mode: window, column: day, key: [id]}
  replace:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.replace, mode: replace}
  replace_by_key:
    from: {files: items.csv}
    columns: {id: int, day: date, amount: "decimal(9,2)"}
    into: {table: dw.replace_by_key, mode: replace, key: [id]}
