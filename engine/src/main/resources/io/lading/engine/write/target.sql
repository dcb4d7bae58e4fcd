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

-- name: changed-only
SELECT o.* FROM ({outcomes}) o WHERE o._lading_outcome <> 'UNCHANGED'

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

-- name: known-target
SELECT table_id FROM {etl}.lading_target WHERE table_key = {table_key} AND ledger_id = {ledger_id}

-- name: know-target
INSERT INTO {etl}.lading_target (table_key, table_id, ledger_id)
SELECT {table_key}, {table_id}, {ledger_id} WHERE NOT EXISTS (SELECT 1 FROM {etl}.lading_target WHERE table_key = {table_key})

-- name: is-unindexed
SELECT 1 FROM {etl}.lading_target WHERE table_key = {table_key} AND unindexed = 1

-- name: set-unindexed
UPDATE {etl}.lading_target SET unindexed = {unindexed} WHERE table_key = {table_key}

-- name: still-has-rows
(SELECT COALESCE(holds_rows, 0) FROM {etl}.lading_load WHERE load_id = {load_id}) = 0 OR {has_rows}

-- name: still-has-shape
-- It comes after the writes, whose locks keep the shape as it is until the commit.
UPDATE {etl}.lading_load SET holds_rows = {holds_rows} WHERE load_id = {load_id} AND {shape} = {expected}

-- name: first-rows
SELECT COUNT(*) AS n
FROM (SELECT 1 AS one FROM {target} t ORDER BY (SELECT NULL) OFFSET 0 ROWS FETCH NEXT {most} ROWS ONLY) few

-- name: note-repeats
INSERT INTO {etl}.lading_repeat (table_key, key_hash, effective, run_uuid)
SELECT {table_key}, {key_hash}, {spelled}, {run} FROM ({rows}) s JOIN {target} t ON {same_key} AND {current}
WHERE NOT {has_version}
  AND NOT EXISTS (SELECT 1 FROM {etl}.lading_repeat r
                  WHERE r.table_key = {table_key} AND r.key_hash = {key_hash} AND r.effective = {spelled})

-- name: interrupted-repeats
-- For each incoming row that differs from the version of its time: the next repeat of that version, if no other row comes first.
FROM (SELECT s.*, LEAD({incoming}) OVER (PARTITION BY {keys} ORDER BY {incoming}) AS _lading_next FROM ({rows}) s) s
JOIN {target} t ON {same_key} AND {stored} <= {incoming} AND ({valid_to} IS NULL OR {incoming} < {valid_to})
JOIN (SELECT key_hash, at_time, LAG(at_time) OVER (PARTITION BY key_hash ORDER BY at_time) AS time_before
      FROM (SELECT key_hash, CASE WHEN table_key = {table_key} THEN CAST(effective AS {type}) END AS at_time
            FROM {etl}.lading_repeat
            WHERE table_key = {table_key} AND key_hash IN (SELECT {key_hash} FROM ({rows}) s JOIN {target} t ON {same_key})) r) r
  ON r.key_hash = {key_hash} AND r.at_time > {incoming} AND (r.time_before IS NULL OR r.time_before <= {incoming})
WHERE {differs} AND ({valid_to} IS NULL OR r.at_time < {valid_to}) AND (s._lading_next IS NULL OR r.at_time < s._lading_next)

-- name: last-end
(SELECT MAX({valid_to}) FROM {target} t WHERE {same_key})

-- name: move-target
-- In a copied database every id is another, and the table is still the same.
UPDATE {etl}.lading_target
SET created = CASE WHEN ledger_id = {ledger_id} THEN 0 ELSE created END, unindexed = 0, table_id = {table_id}, ledger_id = {ledger_id}
WHERE table_key = {table_key}

-- name: mark-own
UPDATE {etl}.lading_target SET created = 1 WHERE table_key = {table_key}

-- name: is-own
SELECT 1 FROM {etl}.lading_target WHERE table_key = {table_key} AND created = 1 AND (table_id = {table_id} OR ledger_id <> {ledger_id})
