-- A row of images with the side 1 is a row that a load took out of its table or changed, whole. One with the side 2 marks a row
-- that the load left, by its key and its hash. So the table as it was is the table as it is, less the marked rows, plus the images.
-- The side 0 lasts for one transaction, and has the keys that it is about to touch. The side 4 is a key that a small
-- delivery has brought. In these statements t is the table.

-- name: create
-- The outer join makes plain columns of all: no identity, and none that refuses NULL.
SELECT {columns}, CAST(NULL AS bigint) AS _lading_undo, CAST(NULL AS int) AS _lading_side, CAST(NULL AS bigint) AS _lading_hash,
       CAST(NULL AS bigint) AS _lading_after
INTO {images}
FROM (SELECT 1 AS one) o LEFT JOIN {target} t ON 1 = 0
WHERE 1 = 0

-- name: index
CREATE INDEX {index} ON {images} (_lading_undo, _lading_side)

-- name: side
SELECT * FROM {images} WHERE _lading_undo = {undo_id} AND _lading_side = {side}

-- name: add
INSERT INTO {images} ({names}_lading_undo, _lading_side, _lading_hash)
SELECT {values}{undo_id}, {side}, {hash} {from}

-- name: remove
DELETE FROM {images} WHERE _lading_undo = {undo_id} AND {condition}

-- name: cancel
-- Of the images and the marks that are alike, as many of the one as of the other.
DELETE FROM {images}
WHERE _lading_id IN (SELECT r._lading_id
                     FROM (SELECT _lading_id,
                                  ROW_NUMBER() OVER (PARTITION BY _lading_hash, _lading_side ORDER BY _lading_id) AS place,
                                  SUM(2 - _lading_side) OVER (PARTITION BY _lading_hash) AS images,
                                  SUM(_lading_side - 1) OVER (PARTITION BY _lading_hash) AS marks
                           FROM {images}
                           WHERE _lading_undo = {undo_id} AND (_lading_side = 2 OR (_lading_side = 1 AND {condition}))) r
                     WHERE r.place <= r.images AND r.place <= r.marks)

-- name: follows-marks
_lading_id > (SELECT MAX(m._lading_id) FROM {images} m WHERE m._lading_undo = {undo_id} AND m._lading_side = 2)

-- name: placed
-- So few bits are kept that no sum can overflow.
SELECT {keys}{place} & 2097151 AS _lading_place, {hash} & 2147483647 AS _lading_part {from}

-- name: sums
SELECT p._lading_place & 1023 AS bucket, COUNT(*) AS members, SUM(p._lading_part) AS total,
       SUM(p._lading_part * (p._lading_place / 1024)) AS weighted
FROM ({placed}) p
GROUP BY p._lading_place & 1023

-- name: add-sums
INSERT INTO {etl}.lading_undo_sum (undo_id, bucket, members, total, weighted)
SELECT {undo_id}, g.bucket, g.members, g.total, g.weighted FROM ({sums}) g

-- name: summed-rows
SELECT COALESCE(SUM(members), 0) AS n FROM {etl}.lading_undo_sum WHERE undo_id = {undo_id}

-- name: unequal-sums
-- A group that has no rows left has nothing that could be overwritten.
SELECT u.bucket, SUM(u.members) AS members, SUM(u.total) AS total, SUM(u.weighted) AS weighted
FROM (SELECT g.bucket, CAST(g.members AS bigint) AS members, CAST(g.total AS bigint) AS total, CAST(g.weighted AS bigint) AS weighted,
             1 AS is_there
      FROM ({sums}) g
      UNION ALL
      SELECT bucket, -members, -total, -weighted, 0 FROM {etl}.lading_undo_sum WHERE undo_id = {undo_id}) u
GROUP BY u.bucket
HAVING MAX(u.is_there) = 1 AND (SUM(u.members) <> 0 OR SUM(u.total) <> 0)

-- name: inserted-keys
SELECT {key} AS _lading_key FROM {etl}.row_lineage WHERE load_id = {load_id} AND outcome = 'INSERTED'

-- name: number-key
CASE WHEN load_id = {load_id} AND outcome = 'INSERTED' THEN CAST(target_key AS bigint) END
