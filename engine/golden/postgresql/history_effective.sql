-- The target, as Lading creates it, and the indexes that follow its first load.

CREATE TABLE "dw"."history_effective" ("id" integer NOT NULL, "day" date NOT NULL, "amount" numeric(9,2) NULL, "valid_from" date NOT NULL, "valid_to" date NULL, "is_current" boolean NOT NULL)

CREATE UNIQUE INDEX lading_707e5ae5b4e0_current ON "dw"."history_effective" ("id") WHERE is_current

CREATE INDEX lading_707e5ae5b4e0_versions ON "dw"."history_effective" ("id")

-- The query that stands as STAGED_ROWS below.

SELECT _row, COALESCE(_file, 1) AS _file, COALESCE(_source_line, _row + 1) AS _source_line, _faults, _malformed, _spellings, _mark, _first_sighting AS _lading_first_sighting,
       value_0 AS "id", COALESCE(text_0, (CAST(value_0 AS text) COLLATE "default")) AS _lading_raw_0, value_1 AS "day", COALESCE(text_1, (CAST(value_1 AS text) COLLATE "default")) AS _lading_raw_1, value_2 AS "amount", COALESCE(text_2, (CAST(value_2 AS text) COLLATE "default")) AS _lading_raw_2, text_0 AS _lading_key_spelling
FROM "staging"."history_effective_rows"

-- One chunk, into a target that has rows. The target is t, and the incoming rows are s.

UPDATE "dw"."history_effective" t
SET "day" = s."day"
FROM (SELECT s."id" AS "id", MIN(s."day") AS "day"
  FROM (SELECT s.*
    FROM (STAGED_ROWS) s
    WHERE NOT EXISTS (SELECT 1
      FROM "staging"."history_effective_skip" k
      WHERE k._row = s._row AND k.verdict <= 3)) s GROUP BY s."id") s
WHERE t."id" = s."id" AND 1 = 0

INSERT INTO "dw"."history_effective"  ("id", "day", "amount", "valid_from", "valid_to", "is_current")
SELECT t."id", r.at_time, t."amount", r.at_time, NULL, '0'
FROM (SELECT s.*, LEAD(s."day") OVER (PARTITION BY s."id" ORDER BY s."day") AS _lading_next
  FROM (SELECT s.*
    FROM (STAGED_ROWS) s
    WHERE NOT EXISTS (SELECT 1
      FROM "staging"."history_effective_skip" k
      WHERE k._row = s._row AND k.verdict <= 3)) s) s
JOIN "dw"."history_effective" t ON t."id" = s."id" AND t."day" <= s."day" AND (t."valid_to" IS NULL OR s."day" < t."valid_to")
JOIN (SELECT key_hash, at_time, LAG(at_time) OVER (PARTITION BY key_hash ORDER BY at_time) AS time_before
  FROM (SELECT key_hash, CASE WHEN table_key = ? THEN CAST(effective AS date) END AS at_time
    FROM "etl".lading_repeat
    WHERE table_key = ? AND key_hash IN (SELECT sha256(convert_to(CONCAT((CAST(t."id" AS text) COLLATE "default"), ''), 'UTF8'))
      FROM (SELECT s.*
        FROM (STAGED_ROWS) s
        WHERE NOT EXISTS (SELECT 1
          FROM "staging"."history_effective_skip" k
          WHERE k._row = s._row AND k.verdict <= 3)) s
      JOIN "dw"."history_effective" t ON t."id" = s."id")) r) r
ON r.key_hash = sha256(convert_to(CONCAT((CAST(t."id" AS text) COLLATE "default"), ''), 'UTF8')) AND r.at_time > s."day" AND (r.time_before IS NULL OR r.time_before <= s."day")
WHERE ((CASE WHEN t."amount" IS NULL AND s."amount" IS NULL THEN 0
    WHEN t."amount" IS NULL OR s."amount" IS NULL OR t."amount" <> s."amount" THEN 1 ELSE 0 END = 1)) AND (t."valid_to" IS NULL OR r.at_time < t."valid_to") AND (s._lading_next IS NULL OR r.at_time < s._lading_next)
-- values: dw.history_effective, dw.history_effective

INSERT INTO "staging"."history_effective_skip" (_row, verdict) SELECT s._row, 5
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE NOT EXISTS (SELECT 1
    FROM "staging"."history_effective_skip" k
    WHERE k._row = s._row)) s
WHERE EXISTS (SELECT 1
  FROM "dw"."history_effective" t
  WHERE t."id" = s."id" AND t."day" = s."day" AND (1 = 0 OR ((CASE WHEN t."amount" IS NULL AND s."amount" IS NULL THEN 0
        WHEN t."amount" IS NULL OR s."amount" IS NULL OR t."amount" <> s."amount" THEN 1 ELSE 0 END = 1))))

