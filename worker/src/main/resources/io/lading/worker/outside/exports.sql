-- name: find
SELECT drafts FROM {etl}.lading_export WHERE {own}

-- name: own
run_uuid = {run} AND step_name = {step} AND generation = {generation}

-- name: forget
DELETE FROM {etl}.lading_export WHERE {own} AND delivered_at IS NULL

-- name: begin
INSERT INTO {etl}.lading_export (run_uuid, step_name, generation, batch_id, file_name, drafts)
VALUES ({run}, {step}, {generation}, {batch_id}, {file}, {drafts})

-- name: written
UPDATE {etl}.lading_export SET drafts = {drafts}, row_count = {rows}, size_bytes = {bytes}, sha256 = {hash} WHERE {own}

-- name: delivered
UPDATE {etl}.lading_export SET drafts = NULL, delivered_at = {now} WHERE {own}

-- name: note
UPDATE {etl}.lading_export SET drafts = {drafts} WHERE {own}
