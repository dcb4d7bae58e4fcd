-- The target, as Lading creates it, and the indexes that follow its first load.

CREATE TABLE "dw"."merge" ("id" integer NOT NULL, "day" date NULL, "amount" numeric(9,2) NULL)

ALTER TABLE "dw"."merge" ADD UNIQUE ("id")

-- The query that stands as STAGED_ROWS below.

SELECT _row, COALESCE(_file, 1) AS _file, COALESCE(_source_line, _row + 1) AS _source_line, _faults, _malformed, _spellings, _mark, _first_sighting AS _lading_first_sighting,
       value_0 AS "id", COALESCE(text_0, (CAST(value_0 AS text) COLLATE "default")) AS _lading_raw_0, value_1 AS "day", COALESCE(text_1, (CAST(value_1 AS text) COLLATE "default")) AS _lading_raw_1, value_2 AS "amount", COALESCE(text_2, (CAST(value_2 AS text) COLLATE "default")) AS _lading_raw_2, text_0 AS _lading_key_spelling
FROM "staging"."merge_rows"

-- One chunk, into a target that has rows. The target is t, and the incoming rows are s.

SET LOCAL enable_sort = off;
SET LOCAL jit = off

WITH _lading_met AS MATERIALIZED (
  SELECT o._file, o._lading_outcome, COUNT(*) AS members,
  array_agg(o._row) FILTER (WHERE o._lading_outcome <> 'UNCHANGED') AS to_write, array_agg(o._source_line) FILTER (WHERE o._lading_outcome <> 'UNCHANGED') AS lines, array_agg(o._lading_number) FILTER (WHERE o._lading_outcome <> 'UNCHANGED') AS numbers,
  array_agg(o._lading_source) FILTER (WHERE o._lading_outcome <> 'UNCHANGED') AS sources,
  CAST('{}' AS text[]) AS targets
  FROM (SELECT s._row, s._file, s._source_line, s._lading_key_spelling AS _lading_source, (CAST(NULL AS text) COLLATE "default") AS _lading_target, CAST(s."id" AS bigint) AS _lading_number, CASE WHEN NOT (t."id" IS NOT NULL) THEN 'INSERTED' WHEN NOT (((CASE WHEN t."day" IS NULL AND s."day" IS NULL THEN 0
          WHEN t."day" IS NULL OR s."day" IS NULL OR t."day" <> s."day" THEN 1 ELSE 0 END = 1) OR (CASE WHEN t."amount" IS NULL AND s."amount" IS NULL THEN 0
          WHEN t."amount" IS NULL OR s."amount" IS NULL OR t."amount" <> s."amount" THEN 1 ELSE 0 END = 1)) OR NOT (1 = 1) OR 1 = 0) THEN 'UNCHANGED' ELSE 'UPDATED' END AS _lading_outcome
    FROM (SELECT s.*
      FROM (STAGED_ROWS) s
      WHERE s._row > 0 AND s._row <= 500000
      AND NOT EXISTS (SELECT 1
        FROM "staging"."merge_skip" k
        WHERE k._row = s._row)) s
    LEFT JOIN "dw"."merge" t ON t."id" = s."id" AND 1 = 1 OFFSET 0) o
  GROUP BY o._row / 4096, o._file, o._lading_outcome),
_lading_to_write AS MATERIALIZED (
  SELECT ARRAY(SELECT unnest(to_write)
    FROM _lading_met
    WHERE _lading_outcome = 'UPDATED' ORDER BY 1) AS changed,
  ARRAY(SELECT unnest(to_write)
    FROM _lading_met
    WHERE _lading_outcome = 'INSERTED' ORDER BY 1) AS new),
_lading_noted AS (INSERT INTO "etl".lading_row (load_id, file_number, outcome, source_lines, key_numbers, source_keys, target_keys)
  SELECT 0, _file, _lading_outcome, lines, numbers, sources, targets
  FROM _lading_met
  WHERE _lading_outcome <> 'UNCHANGED'),
_lading_updated AS (UPDATE "dw"."merge" t
  SET "day" = s."day", "amount" = s."amount"
  FROM (SELECT s.*
    FROM (STAGED_ROWS) s
    WHERE s._row > 0 AND s._row <= 500000
    AND NOT EXISTS (SELECT 1
      FROM "staging"."merge_skip" k
      WHERE k._row = s._row)) s
  WHERE t."id" = s."id" AND (SELECT cardinality(changed) > 0
    FROM _lading_to_write)
  AND CASE WHEN (SELECT changed
    FROM _lading_to_write)[width_bucket(s._row, (SELECT changed
      FROM _lading_to_write))] = s._row
  THEN true ELSE false END AND 1 = 1 RETURNING 1),
_lading_inserted AS (INSERT INTO "dw"."merge"  ("id", "day", "amount")
  SELECT s."id", s."day", s."amount"
  FROM (SELECT s.*
    FROM (STAGED_ROWS) s
    WHERE s._row > 0 AND s._row <= 500000
    AND NOT EXISTS (SELECT 1
      FROM "staging"."merge_skip" k
      WHERE k._row = s._row)) s
  WHERE (SELECT cardinality(new) > 0
    FROM _lading_to_write)
  AND CASE WHEN (SELECT new
    FROM _lading_to_write)[width_bucket(s._row, (SELECT new
      FROM _lading_to_write))] = s._row
  THEN true ELSE false END AND (SELECT COUNT(*)
    FROM _lading_updated) >= 0 RETURNING 1)
UPDATE "etl".lading_load
SET rows_unchanged = rows_unchanged + (SELECT COALESCE(SUM(members), 0)
  FROM _lading_met
  WHERE _lading_outcome = 'UNCHANGED'),
rows_updated = rows_updated + (SELECT COUNT(*)
  FROM _lading_updated),
rows_inserted = rows_inserted + (SELECT COUNT(*)
  FROM _lading_inserted),
changed_at = clock_timestamp()
WHERE load_id = 0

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
    JOIN "staging"."merge_skip" k ON k._row = s._row
    WHERE k._row > 0 AND k._row <= 500000 AND s._row > 0 AND s._row <= 500000 OFFSET 0) o
  WHERE o._lading_outcome <> 'UNCHANGED') o
GROUP BY o._row / 4096, o._file, o._lading_outcome

SET LOCAL enable_sort = on
