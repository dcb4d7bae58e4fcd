-- The target, as Lading creates it, and the indexes that follow its first load.

CREATE TABLE "dw"."merge_and_remove" ("id" int NOT NULL, "day" date NULL, "amount" decimal(9,2) NULL)

ALTER TABLE "dw"."merge_and_remove" ADD UNIQUE NONCLUSTERED ("id")

-- The query that stands as STAGED_ROWS below.

SELECT _row, COALESCE(_file, 1) AS _file, COALESCE(_source_line, _row + 1) AS _source_line, _faults, _malformed, _spellings, _mark, _first_sighting AS _lading_first_sighting,
       CAST(value_0 AS int) AS "id", COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_0, CAST(value_1 AS date) AS "day", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_1, value_2 AS "amount", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_2, text_0 AS _lading_key_spelling
FROM "staging"."merge_and_remove_rows"

-- One chunk, into a target that has rows. The target is t, and the incoming rows are s.

SELECT TOP (1) 1 AS locked
FROM "dw"."merge_and_remove" WITH (TABLOCKX, HOLDLOCK)

INSERT INTO "etl".lading_row
(load_id, file_number, outcome, members, source_line, first_key, source_length, target_length, packed)
SELECT 0, g._file, g.outcome, g.members,
CASE WHEN g.is_range = 1 THEN g.first_line ELSE g.first_line - g.first_line % 1000 END,
CASE WHEN g.is_range = 1 THEN g.first_key END, g.source_length, g.target_length,
CASE WHEN g.is_range = 0 THEN g.packed END
FROM (SELECT m._file, m.outcome, m.source_length, m.target_length, COUNT(*) AS members, MIN(m._source_line) AS first_line,
  MIN(m.plain_number) AS first_key, STRING_AGG(m.entry, N'') AS packed,
  CASE WHEN COUNT(m.plain_number) = COUNT(*) AND MAX(m._row) - MIN(m._row) + 1 = COUNT(*)
  AND MIN(m._source_line - m._row) = MAX(m._source_line - m._row) AND MIN(m.key_offset) = MAX(m.key_offset)
  THEN 1 ELSE 0 END AS is_range
  FROM (SELECT k._row, k._file, k._source_line, k.outcome, k.plain_number,
    CAST(k.plain_number AS decimal(20, 0)) - k._row AS key_offset,
    LEN((k.source_key + N'x') COLLATE Latin1_General_BIN2) - 1 AS source_length,
    LEN((k.target_key + N'x') COLLATE Latin1_General_BIN2) - 1 AS target_length,
    CAST(RIGHT(CAST(1000 + k._source_line % 1000 AS nvarchar(4)), 3) AS nvarchar(max))
    + COALESCE(k.source_key, N'') + COALESCE(k.target_key, N'') AS entry
    FROM (SELECT o._row, o._file, o._source_line, o._lading_outcome AS outcome,
      CASE WHEN o._lading_source IS NULL THEN o._lading_number END AS plain_number,
      COALESCE(o._lading_source, CAST(o._lading_number AS nvarchar(max))) AS source_key,
      COALESCE(o._lading_target,
        CASE WHEN o._lading_source IS NOT NULL THEN CAST(o._lading_number AS nvarchar(max)) END) AS target_key
      FROM (SELECT o.*
        FROM (SELECT s._row, s._file, s._source_line, s._lading_key_spelling AS _lading_source, (CAST(NULL AS nvarchar(max)) COLLATE DATABASE_DEFAULT) AS _lading_target, CAST(s."id" AS bigint) AS _lading_number, CASE WHEN NOT (t."id" IS NOT NULL) THEN 'INSERTED' WHEN NOT (((CASE WHEN t."day" IS NULL AND s."day" IS NULL THEN 0
                WHEN t."day" IS NULL OR s."day" IS NULL OR t."day" <> s."day" THEN 1 ELSE 0 END = 1) OR (CASE WHEN t."amount" IS NULL AND s."amount" IS NULL THEN 0
                WHEN t."amount" IS NULL OR s."amount" IS NULL OR t."amount" <> s."amount" THEN 1 ELSE 0 END = 1)) OR NOT (1 = 1) OR 1 = 0) THEN 'UNCHANGED' ELSE 'UPDATED' END AS _lading_outcome
          FROM (SELECT s.*
            FROM (STAGED_ROWS) s
            WHERE s._row > 0 AND s._row <= 500000
            AND NOT EXISTS (SELECT 1
              FROM "staging"."merge_and_remove_skip" k
              WHERE k._row = s._row)) s
          LEFT JOIN "dw"."merge_and_remove" t ON t."id" = s."id" AND 1 = 1) o
        WHERE o._lading_outcome <> 'UNCHANGED') o) k) m
  GROUP BY (m._row + 1) / 250, m._source_line / 1000, m._file, m.outcome, m.source_length, m.target_length) g

