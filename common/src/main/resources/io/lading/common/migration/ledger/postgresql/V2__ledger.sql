-- basis: what its staged rows were chosen by. 'reset' once a person has moved the position under it.
-- doubt: JSON, for files whose order is open. holds_rows: whether the target had rows at the end of its last chunk.
ALTER TABLE "${etl}".lading_load ADD basis varchar(100) NULL, ADD doubt text NULL, ADD holds_rows int NULL;

-- modified_ms: the file's time of change, since 1970. loaded_bytes: how much of a file that has grown was accepted before.
ALTER TABLE "${etl}".lading_file ADD modified_ms bigint NULL, ADD loaded_bytes bigint NULL;

-- The table that a target's receipts and positions belong to, and this table itself, by the ids that the database gave them.
CREATE TABLE "${etl}".lading_target (
    table_key varchar(300) NOT NULL PRIMARY KEY,
    table_id  varchar(40) NOT NULL,
    ledger_id varchar(40) NOT NULL
);

-- The times at which a history's rows repeated the version before them. A late row before one brings that version back.
CREATE TABLE "${etl}".lading_repeat (
    table_key varchar(300) NOT NULL,
    key_hash  bytea NOT NULL,
    effective varchar(40) NOT NULL
);

CREATE INDEX lading_repeat_key ON "${etl}".lading_repeat (table_key, key_hash) INCLUDE (effective);

-- The position in a sensitive watermark is kept, and not shown.
ALTER TABLE "${etl}".lading_position ADD masked int NOT NULL DEFAULT 0;

-- Changed in place, so that the grants on it stay.
CREATE OR REPLACE VIEW "${etl}".source_positions AS
SELECT load_name, source_kind, CAST(CASE WHEN masked = 0 THEN reached ELSE '***' END AS varchar(400)) AS reached, batch_id,
       advanced_at
FROM "${etl}".lading_position;
