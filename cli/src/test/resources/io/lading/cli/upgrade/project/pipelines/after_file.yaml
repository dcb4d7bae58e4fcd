pipeline: after_file
trigger: {files: inbox/go.txt}

steps:
  note: {sql: "INSERT INTO dw.started VALUES ('after_file', :batch_id)"}
