pipeline: cases
loads:
  merge: {from: {files: "*.csv"}, columns: {id: int}, into: {table: dw.merged, mode: merge, key: [id]}}
  append: {from: {files: "*.csv"}, columns: {id: int}, into: {table: dw.appended, mode: append}}
  replace: {from: {files: "*.csv"}, columns: {id: int}, into: {table: dw.replaced, mode: replace}}
  table: {from: {table: erp}, columns: {id: int}, into: {table: dw.copied, mode: merge, key: [id]}}
  view: {from: {files: "*.csv"}, columns: {id: int}}
  unread: {from: {files: "*.csv"}, columns: {id: int}}
steps:
  reader: {sql: SELECT 1, reads: [staging.view_valid]}
