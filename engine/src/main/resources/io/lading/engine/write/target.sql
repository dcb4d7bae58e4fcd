-- In these statements t is the target, and s the incoming rows. The column verdict holds the codes of the enum RowStatus.

-- name: checkpoint
UPDATE {etl}.lading_load SET loaded_through = {through}
WHERE load_id = {load_id} AND loaded_through = {after} AND phase IN ('CHECKED', 'OPEN')

-- name: differs
(CASE WHEN {stored} IS NULL AND {incoming} IS NULL THEN 0
      WHEN {stored} IS NULL OR {incoming} IS NULL OR {unequal} THEN 1 ELSE 0 END = 1)

-- name: pairs
FROM ({rows}) s JOIN {target} t ON {same_key} WHERE {condition}

-- name: beside-target
FROM ({rows}) s LEFT JOIN {target} t ON {same_key} AND {condition}

-- name: in-target
EXISTS (SELECT 1 FROM {target} t WHERE {same_key} AND {condition})

-- name: has-key-of
EXISTS (SELECT 1 FROM ({rows}) s WHERE {same_key})

-- name: classify
INSERT INTO {skip} (_row, verdict) SELECT s._row, {status} FROM ({rows}) s WHERE {condition}

-- name: reclassify
UPDATE {skip} SET verdict = {new} WHERE verdict = {old} AND _row IN (SELECT s._row {pairs})

-- name: with-status
FROM {skip} WHERE verdict = {status}

-- name: same-as-predecessor
-- A key's timeline is its incoming rows, and those of its versions that none of them stands for.
INSERT INTO {skip} (_row, verdict)
SELECT o._row, {status}
FROM (SELECT u.*, {windowed}
      FROM (SELECT s._row, {incoming} FROM ({rows}) s
            UNION ALL
            SELECT 0, {stored} FROM {target} t
            WHERE EXISTS (SELECT 1 FROM ({rows}) s WHERE {same_key})
              AND NOT EXISTS (SELECT 1 FROM ({rows}) s WHERE {same_key} AND {same_time})) u) o
WHERE o._row > 0 AND o.place > 1 AND NOT ({differs}) AND NOT EXISTS (SELECT 1 FROM {skip} k WHERE k._row = o._row)

-- name: versions
SELECT {columns}, ROW_NUMBER() OVER (PARTITION BY {keys} ORDER BY {effective}) AS _lading_place,
       LEAD({effective}) OVER (PARTITION BY {keys} ORDER BY {effective}) AS _lading_next
FROM {target} t
WHERE EXISTS (SELECT 1 FROM ({rows}) s WHERE {same_key})

-- name: balance
-- Up to status 3, a row is left out of its chunk.
UPDATE {etl}.lading_load SET changed_at = {now}
WHERE load_id = {load_id}
  AND rows_inserted + rows_updated + rows_unchanged
      + (SELECT COUNT(*) FROM {skip} WHERE _row <= {last_row} AND verdict <= 3) = {through}

-- name: done
UPDATE {etl}.lading_load SET phase = 'DONE', definition = NULL, findings = NULL
WHERE load_id = {load_id}
  AND rows_staged = rows_rejected + rows_superseded + rows_inserted + rows_updated + rows_unchanged + delete_events

-- name: index-versions
CREATE INDEX {index}_versions ON {target} ({columns})

-- name: valid-outcomes
SELECT s._row, {traced}, {outcome} AS _lading_outcome {from}

-- name: traced
s._file, s._source_line, {source_key} AS _lading_source, {target_key} AS _lading_target, {key_number} AS _lading_number

-- name: status-outcomes
-- A rejected row's outcome is one of its faults' types, so that the reason outlasts the quality log.
SELECT s._row, {traced},
       CASE k.verdict WHEN 0 THEN 'SUPERSEDED'
                      WHEN 1 THEN COALESCE((SELECT MIN(f.error_type) FROM {etl}.lading_fault f
                                            WHERE f.load_id = {load_id} AND f.staged_row = s._row), 'REJECTED')
                      WHEN 2 THEN {on_delete_event} WHEN 3 THEN 'UNCHANGED' WHEN 4 THEN 'UNCHANGED' ELSE 'UPDATED' END
           AS _lading_outcome
FROM ({rows}) s
JOIN {skip} k ON k._row = s._row
WHERE k._row > {after} AND k._row <= {through} AND s._row > {after} AND s._row <= {through}
