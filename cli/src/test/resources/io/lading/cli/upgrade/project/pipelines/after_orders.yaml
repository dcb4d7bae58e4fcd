pipeline: after_orders
trigger: {table: dw.orders}

steps:
  note: {sql: "INSERT INTO dw.started VALUES ('after_orders', :batch_id)"}
