-- name: is-this
load_name = {load} AND lookup_name = {lookup}

-- name: seen
SELECT mark, latest FROM {etl}.lading_lookup WHERE {is_this}

-- name: forget
DELETE FROM {etl}.lading_lookup WHERE {is_this}

-- name: note
INSERT INTO {etl}.lading_lookup (load_name, lookup_name, mark, latest, corrected) VALUES ({load}, {lookup}, {mark}, {latest}, 0)

-- name: count
UPDATE {etl}.lading_lookup SET corrected = {count} WHERE {is_this}

-- name: corrected
SELECT corrected AS n FROM {etl}.lading_lookup WHERE {is_this}

-- name: mark
SELECT COALESCE({mark}, 0) AS n FROM {dimension} d

-- name: latest
SELECT {spelled} AS latest FROM (SELECT {time} AS asked FROM ({rows}) s UNION ALL SELECT {before}) u

-- name: late
-- A member's only version takes no facts from another.
SELECT d.* FROM {dimension} d
WHERE {is_new} AND {valid_from} <= {latest}
  AND EXISTS (SELECT 1 FROM {dimension} o WHERE {same_member} AND {other_valid_from} <> {valid_from})

-- name: has-key-of-member
EXISTS (SELECT 1 FROM {dimension} o WHERE {surrogate} = {stored} AND {same_member})

-- name: members
SELECT DISTINCT {key} AS member FROM ({late}) s WHERE {has_facts} ORDER BY 1 OFFSET 0 ROWS FETCH NEXT {most} ROWS ONLY