INSERT INTO "etl".lading_row
(load_id, file_number, outcome, members, source_line, first_key, source_length, target_length, packed)
SELECT 0, g._file, g.outcome, g.members,
CASE WHEN g.is_range = 1 THEN g.first_line ELSE g.first_line - g.first_line % 1000 END,
CASE WHEN g.is_range = 1 THEN g.first_key END, g.source_length, g.target_length,
CASE WHEN g.is_range = 0 THEN g.packed END
FROM (SELECT m._file, m.outcome, m.source_length, m.target_length, COUNT(*) AS members, MIN(m._source_line) AS first_line,
  MIN(m.plain_number) AS first_key, STRING_AGG(m.entry, N'') AS packed,
  CASE WHEN COUNT(m.plain_number) = COUNT(*) AND MAX(m._row) - MIN(m._row) + 1 = COUNT(*)
  AND MIN(m._source_line - m._row) = MAX(m._source_line - m._row) AND MIN(m.key_offset) = MAX(m.key_offset)
  THEN 1 ELSE 0 END AS is_range
  FROM (SELECT k._row, k._file, k._source_line, k.outcome, k.plain_number,
    CAST(k.plain_number AS decimal(20, 0)) - k._row AS key_offset,
    LEN((k.source_key + N'x') COLLATE Latin1_General_BIN2) - 1 AS source_length,
    LEN((k.target_key + N'x') COLLATE Latin1_General_BIN2) - 1 AS target_length,
    CAST(RIGHT(CAST(1000 + k._source_line % 1000 AS nvarchar(4)), 3) AS nvarchar(max))
    + COALESCE(k.source_key, N'') + COALESCE(k.target_key, N'') AS entry
    FROM (SELECT o._row, o._file, o._source_line, o._lading_outcome AS outcome,
      CASE WHEN o._lading_source IS NULL THEN o._lading_number END AS plain_number,
      COALESCE(o._lading_source, CAST(o._lading_number AS nvarchar(max))) AS source_key,
      COALESCE(o._lading_target,
        CASE WHEN o._lading_source IS NOT NULL THEN CAST(o._lading_number AS nvarchar(max)) END) AS target_key
      FROM (SELECT o.*
        FROM (SELECT s._row, s._file, s._source_line, s._lading_key_spelling AS _lading_source, (CAST(NULL AS nvarchar(max)) COLLATE DATABASE_DEFAULT) AS _lading_target, CAST(s."id" AS bigint) AS _lading_number,
          CASE k.verdict WHEN 0 THEN 'SUPERSEDED'
          WHEN 1 THEN COALESCE((SELECT MIN(f.error_type)
              FROM "etl".lading_fault f
              WHERE f.load_id = 0 AND f.staged_row = s._row), 'REJECTED')
          WHEN 2 THEN 'DELETED' WHEN 3 THEN 'UNCHANGED' WHEN 4 THEN 'UNCHANGED' ELSE 'UPDATED' END
          AS _lading_outcome
          FROM (STAGED_ROWS) s
          JOIN "staging"."merge_and_remove_skip" k ON k._row = s._row
          WHERE k._row > 0 AND k._row <= 500000 AND s._row > 0 AND s._row <= 500000) o
        WHERE o._lading_outcome <> 'UNCHANGED') o) k) m
  GROUP BY (m._row + 1) / 250, m._source_line / 1000, m._file, m.outcome, m.source_length, m.target_length) g

SELECT COUNT(*)
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE s._row > 0 AND s._row <= 500000
  AND NOT EXISTS (SELECT 1
    FROM "staging"."merge_and_remove_skip" k
    WHERE k._row = s._row)) s
JOIN "dw"."merge_and_remove" t ON t."id" = s."id"
WHERE NOT (((CASE WHEN t."day" IS NULL AND s."day" IS NULL THEN 0
      WHEN t."day" IS NULL OR s."day" IS NULL OR t."day" <> s."day" THEN 1 ELSE 0 END = 1) OR (CASE WHEN t."amount" IS NULL AND s."amount" IS NULL THEN 0
      WHEN t."amount" IS NULL OR s."amount" IS NULL OR t."amount" <> s."amount" THEN 1 ELSE 0 END = 1)) OR NOT (1 = 1) OR 1 = 0)

UPDATE t
SET "day" = s."day", "amount" = s."amount"
FROM "dw"."merge_and_remove" t
JOIN (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE s._row > 0 AND s._row <= 500000
  AND NOT EXISTS (SELECT 1
    FROM "staging"."merge_and_remove_skip" k
    WHERE k._row = s._row)) s ON t."id" = s."id"
WHERE (((CASE WHEN t."day" IS NULL AND s."day" IS NULL THEN 0
      WHEN t."day" IS NULL OR s."day" IS NULL OR t."day" <> s."day" THEN 1 ELSE 0 END = 1) OR (CASE WHEN t."amount" IS NULL AND s."amount" IS NULL THEN 0
      WHEN t."amount" IS NULL OR s."amount" IS NULL OR t."amount" <> s."amount" THEN 1 ELSE 0 END = 1)) OR NOT (1 = 1) OR 1 = 0)

INSERT INTO "dw"."merge_and_remove" WITH (TABLOCK) ("id", "day", "amount")
SELECT s."id", s."day", s."amount"
FROM (SELECT s.*
  FROM (STAGED_ROWS) s
  WHERE s._row > 0 AND s._row <= 500000
  AND NOT EXISTS (SELECT 1
    FROM "staging"."merge_and_remove_skip" k
    WHERE k._row = s._row)) s
WHERE NOT EXISTS (SELECT 1
  FROM "dw"."merge_and_remove" t
  WHERE t."id" = s."id" AND 1 = 1)

DELETE t
FROM "dw"."merge_and_remove" t
WHERE 1 = 1 AND NOT 1 = 0
AND NOT EXISTS (SELECT 1
  FROM (STAGED_ROWS) s
  WHERE t."id" = s."id")
