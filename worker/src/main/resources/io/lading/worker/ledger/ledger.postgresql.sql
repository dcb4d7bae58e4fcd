-- name: note-ranges
-- What is left of each range within the chunk, once the rows with a verdict are taken out.
INSERT INTO {etl}.lading_row (load_id, file_number, outcome, source_lines, key_numbers, source_keys, target_keys, range_length)
SELECT {load_id}, r.file, 'INSERTED', ARRAY[r.line + (lower(p) - r.row)], ARRAY[r.key + (lower(p) - r.row)], '{}', '{}',
       upper(p) - lower(p)
FROM jsonb_to_recordset(CAST({ranges} AS jsonb)) r ("row" bigint, file bigint, line bigint, key bigint, length bigint),
     int8range(GREATEST(r.row, {after} + 1), LEAST(r.row + r.length, {through} + 1)) part,
     unnest(int8multirange(part)
            - (SELECT COALESCE(range_agg(int8range(k._row, k._row + 1)), '{}') FROM {skip} k
               WHERE k._row >= lower(part) AND k._row < upper(part))) p
