-- name: layout
SELECT layout_hash FROM {etl}.lading_staging WHERE staging_name = {staging}

-- name: forget
DELETE FROM {etl}.lading_staging WHERE staging_name = {staging}

-- name: register
INSERT INTO {etl}.lading_staging (staging_name, layout_hash) VALUES ({staging}, {layout})

-- name: claim
UPDATE {etl}.lading_staging SET load_id = {load_id} WHERE staging_name = {staging}

-- name: is-held-by
SELECT 1 FROM {etl}.lading_staging WHERE staging_name = {staging} AND load_id = {load_id}

-- name: release
UPDATE {etl}.lading_staging SET load_id = NULL
WHERE staging_name = {staging}
  AND load_id IN (SELECT l.load_id FROM {etl}.lading_load l WHERE l.run_uuid = {run} AND l.phase = 'DONE')

-- name: drop
DROP VIEW IF EXISTS {view};
DROP TABLE IF EXISTS {rows};
DROP TABLE IF EXISTS {skip}

-- name: create-skip
CREATE TABLE {skip} (_row bigint NOT NULL PRIMARY KEY, rejected int NOT NULL)

-- name: create-view
CREATE VIEW {view} AS
SELECT {columns}, r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       r._source_line
FROM {rows} r
JOIN {etl}.lading_staging s ON s.staging_name = {name}
JOIN {etl}.lading_load l ON l.load_id = s.load_id
JOIN {etl}.lading_file f ON f.load_id = s.load_id AND f.file_number = r._file

-- name: empty-rows
TRUNCATE TABLE {rows}

-- name: empty-skip
TRUNCATE TABLE {skip}

-- name: typed-rows
SELECT _row, _file, _source_line, _faults, _malformed, {columns} FROM {rows}
