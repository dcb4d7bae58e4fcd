-- name: next-epoch
UPDATE {etl}.lading_epoch SET epoch = epoch + 1

-- name: add
INSERT INTO {etl}.lading_signal (pipeline_name, cause, event_key, description, status, window_start, window_end,
                                 parameters, occurred_at, received_at)
SELECT {pipeline}, {cause}, {key}, {description}, {status}, {window_start}, {window_end}, {parameters}, {occurred_at}, {now}
WHERE NOT EXISTS (SELECT 1 FROM {etl}.lading_signal WHERE pipeline_name = {pipeline} AND event_key = {key})

-- name: free-key
UPDATE {etl}.lading_signal SET event_key = CONCAT('freed ', signal_id)
WHERE pipeline_name = {pipeline} AND event_key = {key} AND occurred_at < {before}

-- name: take-turn
UPDATE {etl}.lading_pipeline SET schedule_turn = schedule_turn + 1, scheduled_through = {through}, on_time_through = {on_time}
WHERE pipeline_name = {pipeline} AND schedule_turn = {turn}

-- name: offsets
SELECT * FROM {etl}.lading_offset

-- name: add-offset
INSERT INTO {etl}.lading_offset (pipeline_name, topic_id, partition_number, topic, next_offset)
VALUES ({pipeline}, {topic_id}, {partition}, {topic}, {next})

-- name: move-offset
UPDATE {etl}.lading_offset SET next_offset = {next}
WHERE pipeline_name = {pipeline} AND topic_id = {topic_id} AND partition_number = {partition} AND next_offset = {from}

-- name: idle-with-news
SELECT DISTINCT s.pipeline_name FROM {etl}.lading_signal s
WHERE s.status = 'WAITING'
  AND NOT EXISTS (SELECT 1 FROM {etl}.lading_run r
                  WHERE r.pipeline_name = s.pipeline_name AND r.status IN ('QUEUED', 'RUNNING', 'REPROCESSING', 'STOPPING'))

-- name: waiting
SELECT * FROM {etl}.lading_signal WHERE status = 'WAITING' AND pipeline_name = {pipeline} AND cause = {cause}
ORDER BY signal_id OFFSET 0 ROWS FETCH NEXT 1000 ROWS ONLY

-- name: start
UPDATE {etl}.lading_signal SET status = 'STARTED', trigger_key = {trigger_key}
WHERE signal_id = {signal_id} AND status = 'WAITING'
  AND pipeline_name IN (SELECT pipeline_name FROM {etl}.lading_pipeline WHERE paused_at IS NULL)
  AND pipeline_name NOT IN (SELECT pipeline_name FROM {etl}.lading_run WHERE status IN ('QUEUED', 'RUNNING', 'REPROCESSING', 'STOPPING'))

-- name: later-manual-run
SELECT MAX(r.trigger_key)
FROM {etl}.lading_signal s
JOIN {etl}.lading_run r ON r.pipeline_name = s.pipeline_name AND r.submitted_at > s.received_at
WHERE s.signal_id = {signal_id} AND r.status = 'COMPLETED' AND r.only_steps IS NULL AND r.trigger_key NOT LIKE 'signal %'
  AND (s.window_start IS NULL OR (r.window_start <= s.window_start AND r.window_end >= s.window_end))

-- name: settle
UPDATE {etl}.lading_signal SET status = 'STARTED', trigger_key = ({later_run})
WHERE signal_id = {signal_id} AND status = 'WAITING' AND ({later_run}) IS NOT NULL
