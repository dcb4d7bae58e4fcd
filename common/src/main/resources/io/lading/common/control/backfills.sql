-- name: is-this
pipeline_name = {pipeline} AND backfill_name = {name}

-- name: all
SELECT * FROM {etl}.lading_backfill

-- name: add
INSERT INTO {etl}.lading_backfill (pipeline_name, backfill_name, environment, parameters, forced, after_run, triggered_by)
VALUES ({pipeline}, {name}, {environment}, {parameters}, {forced}, {after_run}, {triggered_by})

-- name: remove
DELETE FROM {etl}.lading_backfill WHERE {is_this}

-- name: remove-if-done
DELETE FROM {etl}.lading_backfill WHERE {is_this} AND NOT EXISTS (SELECT 1 FROM {etl}.lading_backfill_window WHERE {is_this})

-- name: add-windows
INSERT INTO {etl}.lading_backfill_window (pipeline_name, backfill_name, place, is_refill, window_start, window_end) VALUES {rows}

-- name: remove-windows
DELETE FROM {etl}.lading_backfill_window WHERE {is_this}

-- name: next-window
SELECT * FROM {etl}.lading_backfill_window WHERE {is_this} AND {is_later} ORDER BY place OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY

-- name: take-window
DELETE FROM {etl}.lading_backfill_window WHERE {is_this} AND place <= {place}

-- name: is-stored
UPDATE {etl}.lading_backfill SET forced = forced WHERE {is_this}

-- name: stands
UPDATE {etl}.lading_backfill SET forced = forced WHERE {is_this} AND after_run = {after_run}

-- name: is-later
(is_refill > {is_refill} OR (is_refill = {is_refill} AND window_start > {window_start}))

-- name: next-epoch
UPDATE {etl}.lading_epoch SET epoch = epoch + 1