INSERT INTO "staging"."history_effective_skip" (_row, verdict) SELECT s._row, 4
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE NOT EXISTS (SELECT 1
    FROM "staging"."history_effective_skip" k
    WHERE k._row = s._row)) s
WHERE EXISTS (SELECT 1
  FROM "dw"."history_effective" t
  WHERE t."id" = s."id" AND t."day" = s."day")

INSERT INTO "staging"."history_effective_skip" (_row, verdict)
SELECT o._row, 4
FROM (SELECT u.*, ROW_NUMBER() OVER (PARTITION BY value_0 ORDER BY value_1) AS place, LAG(value_2) OVER (PARTITION BY value_0 ORDER BY value_1) AS before_2
  FROM (SELECT s._row, s."id" AS value_0, s."day" AS value_1, s."amount" AS value_2
    FROM (SELECT s.*
      FROM (STAGED_ROWS) s
      WHERE NOT EXISTS (SELECT 1
        FROM "staging"."history_effective_skip" k
        WHERE k._row = s._row AND k.verdict <= 3)) s
    UNION ALL
    SELECT 0, t."id", t."day", t."amount"
    FROM "dw"."history_effective" t
    WHERE EXISTS (SELECT 1
      FROM (SELECT s.*
        FROM (STAGED_ROWS) s
        WHERE NOT EXISTS (SELECT 1
          FROM "staging"."history_effective_skip" k
          WHERE k._row = s._row AND k.verdict <= 3)) s
      WHERE t."id" = s."id")
    AND NOT EXISTS (SELECT 1
      FROM (SELECT s.*
        FROM (STAGED_ROWS) s
        WHERE NOT EXISTS (SELECT 1
          FROM "staging"."history_effective_skip" k
          WHERE k._row = s._row AND k.verdict <= 3)) s
      WHERE t."id" = s."id" AND t."day" = s."day")) u) o
WHERE o._row > 0 AND o.place > 1 AND NOT (((CASE WHEN before_2 IS NULL AND value_2 IS NULL THEN 0
      WHEN before_2 IS NULL OR value_2 IS NULL OR before_2 <> value_2 THEN 1 ELSE 0 END = 1)))
AND NOT EXISTS (SELECT 1
  FROM "staging"."history_effective_skip" k
  WHERE k._row = o._row)

INSERT INTO "staging"."history_effective_skip" (_row, verdict) SELECT s._row, 6
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE NOT EXISTS (SELECT 1
    FROM "staging"."history_effective_skip" k
    WHERE k._row = s._row)) s
WHERE EXISTS (SELECT 1
  FROM "dw"."history_effective" t
  WHERE t."id" = s."id" AND 1 = 1)

UPDATE "dw"."history_effective" t
SET "amount" = s."amount"
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE EXISTS (SELECT 1
    FROM "staging"."history_effective_skip" k
    WHERE k._row = s._row AND k.verdict = 5)) s
WHERE t."id" = s."id" AND t."day" = s."day"

INSERT INTO "dw"."history_effective"  ("id", "day", "amount", "valid_from", "valid_to", "is_current")
SELECT s."id", s."day", s."amount", s."day", NULL, '0'
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE NOT EXISTS (SELECT 1
    FROM "staging"."history_effective_skip" k
    WHERE k._row = s._row)) s
WHERE 1 = 1

INSERT INTO "dw"."history_effective"  ("id", "day", "amount", "valid_from", "valid_to", "is_current")
SELECT s."id", s."day", s."amount", s."day", NULL, '0'
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE EXISTS (SELECT 1
    FROM "staging"."history_effective_skip" k
    WHERE k._row = s._row AND k.verdict = 6)) s
WHERE 1 = 1

UPDATE "dw"."history_effective" t
SET "valid_from" = CASE WHEN s._lading_place = 1 THEN CAST('0001-01-01' AS date) ELSE s."day" END, "valid_to" = s._lading_next, "is_current" = '0'
FROM (SELECT t."id" AS "id", t."day" AS "day", ROW_NUMBER() OVER (PARTITION BY t."id" ORDER BY t."day") AS _lading_place,
  LEAD(t."day") OVER (PARTITION BY t."id" ORDER BY t."day") AS _lading_next
  FROM "dw"."history_effective" t
  WHERE EXISTS (SELECT 1
    FROM (SELECT s.*
      FROM (STAGED_ROWS) s
      WHERE NOT EXISTS (SELECT 1
        FROM "staging"."history_effective_skip" k
        WHERE k._row = s._row AND k.verdict <= 3)) s
    WHERE t."id" = s."id")) s
WHERE t."id" = s."id" AND t."day" = s."day" AND s._lading_next IS NOT NULL AND (t."valid_to" IS NULL OR t."valid_to" <> s._lading_next OR t."valid_from" <> CASE WHEN s._lading_place = 1 THEN CAST('0001-01-01' AS date) ELSE s."day" END)

