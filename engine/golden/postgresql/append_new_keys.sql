-- The target, as Lading creates it, and the indexes that follow its first load.

CREATE TABLE "dw"."append_new_keys" ("id" integer NOT NULL, "day" date NULL, "amount" numeric(9,2) NULL)

ALTER TABLE "dw"."append_new_keys" ADD UNIQUE ("id")

-- The query that stands as STAGED_ROWS below.

SELECT _row, COALESCE(_file, 1) AS _file, COALESCE(_source_line, _row + 1) AS _source_line, _faults, _malformed, _spellings, _mark, _first_sighting AS _lading_first_sighting,
       value_0 AS "id", COALESCE(text_0, (CAST(value_0 AS text) COLLATE "default")) AS _lading_raw_0, value_1 AS "day", COALESCE(text_1, (CAST(value_1 AS text) COLLATE "default")) AS _lading_raw_1, value_2 AS "amount", COALESCE(text_2, (CAST(value_2 AS text) COLLATE "default")) AS _lading_raw_2, text_0 AS _lading_key_spelling
FROM "staging"."append_new_keys_rows"

-- One chunk, into a target that has rows. The target is t, and the incoming rows are s.

SET LOCAL enable_sort = off;
SET LOCAL jit = off

INSERT INTO "etl".lading_row (load_id, file_number, outcome, source_lines, key_numbers, source_keys, target_keys)
SELECT 0, o._file, o._lading_outcome, array_agg(o._source_line)  AS lines, array_agg(o._lading_number)  AS numbers,
array_agg(o._lading_source)  AS sources,
CAST('{}' AS text[]) AS targets
FROM (SELECT o.*
  FROM (SELECT s._row, s._file, s._source_line, s._lading_key_spelling AS _lading_source, (CAST(NULL AS text) COLLATE "default") AS _lading_target, CAST(s."id" AS bigint) AS _lading_number, CASE WHEN NOT EXISTS (SELECT 1
      FROM "dw"."append_new_keys" t
      WHERE t."id" = s."id" AND 1 = 1) THEN 'INSERTED' WHEN 1 = 1 THEN 'UNCHANGED' ELSE 'UPDATED' END AS _lading_outcome
    FROM (SELECT s.*
      FROM (STAGED_ROWS) s
      WHERE s._row > 0 AND s._row <= 500000
      AND NOT EXISTS (SELECT 1
        FROM "staging"."append_new_keys_skip" k
        WHERE k._row = s._row)) s OFFSET 0) o
  WHERE o._lading_outcome <> 'UNCHANGED') o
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
    JOIN "staging"."append_new_keys_skip" k ON k._row = s._row
    WHERE k._row > 0 AND k._row <= 500000 AND s._row > 0 AND s._row <= 500000 OFFSET 0) o
  WHERE o._lading_outcome <> 'UNCHANGED') o
GROUP BY o._row / 4096, o._file, o._lading_outcome

SET LOCAL enable_sort = on

SELECT COUNT(*)
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE s._row > 0 AND s._row <= 500000
  AND NOT EXISTS (SELECT 1
    FROM "staging"."append_new_keys_skip" k
    WHERE k._row = s._row)) s
WHERE EXISTS (SELECT 1
  FROM "dw"."append_new_keys" t
  WHERE t."id" = s."id" AND 1 = 1)

INSERT INTO "dw"."append_new_keys"  ("id", "day", "amount")
SELECT s."id", s."day", s."amount"
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE s._row > 0 AND s._row <= 500000
  AND NOT EXISTS (SELECT 1
    FROM "staging"."append_new_keys_skip" k
    WHERE k._row = s._row)) s
WHERE NOT EXISTS (SELECT 1
  FROM "dw"."append_new_keys" t
  WHERE t."id" = s."id" AND 1 = 1)
