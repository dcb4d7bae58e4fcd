-- The position in a sensitive watermark is kept, and not shown.
ALTER TABLE "${etl}".lading_position ADD masked int NOT NULL DEFAULT 0;

-- Changed in place, so that the grants on it stay.
CREATE OR REPLACE VIEW "${etl}".source_positions AS
SELECT load_name, source_kind, CAST(CASE WHEN masked = 0 THEN reached ELSE '***' END AS varchar(400)) AS reached, batch_id,
       advanced_at
FROM "${etl}".lading_position;
