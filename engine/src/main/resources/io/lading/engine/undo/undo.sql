-- In these statements t is the table, m a mark and i an image.

-- name: is-marked
EXISTS (SELECT 1 FROM ({marks}) m WHERE {same_key} AND {same_hash})

-- name: ranked
-- Of rows that are alike, the load's own are taken to be the newest.
SELECT r.*, COALESCE(m.marks, 0) AS _lading_marks
FROM (SELECT h.*, ROW_NUMBER() OVER (PARTITION BY h._lading_hash ORDER BY {newest_first}) AS _lading_place
      FROM (SELECT {columns}, {hash} AS _lading_hash FROM {rows} t) h) r
LEFT JOIN (SELECT _lading_hash, COUNT(*) AS marks FROM ({marks}) m GROUP BY _lading_hash) m ON m._lading_hash = r._lading_hash

-- name: unmatched-marks
SELECT m.* FROM ({marks}) m WHERE NOT EXISTS (SELECT 1 FROM {rows} t WHERE {same_key} AND {same_hash})

-- name: changed-marks
-- A row that the load added and another has deleted is in nobody's way.
FROM ({unmatched}) m
WHERE EXISTS (SELECT 1 FROM {rows} t WHERE {same_key}) OR EXISTS (SELECT 1 FROM ({images}) t WHERE {same_key})

-- name: rows-with-images
SELECT t.* FROM {rows} t
WHERE {is_current} AND EXISTS (SELECT 1 FROM ({images}) m WHERE {same_key} AND {image_is_current} AND NOT ({is_uncleared}))

-- name: taken-keys
-- No EXISTS may stand in an OR here, or it would be run once for each row.
FROM ({with_images}) t WHERE NOT ({is_marked}) AND NOT ({is_inserted})

-- name: listing
SELECT {key} AS spelled, COUNT(*) OVER () AS n {from} ORDER BY 1 OFFSET 0 ROWS FETCH NEXT {most} ROWS ONLY

-- name: brought-again
FROM ({brought}) l WHERE EXISTS (SELECT 1 FROM ({keys}) k WHERE k.spelled = l.spelled)

-- name: traced-keys
SELECT COALESCE(target_key, source_key) AS spelled FROM {etl}.row_lineage
WHERE load_id = {load_id} AND outcome IN ('INSERTED', 'UPDATED', 'DELETED', 'SUPERSEDED')

-- name: pair
UPDATE {table} SET _lading_side = 3, _lading_after = p._lading_mark
FROM (SELECT i._lading_id AS _lading_image, MIN(m._lading_hash) AS _lading_mark
      FROM ({images}) i JOIN ({marks}) m ON {same_row} GROUP BY i._lading_id) p
WHERE _lading_id = p._lading_image

-- name: paired-marks
_lading_id IN (SELECT m._lading_id FROM ({marks}) m JOIN ({paired}) i ON {same_row} AND i._lading_after = m._lading_hash)

-- name: end-of-chunk
SELECT MAX(c._lading_id) AS n
FROM (SELECT _lading_id FROM ({rows}) r ORDER BY _lading_id OFFSET 0 ROWS FETCH NEXT {most} ROWS ONLY) c
