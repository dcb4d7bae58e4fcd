-- name: surrogate
{name} bigint IDENTITY PRIMARY KEY

-- name: unique-key
UNIQUE NONCLUSTERED ({columns})

-- name: update
UPDATE t SET {assignments} FROM {target} t JOIN ({rows}) s ON {same_key} WHERE {condition}

-- name: delete
DELETE t FROM {target} t WHERE {condition}

-- name: delete-some
DELETE TOP ({most}) t FROM {target} t WHERE {condition}

-- name: update-where
UPDATE t SET {assignments} FROM {target} t WHERE {condition}

-- name: one-current-version
CREATE UNIQUE INDEX {index}_current ON {target} ({columns}) WHERE is_current = 1

-- name: lock-target
-- Under row locks, a reader that is already scanning could see part of the old rows and part of the new.
SELECT TOP (1) 1 AS locked FROM {target} WITH (TABLOCKX, HOLDLOCK)

-- name: bulk-hint
WITH (TABLOCK)

-- name: note-rows
INSERT INTO {etl}.lading_row (load_id, file_number, source_line, outcome, source_key, target_key)
SELECT {load_id}, o._file, o._source_line, o._lading_outcome, o._lading_source, o._lading_target FROM ({outcomes}) o