UPDATE "dw"."history_effective" t
SET "valid_from" = CASE WHEN s._lading_place = 1 THEN CAST('0001-01-01' AS date) ELSE s."day" END, "valid_to" = NULL, "is_current" = '1'
FROM (SELECT t."id" AS "id", t."day" AS "day", ROW_NUMBER() OVER (PARTITION BY t."id" ORDER BY t."day") AS _lading_place,
  LEAD(t."day") OVER (PARTITION BY t."id" ORDER BY t."day") AS _lading_next
  FROM "dw"."history_effective" t
  WHERE EXISTS (SELECT 1
    FROM (SELECT s.*
      FROM (STAGED_ROWS) s
      WHERE NOT EXISTS (SELECT 1
        FROM "staging"."history_effective_skip" k
        WHERE k._row = s._row AND k.verdict <= 3)) s
    WHERE t."id" = s."id")) s
WHERE t."id" = s."id" AND t."day" = s."day" AND s._lading_next IS NULL AND (NOT (t."is_current" IS NOT NULL AND t."is_current" = '1') OR t."valid_from" <> CASE WHEN s._lading_place = 1 THEN CAST('0001-01-01' AS date) ELSE s."day" END)

INSERT INTO "etl".lading_repeat (table_key, key_hash, effective, run_uuid)
SELECT ?, sha256(convert_to(CONCAT((CAST(t."id" AS text) COLLATE "default"), ''), 'UTF8')), (CAST(s."day" AS text) COLLATE "default"), ?
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE EXISTS (SELECT 1
    FROM "staging"."history_effective_skip" k
    WHERE k._row = s._row AND k.verdict = 4)) s
JOIN "dw"."history_effective" t ON t."id" = s."id" AND (t."is_current" IS NOT NULL AND t."is_current" = '1')
WHERE NOT EXISTS (SELECT 1
  FROM "dw"."history_effective" t
  WHERE t."id" = s."id" AND t."day" = s."day")
AND NOT EXISTS (SELECT 1
  FROM "etl".lading_repeat r
  WHERE r.table_key = ? AND r.key_hash = sha256(convert_to(CONCAT((CAST(t."id" AS text) COLLATE "default"), ''), 'UTF8')) AND r.effective = (CAST(s."day" AS text) COLLATE "default"))
-- values: dw.history_effective, , dw.history_effective

SELECT COUNT(*)
FROM "staging"."history_effective_skip"
WHERE verdict = 4

SET LOCAL enable_sort = off;
SET LOCAL jit = off

INSERT INTO "etl".lading_row (load_id, file_number, outcome, source_lines, key_numbers, source_keys, target_keys)
SELECT 0, o._file, o._lading_outcome, array_agg(o._source_line)  AS lines, array_agg(o._lading_number)  AS numbers,
array_agg(o._lading_source)  AS sources,
CAST('{}' AS text[]) AS targets
FROM (SELECT s._row, s._file, s._source_line, s._lading_key_spelling AS _lading_source, (CAST(NULL AS text) COLLATE "default") AS _lading_target, CAST(s."id" AS bigint) AS _lading_number, 'INSERTED' AS _lading_outcome
  FROM (SELECT s.*
    FROM (STAGED_ROWS) s
    WHERE s._row > 0 AND s._row <= 500000
    AND NOT EXISTS (SELECT 1
      FROM "staging"."history_effective_skip" k
      WHERE k._row = s._row)) s) o
GROUP BY o._row / 4096, o._file, o._lading_outcome

INSERT INTO "etl".lading_row (load_id, file_number, outcome, source_lines, key_numbers, source_keys, target_keys)
SELECT 0, o._file, o._lading_outcome, array_agg(o._source_line)  AS lines, array_agg(o._lading_number)  AS numbers,
array_agg(o._lading_source)  AS sources,
CAST('{}' AS text[]) AS targets
FROM (SELECT o.*
  FROM (SELECT s._row, s._file, s._source_line, s._lading_key_spelling AS _lading_source, (CAST(NULL AS text) COLLATE "default") AS _lading_target, CAST(s."id" AS bigint) AS _lading_number,
    CASE k.verdict WHEN 0 THEN 'SUPERSEDED'
    WHEN 1 THEN COALESCE((SELECT MIN(f.error_type)
        FROM "etl".lading_fault f
        WHERE f.load_id = 0 AND f.staged_row = s._row), 'REJECTED')
    WHEN 2 THEN 'UNCHANGED' WHEN 3 THEN 'UNCHANGED' WHEN 4 THEN 'UNCHANGED' ELSE 'UPDATED' END
    AS _lading_outcome
    FROM (STAGED_ROWS) s
    JOIN "staging"."history_effective_skip" k ON k._row = s._row
    WHERE k._row > 0 AND k._row <= 500000 AND s._row > 0 AND s._row <= 500000 OFFSET 0) o
  WHERE o._lading_outcome <> 'UNCHANGED') o
GROUP BY o._row / 4096, o._file, o._lading_outcome

SET LOCAL enable_sort = on
