-- In these statements t is the target, and s the incoming rows.

-- name: checkpoint
UPDATE {etl}.lading_load SET loaded_through = {through}
WHERE load_id = {load_id} AND loaded_through = {after} AND phase IN ('CHECKED', 'OPEN')

-- name: differs
(CASE WHEN {stored} IS NULL AND {incoming} IS NULL THEN 0
      WHEN {stored} IS NULL OR {incoming} IS NULL OR {unequal} THEN 1 ELSE 0 END = 1)

-- name: count-unchanged
UPDATE {etl}.lading_load
SET rows_unchanged = rows_unchanged
    + (SELECT COUNT(*) FROM ({rows}) s JOIN {target} t ON {same_key} WHERE NOT ({differs}))
WHERE load_id = {load_id}

-- name: count-present
UPDATE {etl}.lading_load
SET rows_unchanged = rows_unchanged
    + (SELECT COUNT(*) FROM ({rows}) s WHERE EXISTS (SELECT 1 FROM {target} t WHERE {same_key}))
WHERE load_id = {load_id}

-- name: insert
INSERT INTO {target} {hint} ({columns})
SELECT {values} FROM ({rows}) s {only_new} {order}

-- name: only-new
WHERE NOT EXISTS (SELECT 1 FROM {target} t WHERE {same_key})

-- name: has-key-of
EXISTS (SELECT 1 FROM ({rows}) s WHERE {same_key})

-- name: balance
UPDATE {etl}.lading_load SET changed_at = {now}
WHERE load_id = {load_id}
  AND rows_inserted + rows_updated + rows_unchanged + (SELECT COUNT(*) FROM {skip} WHERE _row <= {through}) = {through}

-- name: done
UPDATE {etl}.lading_load SET phase = 'DONE', definition = NULL
WHERE load_id = {load_id}
  AND rows_staged = rows_rejected + rows_superseded + rows_inserted + rows_updated + rows_unchanged
