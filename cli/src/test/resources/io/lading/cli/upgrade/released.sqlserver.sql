-- What commit 2daefbb, the first release, left in one database after running the project beside this file. ReleasedStoreTest
-- lists the runs. It goes on top of the V1 migrations. Never edit it to suit a later version: users' stores will not change.
-- The DDL is as the release sent it to Babelfish, less the database's name. In the rows, the folder, host and user are
-- replaced, and the clock is put back two years.

CREATE SCHEMA dw;
GO
CREATE SCHEMA erp;
GO
CREATE SCHEMA "staging";
GO
CREATE TABLE "dw"."appended" ("id" int NOT NULL, "sold_on" date NULL, "label" nvarchar(5) NULL);
CREATE TABLE "dw"."customers" ("customer_key" bigint IDENTITY PRIMARY KEY, "code" nvarchar(10) NOT NULL, "name" nvarchar(30) NULL, UNIQUE NONCLUSTERED ("code"));
CREATE TABLE "dw"."keyed" ("id" int NOT NULL, "sold_on" date NULL, "label" nvarchar(5) NULL, UNIQUE NONCLUSTERED ("id"));
CREATE TABLE "dw"."merged" ("id" int NOT NULL, "sold_on" date NULL, "label" nvarchar(5) NULL, UNIQUE NONCLUSTERED ("id"));
CREATE TABLE dw.news (id int NOT NULL);
CREATE TABLE dw.offered (id int NOT NULL, sold_on date NULL, label varchar(5) NULL);
CREATE TABLE "dw"."orders" ("order_id" int NOT NULL, "ordered_on" date NULL, "amount" decimal(9,2) NOT NULL, "customer_key" bigint NULL, UNIQUE NONCLUSTERED ("order_id"));
CREATE TABLE "dw"."readings" ("id" int NULL, "stamp" datetime2 NULL, "amount" decimal(9,2) NULL, "label" nvarchar(10) NULL);
CREATE TABLE "dw"."recent" ("id" int NOT NULL, "stamp" datetime2 NULL, "amount" decimal(9,2) NULL, "label" nvarchar(10) NULL, UNIQUE NONCLUSTERED ("id"));
CREATE TABLE "dw"."replaced" ("id" int NOT NULL, "sold_on" date NULL, "label" nvarchar(5) NULL);
CREATE TABLE dw.started (pipeline varchar(20) NOT NULL, batch_id bigint NOT NULL);
CREATE TABLE dw.totals (code varchar(10) NOT NULL, total decimal(9,2) NOT NULL);
CREATE TABLE "dw"."versioned" ("version_key" bigint IDENTITY PRIMARY KEY, "id" int NOT NULL, "sold_on" date NULL, "label" nvarchar(5) NULL, "valid_from" datetime2 NOT NULL, "valid_to" datetime2 NULL, "is_current" bit NOT NULL, "is_inferred" bit NOT NULL);
CREATE UNIQUE INDEX lading_8098a1d64356_current ON "dw"."versioned" ("id") WHERE is_current = 1;
CREATE INDEX lading_8098a1d64356_versions ON "dw"."versioned" ("id");
CREATE TABLE "dw"."windowed" ("id" int NOT NULL, "sold_on" date NOT NULL, "label" nvarchar(5) NULL, UNIQUE NONCLUSTERED ("id"));
CREATE TABLE erp.accounts (region varchar(5) NOT NULL, id int NOT NULL, version int NOT NULL, label varchar(10) NULL);
CREATE TABLE erp.depot (capacity int NOT NULL);
CREATE TABLE erp.readings (id int NOT NULL, stamp datetime2(6) NOT NULL, amount decimal(9,2) NULL, label nvarchar(10) NULL);
CREATE TABLE erp.tickets (id int NOT NULL, version int NOT NULL, label varchar(10) NULL);
CREATE TABLE [etl].[lading_control_history] (
    [installed_rank] INT NOT NULL,
    [version] NVARCHAR(50),
    [description] NVARCHAR(200),
    [type] NVARCHAR(20) NOT NULL,
    [script] NVARCHAR(1000) NOT NULL,
    [checksum] INT,
    [installed_by] NVARCHAR(100) NOT NULL,
    [installed_on] DATETIME NOT NULL DEFAULT GETDATE(),
    [execution_time] INT NOT NULL,
    [success] BIT NOT NULL
);
ALTER TABLE [etl].[lading_control_history] ADD CONSTRAINT [lading_control_history_pk] PRIMARY KEY ([installed_rank]);
CREATE INDEX [lading_control_history_s_idx] ON [etl].[lading_control_history] ([success]);
CREATE TABLE [etl].[lading_ledger_history] (
    [installed_rank] INT NOT NULL,
    [version] NVARCHAR(50),
    [description] NVARCHAR(200),
    [type] NVARCHAR(20) NOT NULL,
    [script] NVARCHAR(1000) NOT NULL,
    [checksum] INT,
    [installed_by] NVARCHAR(100) NOT NULL,
    [installed_on] DATETIME NOT NULL DEFAULT GETDATE(),
    [execution_time] INT NOT NULL,
    [success] BIT NOT NULL
);
ALTER TABLE [etl].[lading_ledger_history] ADD CONSTRAINT [lading_ledger_history_pk] PRIMARY KEY ([installed_rank]);
CREATE INDEX [lading_ledger_history_s_idx] ON [etl].[lading_ledger_history] ([success]);
CREATE TABLE "staging"."accounts_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(4) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(4) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 nvarchar(5) NULL, value_1 bigint NULL, value_2 bigint NULL, value_3 nvarchar(10) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL, text_3 nvarchar(max) NULL);
CREATE TABLE "staging"."accounts_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."appended_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 nvarchar(5) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE CLUSTERED INDEX "appended_rows_index" ON "staging"."appended_rows" (_row);
CREATE TABLE "staging"."appended_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."customers_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(2) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(2) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 nvarchar(10) NULL, value_1 nvarchar(30) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL);
CREATE TABLE "staging"."customers_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."keyed_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 nvarchar(5) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE CLUSTERED INDEX "keyed_rows_index" ON "staging"."keyed_rows" (_row);
CREATE TABLE "staging"."keyed_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."merged_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 nvarchar(5) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE CLUSTERED INDEX "merged_rows_index" ON "staging"."merged_rows" (_row);
CREATE TABLE "staging"."merged_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."news_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(4) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(4) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 decimal(9,2) NULL, value_3 nvarchar(10) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL, text_3 nvarchar(max) NULL);
CREATE TABLE "staging"."news_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."offered_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 nvarchar(5) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE CLUSTERED INDEX "offered_rows_index" ON "staging"."offered_rows" (_row);
CREATE TABLE "staging"."offered_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."orders_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(4) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(4) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 nvarchar(10) NULL, value_2 varchar(36) NULL, value_3 decimal(9,2) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL, text_3 nvarchar(max) NULL);
CREATE TABLE "staging"."orders_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."parts_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(2) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(2) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 nvarchar(5) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL);
CREATE TABLE "staging"."parts_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."prices_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 decimal(9,2) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE TABLE "staging"."prices_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."readings_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(4) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(4) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 decimal(9,2) NULL, value_3 nvarchar(10) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL, text_3 nvarchar(max) NULL);
CREATE TABLE "staging"."readings_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."recent_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(4) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(4) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 decimal(9,2) NULL, value_3 nvarchar(10) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL, text_3 nvarchar(max) NULL);
CREATE TABLE "staging"."recent_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."replaced_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 nvarchar(5) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE CLUSTERED INDEX "replaced_rows_index" ON "staging"."replaced_rows" (_row);
CREATE TABLE "staging"."replaced_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."stock_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(2) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(2) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 bigint NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL);
CREATE TABLE "staging"."stock_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."tickets_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 bigint NULL, value_2 nvarchar(10) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE TABLE "staging"."tickets_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."versioned_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 nvarchar(5) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE CLUSTERED INDEX "versioned_rows_index" ON "staging"."versioned_rows" (_row);
CREATE TABLE "staging"."versioned_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
CREATE TABLE "staging"."windowed_rows" (_row bigint NULL, _file bigint NULL, _source_line bigint NULL, _faults nvarchar(3) NULL, _malformed nvarchar(max) NULL, _spellings nvarchar(3) NULL, _mark bigint NULL, _first_sighting bigint NULL, value_0 bigint NULL, value_1 varchar(36) NULL, value_2 nvarchar(5) NULL, text_0 nvarchar(max) NULL, text_1 nvarchar(max) NULL, text_2 nvarchar(max) NULL);
CREATE CLUSTERED INDEX "windowed_rows_index" ON "staging"."windowed_rows" (_row);
CREATE TABLE "staging"."windowed_skip" (_row bigint NOT NULL PRIMARY KEY, verdict int NOT NULL);
GO
CREATE VIEW "staging"."accounts_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "region", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "version", COALESCE(text_3, (CAST(value_3 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."accounts_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.accounts'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."appended_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "sold_on", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."appended_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.appended'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."customers_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "code", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "name", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."customers_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.customers'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."keyed_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "sold_on", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."keyed_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.keyed'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."merged_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "sold_on", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."merged_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.merged'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."news_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "stamp", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "amount", COALESCE(text_3, (CAST(value_3 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."news_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.news'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."news_valid" AS
SELECT s."id", s."stamp", s."amount", s."label"
FROM (SELECT s.* FROM (SELECT _row, COALESCE(_file, 1) AS _file, COALESCE(_source_line, _row + 1) AS _source_line, _faults, _malformed, _spellings, _mark, _first_sighting AS _lading_first_sighting,
       CAST(value_0 AS int) AS "id", COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_0, CAST(value_1 AS datetime2) AS "stamp", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_1, value_2 AS "amount", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_2, value_3 AS "label", COALESCE(text_3, (CAST(value_3 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_3
FROM "staging"."news_rows") s WHERE NOT EXISTS (SELECT 1 FROM "staging"."news_skip" k WHERE k._row = s._row)) s
WHERE EXISTS (SELECT 1 FROM "etl".lading_load l JOIN "etl".lading_staging g ON g.load_id = l.load_id
              WHERE l.load_id = 3 AND l.phase = 'CHECKED');
GO
CREATE VIEW "staging"."offered_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "sold_on", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."offered_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.offered'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."offered_valid" AS
SELECT s."id", s."sold_on", s."label"
FROM (SELECT s.* FROM (SELECT _row, COALESCE(_file, 1) AS _file, COALESCE(_source_line, _row + 1) AS _source_line, _faults, _malformed, _spellings, _mark, _first_sighting AS _lading_first_sighting,
       CAST(value_0 AS int) AS "id", COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_0, CAST(value_1 AS date) AS "sold_on", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_1, value_2 AS "label", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS _lading_raw_2
FROM "staging"."offered_rows") s WHERE NOT EXISTS (SELECT 1 FROM "staging"."offered_skip" k WHERE k._row = s._row)) s
WHERE EXISTS (SELECT 1 FROM "etl".lading_load l JOIN "etl".lading_staging g ON g.load_id = l.load_id
              WHERE l.load_id = 19 AND l.phase = 'CHECKED');
GO
CREATE VIEW "staging"."orders_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "order_id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "code", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "ordered_on", COALESCE(text_3, (CAST(value_3 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "amount", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."orders_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.orders'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."parts_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."parts_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.parts'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."prices_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "article", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "since", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "price", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."prices_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.prices'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."readings_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "stamp", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "amount", COALESCE(text_3, (CAST(value_3 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."readings_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.readings'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."recent_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "stamp", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "amount", COALESCE(text_3, (CAST(value_3 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."recent_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.recent'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."replaced_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "sold_on", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."replaced_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.replaced'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."stock_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "article", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "quantity", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."stock_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.stock'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."tickets_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "version", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."tickets_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.tickets'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."versioned_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "sold_on", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."versioned_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.versioned'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO
CREATE VIEW "staging"."windowed_raw" AS
SELECT COALESCE(text_0, (CAST(value_0 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "id", COALESCE(text_1, (CAST(value_1 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "sold_on", COALESCE(text_2, (CAST(value_2 AS nvarchar(max)) COLLATE DATABASE_DEFAULT)) AS "label", r._malformed, l.batch_id AS _load_batch_id, f.pinned_at AS _loaded_at, f.file_name AS _source_file,
       COALESCE(r._source_line, r._row + 1) AS _source_line
FROM "staging"."windowed_rows" r
JOIN "etl".lading_staging s ON s.staging_name = 'staging.windowed'
JOIN "etl".lading_load l ON l.load_id = s.load_id
JOIN "etl".lading_file f ON f.load_id = s.load_id AND f.file_number = COALESCE(r._file, 1);
GO

-- The migrations put a first row in each.
DELETE FROM etl.lading_store;
DELETE FROM etl.lading_epoch;
DELETE FROM etl.lading_definition_lock;
DELETE FROM etl.lading_ledger_owner;
GO

INSERT INTO dw.appended (id, sold_on, label) VALUES
(1, '2024-02-27', N'old'),
(2, '2024-02-28', N'old'),
(3, '2024-03-03', N'same'),
(4, '2024-03-04', N'old'),
(9, '2024-03-09', N'same'),
(10, '2024-03-10', N'old'),
(20, '2024-03-20', N'old'),
(2, '2024-03-02', N'new'),
(3, '2024-03-03', N'same'),
(4, '2024-03-04', N'new'),
(6, '2024-03-06', N'new');
GO

SET IDENTITY_INSERT dw.customers ON;
INSERT INTO dw.customers (customer_key, code, name) VALUES
(1, N'A', N'Åsa Ek'),
(2, N'B', N'O''Brien'),
(3, N'C', N'Łukasz');
SET IDENTITY_INSERT dw.customers OFF;
GO

INSERT INTO dw.keyed (id, sold_on, label) VALUES
(1, '2024-02-27', N'old'),
(2, '2024-02-28', N'old'),
(3, '2024-03-03', N'same'),
(4, '2024-03-04', N'old'),
(9, '2024-03-09', N'same'),
(10, '2024-03-10', N'old'),
(20, '2024-03-20', N'old'),
(6, '2024-03-06', N'new');
GO

INSERT INTO dw.merged (id, sold_on, label) VALUES
(1, '2024-02-27', N'old'),
(3, '2024-03-03', N'same'),
(9, '2024-03-09', N'same'),
(10, '2024-03-10', N'old'),
(20, '2024-03-20', N'old'),
(2, '2024-03-02', N'new'),
(4, '2024-03-04', N'new'),
(6, '2024-03-06', N'new');
GO

INSERT INTO dw.news (id) VALUES
(1),
(2),
(3),
(4);
GO

INSERT INTO dw.offered (id, sold_on, label) VALUES
(1, '2024-02-27', 'old'),
(2, '2024-02-28', 'old'),
(3, '2024-03-03', 'same'),
(4, '2024-03-04', 'old'),
(9, '2024-03-09', 'same'),
(10, '2024-03-10', 'old'),
(20, '2024-03-20', 'old');
GO

INSERT INTO dw.orders (order_id, ordered_on, amount, customer_key) VALUES
(101, '2024-03-01', 10.00, 1),
(102, '2024-03-02', 20.50, 2),
(104, '2024-03-04', 40.25, 1),
(106, '2024-03-06', 60.00, 3),
(109, '2024-03-09', 90.00, 1),
(110, '2024-03-10', 100.00, 2);
GO

INSERT INTO dw.readings (id, stamp, amount, label) VALUES
(1, '2024-03-01T07:00:00', 1.50, N'a'),
(2, '2024-03-01T08:10:00', 2.50, N'b'),
(3, '2024-03-01T08:15:00.123456', 3.50, N'ü'),
(4, '2024-03-01T08:15:00.123456', NULL, NULL);
GO

INSERT INTO dw.recent (id, stamp, amount, label) VALUES
(1, '2024-03-01T07:00:00', 1.50, N'a'),
(2, '2024-03-01T08:10:00', 2.50, N'b'),
(3, '2024-03-01T08:15:00.123456', 3.50, N'ü'),
(4, '2024-03-01T08:15:00.123456', NULL, NULL);
GO

INSERT INTO dw.replaced (id, sold_on, label) VALUES
(1, '2024-02-27', N'old'),
(2, '2024-02-28', N'old'),
(3, '2024-03-03', N'same'),
(4, '2024-03-04', N'old'),
(9, '2024-03-09', N'same'),
(10, '2024-03-10', N'old'),
(20, '2024-03-20', N'old');
GO

INSERT INTO dw.totals (code, total) VALUES
('A', 140.25),
('B', 120.50),
('C', 60.00);
GO

SET IDENTITY_INSERT dw.versioned ON;
INSERT INTO dw.versioned (version_key, id, sold_on, label, valid_from, valid_to, is_current, is_inferred) VALUES
(1, 1, '2024-02-27', N'old', '0001-01-01T00:00:00', NULL, 1, 0),
(3, 3, '2024-03-03', N'same', '0001-01-01T00:00:00', NULL, 1, 0),
(5, 9, '2024-03-09', N'same', '0001-01-01T00:00:00', NULL, 1, 0),
(6, 10, '2024-03-10', N'old', '0001-01-01T00:00:00', NULL, 1, 0),
(7, 20, '2024-03-20', N'old', '0001-01-01T00:00:00', NULL, 1, 0),
(2, 2, '2024-02-28', N'old', '0001-01-01T00:00:00', '2024-12-29T20:58:38.697', 0, 0),
(4, 4, '2024-03-04', N'old', '0001-01-01T00:00:00', '2024-12-29T20:58:38.697', 0, 0),
(8, 2, '2024-03-02', N'new', '2024-12-29T20:58:38.697', NULL, 1, 0),
(9, 4, '2024-03-04', N'new', '2024-12-29T20:58:38.697', NULL, 1, 0),
(10, 6, '2024-03-06', N'new', '0001-01-01T00:00:00', NULL, 1, 0);
SET IDENTITY_INSERT dw.versioned OFF;
DBCC CHECKIDENT ('dw.versioned', RESEED, 13) WITH NO_INFOMSGS;
GO

INSERT INTO dw.windowed (id, sold_on, label) VALUES
(1, '2024-02-27', N'old'),
(2, '2024-03-02', N'new'),
(3, '2024-03-03', N'same'),
(4, '2024-03-04', N'new'),
(6, '2024-03-06', N'new');
GO

INSERT INTO erp.accounts (region, id, version, label) VALUES
('east', 1, 1, 'old'),
('east', 2, 2, 'old'),
('east', 3, 3, 'old'),
('east', 4, 4, 'old'),
('north', 1, 5, 'old'),
('north', 2, 6, 'old'),
('north', 3, 7, 'old'),
('north', 4, 8, 'old'),
('west', 1, 9, 'old'),
('west', 2, 10, 'old'),
('west', 3, 11, 'old'),
('west', 4, 12, 'old');
GO

INSERT INTO erp.depot (capacity) VALUES
(50);
GO

INSERT INTO erp.readings (id, stamp, amount, label) VALUES
(1, '2024-03-01T07:00:00', 1.50, N'a'),
(2, '2024-03-01T08:10:00', 2.50, N'b'),
(3, '2024-03-01T08:15:00.123456', 3.50, N'ü'),
(4, '2024-03-01T08:15:00.123456', NULL, NULL);
GO

INSERT INTO erp.tickets (id, version, label) VALUES
(1, 1, 'old'),
(2, 2, 'old'),
(3, 3, 'old'),
(4, 4, 'old'),
(5, 5, 'old'),
(6, 6, 'old'),
(7, 7, 'old'),
(8, 8, 'old'),
(9, 9, 'old'),
(10, 10, 'old'),
(11, 11, 'old'),
(12, 12, 'old'),
(13, 13, 'old'),
(14, 14, 'old'),
(15, 15, 'old'),
(16, 16, 'old'),
(17, 17, 'old'),
(18, 18, 'old');
GO

INSERT INTO etl.lading_account (batch_id, load_name, rows_staged, rows_rejected, rows_superseded, rows_inserted, rows_updated, rows_unchanged, rows_deleted) VALUES
(1, N'customers', 3, 0, 0, 3, 0, 0, 0),
(5, N'parts', 0, 0, 0, 0, 0, 0, 0),
(1, N'news', 4, 0, 0, 4, 0, 0, 0),
(5, N'tickets', 0, 0, 0, 0, 0, 0, 0),
(4, N'replaced', 12, 2, 0, 0, 0, 0, 0),
(4, N'appended', 12, 2, 0, 4, 0, 0, 0),
(1, N'readings', 4, 0, 0, 4, 0, 0, 0),
(1, N'orders', 10, 4, 0, 6, 0, 0, 0),
(1, N'recent', 4, 0, 0, 4, 0, 0, 0),
(2, N'stock', 3, 0, 0, 0, 0, 0, 0),
(2, N'prices', 3, 3, 0, 0, 0, 0, 0),
(4, N'offered', 12, 2, 0, 0, 0, 0, 0),
(3, N'appended', 7, 0, 0, 7, 0, 0, 0),
(4, N'keyed', 12, 2, 0, 1, 0, 3, 0),
(4, N'windowed', 12, 2, 0, 4, 0, 0, 6),
(4, N'versioned', 12, 2, 0, 1, 2, 1, 0),
(3, N'keyed', 7, 0, 0, 7, 0, 0, 0),
(3, N'offered', 7, 0, 0, 7, 0, 0, 0),
(4, N'merged', 12, 2, 0, 1, 2, 1, 0),
(3, N'windowed', 7, 0, 0, 7, 0, 0, 0),
(3, N'versioned', 7, 0, 0, 7, 0, 0, 0),
(3, N'replaced', 7, 0, 0, 7, 0, 0, 0),
(3, N'merged', 7, 0, 0, 7, 0, 0, 0);
GO

INSERT INTO etl.lading_alert (incident, kind, pipeline_name, version_hash, project_folder, batch_id, step_name, source_read, message, command, raised_at) VALUES
(N'5560aeb29dfe2a5052e11968e7a831720dad653f973917252638c1cfd69119f7', N'SEVERE_REJECTS', N'sales', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'${project}', 1, N'validate_orders', N'inbox/orders.csv', N'The load ''orders'' rejected 4 of 10 rows, which is more than alert_rejected (1%). The others were loaded.', N'lading rejects 1 -C ${project}', '2024-12-29T20:51:09.07223'),
(N'd2a898306a2c0cc4e0720ef396fab7a87c393b0d817704714673da88a7a8df05', N'RUN_FAILED', N'catalog', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'${project}', 2, N'load_prices', N'inbox/prices.csv', N'load_prices: 3 of 3 rows were rejected, which is more than max_rejected (5%), so dw.prices was not touched.
3 INVALID_DATE in since (not a date or time in ISO form, or in the column''s ''format'')
See them with: lading rejects 2
load_stock: The check fits does not hold, so dw.stock was not touched: SUM(quantity) <= (SELECT capacity FROM erp.depot)', N'lading resume 2 -C ${project}', '2024-12-29T20:52:51.088514');
GO

INSERT INTO etl.lading_attempt (batch_id, step_name, attempt, worker, version_hash, claim, released_at, reserved_at, lease_expires_at, deadline_at, session_id, session_login_time, fences, source_read, rows_done, rows_total, outcome, finished_at, rows_affected, log_bytes, largest_log_bytes, message) VALUES
(4, N'validate_offered', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'cee921f8-d0fa-4e6e-85df-e971c82718c7', '2024-12-29T20:58:42.391313', '2024-12-29T20:58:42.803245', '2024-12-29T20:59:34.022403', NULL, NULL, N'2024-12-29 20:58:42.153', N'warehouse staging offered', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:59:10.826911', 10, NULL, NULL, NULL),
(1, N'validate_recent', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'87980c5d-b410-4a28-9443-eea9f295c61f', '2024-12-29T20:50:42.223653', '2024-12-29T20:50:42.296019', '2024-12-29T20:51:12.296019', NULL, NULL, N'2024-12-29 20:50:17.880', N'warehouse staging recent', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:50:46.571192', 4, NULL, NULL, NULL),
(1, N'stage_customers', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'7ad13edf-9f07-4b19-8a73-babab0fb12f1', '2024-12-29T20:49:56.203926', '2024-12-29T20:49:58.403832', '2024-12-29T20:51:04.249567', NULL, NULL, N'2024-12-29 20:50:23.083', N'warehouse staging customers', N'inbox/customers.csv', 3, NULL, N'COMPLETED', '2024-12-29T20:50:36.121565', 3, NULL, NULL, NULL),
(1, N'validate_orders', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'92e4247f-dcca-4e64-bd35-8cc260ce997a', '2024-12-29T20:50:26.550409', '2024-12-29T20:50:26.679393', '2024-12-29T20:50:57.555546', NULL, NULL, N'2024-12-29 20:50:10.293', N'warehouse staging orders', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:50:36.411414', 8, NULL, NULL, NULL),
(3, N'stage_versioned', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'6b3b1676-4feb-4d3b-8a13-bef66f87a486', '2024-12-29T20:54:03.786322', '2024-12-29T20:54:06.712995', '2024-12-29T20:55:09.924223', NULL, NULL, N'2024-12-29 20:54:19.027', N'warehouse staging versioned', N'inbox/items.csv', 7, NULL, N'COMPLETED', '2024-12-29T20:54:43.120102', 7, NULL, NULL, NULL),
(3, N'validate_appended', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'c3f8348e-a985-4d77-899e-fc391bfd0228', '2024-12-29T20:54:33.635425', '2024-12-29T20:54:33.791911', '2024-12-29T20:55:09.932912', NULL, NULL, N'2024-12-29 20:54:08.133', N'warehouse staging appended', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:54:42.298609', 7, NULL, NULL, NULL),
(3, N'stage_keyed', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'1324a4ae-2a49-44a9-a477-31ee3c130972', '2024-12-29T20:54:03.786322', '2024-12-29T20:54:06.323729', '2024-12-29T20:54:58.224886', NULL, NULL, N'2024-12-29 20:54:07.447', N'warehouse staging keyed', N'inbox/items.csv', 7, NULL, N'COMPLETED', '2024-12-29T20:54:33.340719', 7, NULL, NULL, NULL),
(1, N'load_customers', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'aa83e547-5f1d-4ee1-94de-73dcec1e34b2', '2024-12-29T20:50:42.06455', '2024-12-29T20:50:42.149338', '2024-12-29T20:51:14.307542', NULL, NULL, N'2024-12-29 20:50:23.083', N'warehouse staging customers
warehouse table dw.customers', NULL, 3, 3, N'COMPLETED', '2024-12-29T20:50:49.600777', 3, NULL, NULL, NULL),
(3, N'stage_offered', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'2086ef6f-5299-45e3-a2f6-f7989896530b', '2024-12-29T20:54:03.786322', '2024-12-29T20:54:05.931348', '2024-12-29T20:55:08.280657', NULL, NULL, N'2024-12-29 20:54:16.217', N'warehouse staging offered', N'inbox/items.csv', 7, NULL, N'COMPLETED', '2024-12-29T20:54:40.110944', 7, NULL, NULL, NULL),
(1, N'validate_customers', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'93cb21da-43e3-407d-8d2a-701d457ec55e', '2024-12-29T20:50:36.190689', '2024-12-29T20:50:37.258118', '2024-12-29T20:51:07.258118', NULL, NULL, N'2024-12-29 20:50:23.083', N'warehouse staging customers', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:50:41.943088', 3, NULL, NULL, NULL),
(1, N'stage_orders', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'04ac82fe-c2a1-47f8-9490-b0f84673d172', '2024-12-29T20:49:56.203926', '2024-12-29T20:49:58.578329', '2024-12-29T20:50:47.480943', NULL, NULL, N'2024-12-29 20:50:10.293', N'warehouse staging orders', N'inbox/orders.csv', 10, NULL, N'COMPLETED', '2024-12-29T20:50:26.151555', 10, NULL, NULL, NULL),
(3, N'stage_windowed', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'1dbd5416-f2ba-4ce2-9efa-e17298850c0d', '2024-12-29T20:54:03.786322', '2024-12-29T20:54:06.961037', '2024-12-29T20:55:09.872301', NULL, NULL, N'2024-12-29 20:54:18.467', N'warehouse staging windowed', N'inbox/items.csv', 7, NULL, N'COMPLETED', '2024-12-29T20:54:40.878843', 7, NULL, NULL, NULL),
(3, N'validate_keyed', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'fc170bc4-0167-4ce2-b038-04647debd7c7', '2024-12-29T20:54:33.808725', '2024-12-29T20:54:34.052377', '2024-12-29T20:55:08.274844', NULL, NULL, N'2024-12-29 20:54:07.447', N'warehouse staging keyed', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:54:41.655065', 7, NULL, NULL, NULL),
(1, N'stage_news', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'add5a2b2-bb51-490b-af81-2fee71948898', '2024-12-29T20:49:56.203926', '2024-12-29T20:49:58.081488', '2024-12-29T20:51:17.622611', NULL, NULL, N'2024-12-29 20:50:18.213', N'warehouse staging news', N'warehouse: erp.readings, from its beginning to 2024-03-01T08:15:00.123456', 4, NULL, N'COMPLETED', '2024-12-29T20:50:49.0656', 4, NULL, NULL, NULL),
(1, N'stage_recent', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'd91eb605-12aa-4cba-9883-e608a1d703b6', '2024-12-29T20:49:56.203926', '2024-12-29T20:49:58.839778', '2024-12-29T20:51:07.606537', NULL, NULL, N'2024-12-29 20:50:17.880', N'warehouse staging recent', N'warehouse: erp.readings, from its beginning to 2024-03-01T08:15:00.123456', 4, NULL, N'COMPLETED', '2024-12-29T20:50:42.094897', 4, NULL, NULL, NULL),
(3, N'take_offered', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'95f69eeb-d981-4486-b60a-254f3081fb0b', '2024-12-29T20:54:54.764245', '2024-12-29T20:54:55.000152', '2024-12-29T20:55:28.548694', NULL, NULL, N'2024-12-29 20:54:55.077', N'warehouse step modes take_offered', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:55:04.143804', 7, NULL, NULL, NULL),
(3, N'load_appended', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'1ec63d44-f767-4654-aac6-05387681483b', '2024-12-29T20:54:42.654298', '2024-12-29T20:54:42.938749', '2024-12-29T20:55:20.059851', NULL, NULL, N'2024-12-29 20:54:08.133', N'warehouse staging appended
warehouse table dw.appended', NULL, 7, 7, N'COMPLETED', '2024-12-29T20:54:54.232832', 7, NULL, NULL, NULL),
(3, N'validate_offered', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'824a2da0-ef46-4c04-aa48-58a4a8225a42', '2024-12-29T20:54:40.386724', '2024-12-29T20:54:40.491174', '2024-12-29T20:55:20.107697', NULL, NULL, N'2024-12-29 20:54:18.467', N'warehouse staging offered', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:54:50.120061', 7, NULL, NULL, NULL),
(3, N'validate_versioned', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'0e29f032-ad12-42b4-8aa4-c35b008f9dbe', '2024-12-29T20:54:43.394147', '2024-12-29T20:54:43.611616', '2024-12-29T20:55:18.343669', NULL, NULL, N'2024-12-29 20:54:16.217', N'warehouse staging versioned', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:54:52.562959', 7, NULL, NULL, NULL),
(1, N'stage_readings', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'7cff3ee7-b8a0-45fe-a535-a8408f012d81', '2024-12-29T20:49:56.203926', '2024-12-29T20:49:58.711703', '2024-12-29T20:51:14.287903', NULL, NULL, N'2024-12-29 20:50:18.177', N'warehouse staging readings', N'warehouse: erp.readings, from its beginning to 2024-03-01T08:15:00.123456', 4, NULL, N'COMPLETED', '2024-12-29T20:50:51.463641', 4, NULL, NULL, NULL),
(1, N'validate_news', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'e67a5d0d-4f8a-4be8-be35-48c2e9d65491', '2024-12-29T20:50:49.16185', '2024-12-29T20:50:49.23885', '2024-12-29T20:51:19.23885', NULL, NULL, N'2024-12-29 20:50:18.213', N'warehouse staging news', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:50:52.7045', 4, NULL, NULL, NULL),
(3, N'validate_windowed', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'8d19edb2-fe39-4685-aa2d-29d2deceed5e', '2024-12-29T20:54:41.307836', '2024-12-29T20:54:41.557338', '2024-12-29T20:55:30.203556', NULL, NULL, N'2024-12-29 20:54:40.517', N'warehouse staging windowed', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:55:09.110304', 7, NULL, NULL, NULL),
(3, N'load_merged', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'caecf42c-8bd6-47cb-b04e-bf79fdb4740a', '2024-12-29T20:54:56.008853', '2024-12-29T20:54:56.215218', '2024-12-29T20:55:48.842248', NULL, NULL, N'2024-12-29 20:54:57.337', N'warehouse staging merged
warehouse table dw.merged', NULL, 7, 7, N'COMPLETED', '2024-12-29T20:55:27.038342', 7, NULL, NULL, NULL),
(3, N'load_versioned', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'aeaa6fc5-4029-430e-9bab-1976fe81837f', '2024-12-29T20:54:52.715138', '2024-12-29T20:54:52.907792', '2024-12-29T20:55:48.827756', NULL, NULL, N'2024-12-29 20:54:16.217', N'warehouse staging versioned
warehouse table dw.versioned', NULL, 7, 7, N'COMPLETED', '2024-12-29T20:55:20.101633', 7, NULL, NULL, NULL),
(1, N'load_news', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'9e525487-5bcc-4092-a0d2-bf3036b9a531', '2024-12-29T20:50:52.752284', '2024-12-29T20:50:52.800202', '2024-12-29T20:51:22.800202', NULL, NULL, N'2024-12-29 20:50:23.083', N'warehouse staging news
warehouse table staging.news_valid', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:50:54.307055', 4, NULL, NULL, NULL),
(1, N'take_news', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'a438a324-33a3-4a3f-a067-2beb7a7e3d30', '2024-12-29T20:50:54.398424', '2024-12-29T20:50:54.428865', '2024-12-29T20:51:24.428865', NULL, NULL, N'2024-12-29 20:50:18.213', N'warehouse step sales take_news', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:50:55.222661', 4, NULL, NULL, NULL),
(1, N'accept_news', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'749545a6-33ec-4298-9ef6-44030a16fab7', '2024-12-29T20:50:55.267939', '2024-12-29T20:50:55.348576', '2024-12-29T20:51:25.348576', NULL, NULL, N'2024-12-29 20:50:23.083', N'warehouse staging news', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:50:56.159078', 4, NULL, NULL, NULL),
(1, N'validate_readings', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'318fb790-09d6-4a25-ba63-2bd3b57e897a', '2024-12-29T20:50:51.5165', '2024-12-29T20:50:51.573212', '2024-12-29T20:51:24.340536', NULL, NULL, N'2024-12-29 20:50:18.177', N'warehouse staging readings', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:50:57.054413', 4, NULL, NULL, NULL),
(1, N'load_readings', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'14a17afc-425d-46d3-b6bb-80a7b8a279ce', '2024-12-29T20:50:57.075272', '2024-12-29T20:50:57.092761', '2024-12-29T20:51:27.092761', NULL, NULL, N'2024-12-29 20:50:18.177', N'warehouse staging readings
warehouse table dw.readings', NULL, 4, 4, N'COMPLETED', '2024-12-29T20:50:59.836131', 4, NULL, NULL, NULL),
(2, N'validate_prices', 1, N'old-host:28028:worker-2', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'3baac2a3-0fb4-41f2-b14d-0174f09f4b71', '2024-12-29T20:52:24.119528', '2024-12-29T20:52:24.192477', '2024-12-29T20:53:03.857253', NULL, NULL, N'2024-12-29 20:52:25.097', N'warehouse staging prices', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:52:41.737637', 0, NULL, NULL, NULL),
(1, N'load_orders', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'3791bdfd-296b-484c-93d4-2f56e41fc93b', '2024-12-29T20:50:49.664684', '2024-12-29T20:50:49.721596', '2024-12-29T20:51:27.666993', NULL, NULL, N'2024-12-29 20:50:17.880', N'warehouse staging orders
warehouse table dw.orders', NULL, 10, 10, N'COMPLETED', '2024-12-29T20:51:03.233921', 6, NULL, NULL, NULL),
(3, N'stage_appended', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'8bf7977e-9609-41d0-8451-a925516d6be1', '2024-12-29T20:54:03.786322', '2024-12-29T20:54:06.35582', '2024-12-29T20:54:59.619311', NULL, NULL, N'2024-12-29 20:54:08.133', N'warehouse staging appended', N'inbox/items.csv', 7, NULL, N'COMPLETED', '2024-12-29T20:54:33.010895', 7, NULL, NULL, NULL),
(1, N'totals', 1, N'old-host:27032:worker-1', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'f6e46da1-5279-488b-9405-4f030be4efcd', '2024-12-29T20:51:03.273025', '2024-12-29T20:51:03.314968', '2024-12-29T20:51:33.314968', NULL, NULL, N'2024-12-29 20:50:17.880', N'warehouse step sales totals', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:51:04.522676', 3, NULL, NULL, NULL),
(3, N'stage_replaced', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'47116592-c4bb-4169-ba82-0d4db155c533', '2024-12-29T20:54:03.786322', '2024-12-29T20:54:07.163587', '2024-12-29T20:55:09.886784', NULL, NULL, N'2024-12-29 20:54:19.847', N'warehouse staging replaced', N'inbox/items.csv', 7, NULL, N'COMPLETED', '2024-12-29T20:54:45.20425', 7, NULL, NULL, NULL),
(1, N'load_recent', 1, N'old-host:27032:worker-2', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'c6c3cd01-a8af-4323-b071-381b3e1c47da', '2024-12-29T20:50:46.62765', '2024-12-29T20:50:46.700868', '2024-12-29T20:51:34.377377', NULL, NULL, N'2024-12-29 20:50:46.723', N'warehouse staging recent
warehouse table dw.recent', NULL, 4, 4, N'COMPLETED', '2024-12-29T20:51:07.947286', 4, NULL, NULL, NULL),
(3, N'stage_merged', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'91fd6303-4954-4bc4-a446-615c68975439', '2024-12-29T20:54:03.786322', '2024-12-29T20:54:07.401581', '2024-12-29T20:55:09.912139', NULL, NULL, N'2024-12-29 20:54:21.150', N'warehouse staging merged', N'inbox/items.csv', 7, NULL, N'COMPLETED', '2024-12-29T20:54:45.551207', 7, NULL, NULL, NULL),
(2, N'stage_prices', 1, N'old-host:28028:worker-1', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'154d8d63-5a08-451d-9ceb-82b6ced5c8d2', '2024-12-29T20:52:07.849293', '2024-12-29T20:52:11.48567', '2024-12-29T20:52:46.194827', NULL, NULL, N'2024-12-29 20:52:12.210', N'warehouse staging prices', N'inbox/prices.csv', 3, NULL, N'COMPLETED', '2024-12-29T20:52:23.464793', 3, NULL, NULL, NULL),
(2, N'load_prices', 1, N'old-host:28028:worker-1', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'47490dcf-73ba-430d-83d8-76c1f091b703', '2024-12-29T20:52:41.829148', '2024-12-29T20:52:41.882265', '2024-12-29T20:53:11.882265', NULL, NULL, N'2024-12-29 20:52:18.400', N'warehouse staging prices
warehouse table dw.prices', NULL, NULL, NULL, N'REFUSED', '2024-12-29T20:52:43.779786', NULL, NULL, NULL, N'3 of 3 rows were rejected, which is more than max_rejected (5%), so dw.prices was not touched.
3 INVALID_DATE in since (not a date or time in ISO form, or in the column''s ''format'')
See them with: lading rejects 2'),
(2, N'load_stock', 1, N'old-host:28028:worker-2', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'dfa75cb9-55a7-41e0-8933-39856b7bc8e0', '2024-12-29T20:52:39.367323', '2024-12-29T20:52:39.415164', '2024-12-29T20:53:13.909104', NULL, NULL, N'2024-12-29 20:52:39.460', N'warehouse staging stock
warehouse table dw.stock', NULL, NULL, NULL, N'REFUSED', '2024-12-29T20:52:50.086359', NULL, NULL, NULL, N'The check fits does not hold, so dw.stock was not touched: SUM(quantity) <= (SELECT capacity FROM erp.depot)'),
(2, N'stage_stock', 1, N'old-host:28028:worker-1', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'30e63c86-8cde-43c1-ac9e-0d4d2c8c344b', '2024-12-29T20:52:07.849293', '2024-12-29T20:52:11.133622', '2024-12-29T20:52:56.217119', NULL, NULL, N'2024-12-29 20:52:18.400', N'warehouse staging stock', N'inbox/stock.csv', 3, NULL, N'COMPLETED', '2024-12-29T20:52:31.553389', 3, NULL, NULL, NULL),
(2, N'validate_stock', 1, N'old-host:28028:worker-1', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'1bc0d0d5-ab47-4c2e-b440-836058de0593', '2024-12-29T20:52:31.625588', '2024-12-29T20:52:33.916724', '2024-12-29T20:53:06.286965', NULL, NULL, N'2024-12-29 20:52:18.400', N'warehouse staging stock', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:52:39.288444', 3, NULL, NULL, NULL),
(5, N'stage_accounts', 1, N'old-host:1879:worker-1', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'1e97a508-0038-4243-ad4e-9ba2de4b977a', '2024-12-29T21:00:25.75932', '2024-12-29T21:00:27.499387', '2024-12-29T21:01:39.431256', NULL, 2537, N'2024-12-29 21:00:27.787', N'warehouse staging accounts', N'warehouse: erp.accounts, from its beginning to 12', 6, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
(3, N'load_windowed', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'9e950ef3-8adb-48cd-b665-b734ed41bbc7', '2024-12-29T20:55:09.314031', '2024-12-29T20:55:09.501787', '2024-12-29T20:55:39.501787', NULL, NULL, N'2024-12-29 20:54:07.447', N'warehouse staging windowed
warehouse table dw.windowed', NULL, 7, 7, N'COMPLETED', '2024-12-29T20:55:12.921515', 7, NULL, NULL, NULL),
(3, N'load_offered', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'e988fa6f-5152-4ad3-a441-9a033705132f', '2024-12-29T20:54:50.465085', '2024-12-29T20:54:50.736452', '2024-12-29T20:55:20.736452', NULL, NULL, N'2024-12-29 20:54:18.467', N'warehouse staging offered
warehouse table staging.offered_valid', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:54:54.598347', 7, NULL, NULL, NULL),
(3, N'validate_replaced', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'957ae90c-2bcc-4e16-8777-3026b3683727', '2024-12-29T20:54:45.570848', '2024-12-29T20:54:45.8865', '2024-12-29T20:55:20.018449', NULL, NULL, N'2024-12-29 20:54:21.150', N'warehouse staging replaced', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:54:54.75957', 7, NULL, NULL, NULL),
(3, N'validate_merged', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'6a72fe22-9c5c-4208-8133-a609f1dc46f9', '2024-12-29T20:54:45.731618', '2024-12-29T20:54:46.295347', '2024-12-29T20:55:20.084289', NULL, NULL, N'2024-12-29 20:54:19.847', N'warehouse staging merged', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:54:55.762987', 7, NULL, NULL, NULL),
(3, N'load_replaced', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'7643f7d5-26ee-4e67-90bc-0a6d08f08d97', '2024-12-29T20:54:55.135758', '2024-12-29T20:54:55.478353', '2024-12-29T20:55:48.848906', NULL, NULL, N'2024-12-29 20:54:56.163', N'warehouse staging replaced
warehouse table dw.replaced', NULL, 7, 7, N'COMPLETED', '2024-12-29T20:55:23.574001', 7, NULL, NULL, NULL),
(3, N'load_keyed', 1, N'old-host:29288:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'277d6ccd-4b8d-437a-9bab-af61b04a4d4f', '2024-12-29T20:54:42.464051', '2024-12-29T20:54:42.81107', '2024-12-29T20:55:28.610977', NULL, NULL, N'2024-12-29 20:54:07.447', N'warehouse staging keyed
warehouse table dw.keyed', NULL, 7, 7, N'COMPLETED', '2024-12-29T20:55:01.885966', 7, NULL, NULL, NULL),
(3, N'accept_offered', 1, N'old-host:29288:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'7b6e7205-c726-4ab8-87f2-1e098da6f120', '2024-12-29T20:55:04.433338', '2024-12-29T20:55:04.615263', '2024-12-29T20:55:34.615263', NULL, NULL, N'2024-12-29 20:54:19.847', N'warehouse staging offered', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:55:08.500838', 7, NULL, NULL, NULL),
(4, N'stage_replaced', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'0de29f95-3ecc-435b-ad5a-0a5f38e5e22f', '2024-12-29T20:58:07.95746', '2024-12-29T20:58:10.887599', '2024-12-29T20:59:05.50453', NULL, NULL, N'2024-12-29 20:58:20.723', N'warehouse staging replaced', N'inbox/items.csv', 12, NULL, N'COMPLETED', '2024-12-29T20:58:40.542932', 12, NULL, NULL, NULL),
(4, N'stage_windowed', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'560fd62d-b2e0-4e07-a56e-20d2ab4ad4fb', '2024-12-29T20:58:07.95746', '2024-12-29T20:58:11.484971', '2024-12-29T20:59:05.473979', NULL, NULL, N'2024-12-29 20:58:22.473', N'warehouse staging windowed', N'inbox/items.csv', 12, NULL, N'COMPLETED', '2024-12-29T20:58:43.168341', 12, NULL, NULL, NULL),
(4, N'validate_replaced', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'6d210837-6c63-4e7d-8f5b-60c6d068920e', '2024-12-29T20:58:40.83467', '2024-12-29T20:58:41.051508', '2024-12-29T20:59:15.794961', NULL, NULL, N'2024-12-29 20:58:20.723', N'warehouse staging replaced', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:58:53.127322', 10, NULL, NULL, NULL),
(4, N'stage_merged', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'f3cc5026-d864-4af7-960d-3b0a1bef8583', '2024-12-29T20:58:07.95746', '2024-12-29T20:58:12.040908', '2024-12-29T20:58:53.466785', NULL, NULL, N'2024-12-29 20:58:12.920', N'warehouse staging merged', N'inbox/items.csv', 12, NULL, N'COMPLETED', '2024-12-29T20:58:30.509439', 12, NULL, NULL, NULL),
(4, N'stage_appended', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'4698429d-8b25-406b-ba43-49b82545821c', '2024-12-29T20:58:07.95746', '2024-12-29T20:58:12.083591', '2024-12-29T20:58:55.410865', NULL, NULL, N'2024-12-29 20:58:11.807', N'warehouse staging appended', N'inbox/items.csv', 12, NULL, N'COMPLETED', '2024-12-29T20:58:30.506303', 12, NULL, NULL, NULL),
(4, N'stage_keyed', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'152cbf47-45be-4a80-83de-3df5afba869d', '2024-12-29T20:58:07.95746', '2024-12-29T20:58:11.812136', '2024-12-29T20:59:05.641792', NULL, NULL, N'2024-12-29 20:58:20.177', N'warehouse staging keyed', N'inbox/items.csv', 12, NULL, N'COMPLETED', '2024-12-29T20:58:41.831337', 12, NULL, NULL, NULL),
(4, N'stage_versioned', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'5a312669-28cc-4db6-b0c4-d078a83a5554', '2024-12-29T20:58:07.95746', '2024-12-29T20:58:11.317578', '2024-12-29T20:59:05.551493', NULL, NULL, N'2024-12-29 20:58:21.543', N'warehouse staging versioned', N'inbox/items.csv', 12, NULL, N'COMPLETED', '2024-12-29T20:58:42.0302', 12, NULL, NULL, NULL),
(4, N'stage_offered', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'b80e0414-326d-4bac-8cfe-e773f3834395', '2024-12-29T20:58:07.95746', '2024-12-29T20:58:11.633966', '2024-12-29T20:59:05.582779', NULL, NULL, N'2024-12-29 20:58:23.800', N'warehouse staging offered', N'inbox/items.csv', 12, NULL, N'COMPLETED', '2024-12-29T20:58:42.167102', 12, NULL, NULL, NULL),
(4, N'validate_merged', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'c6036298-28e2-40d3-9fe0-dec41798092d', '2024-12-29T20:58:37.549211', '2024-12-29T20:58:37.767962', '2024-12-29T20:59:13.690213', NULL, NULL, N'2024-12-29 20:58:12.920', N'warehouse staging merged', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:58:53.779887', 10, NULL, NULL, NULL),
(4, N'validate_appended', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'1a88b06e-30bc-4aaa-a381-d73501dd9903', '2024-12-29T20:58:37.549211', '2024-12-29T20:58:37.749362', '2024-12-29T20:59:15.772611', NULL, NULL, N'2024-12-29 20:58:11.807', N'warehouse staging appended', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:58:55.090455', 10, NULL, NULL, NULL),
(5, N'shard2_parts', 1, N'old-host:1879:worker-2', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'af651ee7-16e4-4ab7-8eb7-305ed12325f2', '2024-12-29T21:00:43.443585', '2024-12-29T21:00:43.53178', '2024-12-29T21:01:44.917262', NULL, 2686, N'2024-12-29 21:00:43.660', N'warehouse shard shard2_parts', N'inbox/parts_b.csv', 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
(5, N'stage_parts', 1, N'old-host:1879:worker-1', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'1aa45da5-d2e2-4f43-8f1e-59d019ca9505', '2024-12-29T21:00:25.75932', '2024-12-29T21:00:27.207894', '2024-12-29T21:01:09.306552', NULL, NULL, N'2024-12-29 21:00:32.513', N'warehouse staging parts', N'inbox/parts_a.csv, inbox/parts_b.csv, inbox/parts_c.csv', NULL, NULL, N'COMPLETED', '2024-12-29T21:00:42.772206', NULL, NULL, NULL, N''),
(4, N'validate_versioned', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'daac0234-fc36-4ef1-b033-aa94cd9080c4', '2024-12-29T20:58:42.391313', '2024-12-29T20:58:42.497027', '2024-12-29T20:59:34.074899', NULL, NULL, N'2024-12-29 20:58:42.917', N'warehouse staging versioned', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:59:11.583139', 10, NULL, NULL, NULL),
(4, N'validate_windowed', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'c7307c4f-6545-4726-b2b8-b570f4d1806c', '2024-12-29T20:58:43.326971', '2024-12-29T20:58:43.471438', '2024-12-29T20:59:34.040906', NULL, NULL, N'2024-12-29 20:58:44.800', N'warehouse staging windowed', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:59:13.846018', 10, NULL, NULL, NULL),
(4, N'load_keyed', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'c6e3d1ff-06e7-42cc-b5c3-4fa00ecc287a', '2024-12-29T20:59:14.715907', '2024-12-29T20:59:14.799299', '2024-12-29T20:59:54.531465', NULL, 1187, N'2024-12-29 20:58:43.800', N'warehouse staging keyed
warehouse table dw.keyed', NULL, 5, 12, NULL, NULL, NULL, NULL, NULL, NULL),
(4, N'take_offered', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'06f2fb8f-4f6f-4a9e-a1a6-a0153a1c16a1', '2024-12-29T20:59:15.232986', '2024-12-29T20:59:15.292562', '2024-12-29T20:59:54.531465', NULL, 1184, N'2024-12-29 20:58:42.917', N'warehouse step modes take_offered', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
(4, N'load_replaced', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'3c0b1a7f-894b-4fa3-b5e0-91a21cce9023', '2024-12-29T20:58:53.389303', '2024-12-29T20:58:53.669282', '2024-12-29T20:59:54.531465', NULL, 1081, N'2024-12-29 20:58:12.920', N'warehouse staging replaced
warehouse table dw.replaced', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
(4, N'validate_keyed', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'8af15d47-1047-4664-9aff-b1903799a654', '2024-12-29T20:58:41.940526', '2024-12-29T20:58:42.069028', '2024-12-29T20:59:44.15868', NULL, NULL, N'2024-12-29 20:58:43.800', N'warehouse staging keyed', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:59:14.639005', 10, NULL, NULL, NULL),
(4, N'load_offered', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'050f7e3d-0d54-4532-bdbb-bdad16a9ecb7', '2024-12-29T20:59:10.929303', '2024-12-29T20:59:12.342831', '2024-12-29T20:59:44.166642', NULL, NULL, N'2024-12-29 20:58:42.917', N'warehouse staging offered
warehouse table staging.offered_valid', NULL, NULL, NULL, N'COMPLETED', '2024-12-29T20:59:15.083043', 10, NULL, NULL, NULL),
(5, N'shard1_parts', 1, N'old-host:1879:worker-1', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'24f0742b-0f5e-4fe0-87a1-4fb36320e6b6', '2024-12-29T21:00:43.443585', '2024-12-29T21:00:43.508566', '2024-12-29T21:01:13.508566', NULL, NULL, N'2024-12-29 21:00:32.513', N'warehouse shard shard1_parts', N'inbox/parts_a.csv', 6, NULL, N'COMPLETED', '2024-12-29T21:00:45.325183', 6, NULL, NULL, NULL),
(5, N'stage_tickets', 1, N'old-host:1879:worker-2', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'a6da1a90-5f6d-4f7c-a756-c76a8c1fe53e', '2024-12-29T21:00:25.75932', '2024-12-29T21:00:27.772213', '2024-12-29T21:01:14.667949', NULL, NULL, N'2024-12-29 21:00:28.323', N'warehouse staging tickets', N'warehouse: erp.tickets, from its beginning to 18', NULL, NULL, N'COMPLETED', '2024-12-29T21:00:51.596408', NULL, NULL, NULL, N''),
(5, N'shard3_parts', 1, N'old-host:1879:worker-1', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'd3c18df2-3f57-49bd-b332-6e1d0d42243c', '2024-12-29T21:00:43.443585', '2024-12-29T21:00:43.68516', '2024-12-29T21:01:19.363031', NULL, NULL, N'2024-12-29 21:00:43.790', N'warehouse shard shard3_parts', N'inbox/parts_c.csv', 6, NULL, N'COMPLETED', '2024-12-29T21:00:53.869497', 6, NULL, NULL, NULL),
(4, N'load_merged', 1, N'old-host:32180:worker-2', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'5859e447-ad83-419d-b550-d773561a9159', '2024-12-29T20:58:53.972337', '2024-12-29T20:58:54.241605', '2024-12-29T20:59:54.531465', NULL, 1221, N'2024-12-29 20:58:53.803', N'warehouse staging merged
warehouse table dw.merged', NULL, 5, 12, NULL, NULL, NULL, NULL, NULL, NULL),
(4, N'load_versioned', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'08f90bb8-20ac-40bf-9827-77a1b1855975', '2024-12-29T20:59:11.649682', '2024-12-29T20:59:11.818135', '2024-12-29T20:59:54.620387', NULL, 1129, N'2024-12-29 20:58:20.723', N'warehouse staging versioned
warehouse table dw.versioned', NULL, 5, 12, NULL, NULL, NULL, NULL, NULL, NULL),
(4, N'load_appended', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'03219fe9-c970-42a3-8079-f92ac92686d2', '2024-12-29T20:58:55.257639', '2024-12-29T20:58:55.487117', '2024-12-29T20:59:54.620387', NULL, 1058, N'2024-12-29 20:58:11.807', N'warehouse staging appended
warehouse table dw.appended', NULL, 5, 12, NULL, NULL, NULL, NULL, NULL, NULL),
(4, N'load_windowed', 1, N'old-host:32180:worker-1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'a0806c36-803a-4bde-9636-8a69c84ba98c', '2024-12-29T20:59:14.054081', '2024-12-29T20:59:14.161089', '2024-12-29T20:59:54.620387', NULL, 1134, N'2024-12-29 20:58:22.473', N'warehouse staging windowed
warehouse table dw.windowed', NULL, 5, 12, NULL, NULL, NULL, NULL, NULL, NULL),
(5, N'shard1_tickets', 1, N'old-host:1879:worker-2', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'da582fe1-087a-4ea3-aa9a-e827405f4495', '2024-12-29T21:00:51.731758', '2024-12-29T21:00:51.813456', '2024-12-29T21:01:34.826899', NULL, NULL, N'2024-12-29 21:00:28.323', N'warehouse shard shard1_tickets', N'warehouse: erp.tickets, from its beginning to 18', 6, NULL, N'COMPLETED', '2024-12-29T21:01:05.027214', 6, NULL, NULL, NULL),
(5, N'shard2_tickets', 1, N'old-host:1879:worker-1', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'90663ba7-72c4-4fb0-bbdb-c844fb171a1c', '2024-12-29T21:00:51.731758', '2024-12-29T21:00:51.907294', '2024-12-29T21:01:39.446983', NULL, 2591, N'2024-12-29 21:00:32.513', N'warehouse shard shard2_tickets', N'warehouse: erp.tickets, from its beginning to 18', 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
(5, N'shard3_tickets', 1, N'old-host:1879:worker-2', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'09d30ad8-2b83-454a-a694-130846e05ba5', '2024-12-29T21:00:51.731758', '2024-12-29T21:00:52.008102', '2024-12-29T21:01:44.945296', NULL, 2674, N'2024-12-29 21:00:43.357', N'warehouse shard shard3_tickets', N'warehouse: erp.tickets, from its beginning to 18', 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
GO

SET IDENTITY_INSERT etl.lading_audit ON;
INSERT INTO etl.lading_audit (audit_id, done_at, actor, action_name, subject, detail) VALUES
(1, '2024-12-29T20:47:59.772271', N'operator', N'apply', N'after_file', N'c907d8f47689af1a9b636b5b9471be7f8856043a93af04ea10fb8bc39df35e2d from ${project}
--- pipelines/after_file.yaml
+++ pipelines/after_file.yaml
@@ -0,0 +1,5 @@
+pipeline: after_file
+trigger: {files: inbox/go.txt}
+
+steps:
+  note: {sql: "INSERT INTO dw.started VALUES (''after_file'', :batch_id)"}
inferred: note reads [] and writes [dw.started]'),
(2, '2024-12-29T20:47:59.791363', N'operator', N'apply', N'after_orders', N'35813dd7f907c777c92ae0a2f6d7a12c0b736f2ba7f2b6567bab000501e96bb7 from ${project}
--- pipelines/after_orders.yaml
+++ pipelines/after_orders.yaml
@@ -0,0 +1,5 @@
+pipeline: after_orders
+trigger: {table: dw.orders}
+
+steps:
+  note: {sql: "INSERT INTO dw.started VALUES (''after_orders'', :batch_id)"}
inferred: note reads [] and writes [dw.started]'),
(3, '2024-12-29T20:47:59.830285', N'operator', N'apply', N'catalog', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4 from ${project}
--- pipelines/catalog.yaml
+++ pipelines/catalog.yaml
@@ -0,0 +1,15 @@
+pipeline: catalog
+
+loads:
+  prices:
+    from: {files: inbox/prices*.csv}
+    columns:
+      article: int not null
+      since: {type: date, format: yyyy-MM-dd}
+      price: decimal(9,2)
+    into: {table: dw.prices, mode: merge, key: [article]}
+  stock:
+    from: {files: inbox/stock*.csv}
+    columns: {article: int not null, quantity: int}
+    checks: {fits: SUM(quantity) <= (SELECT capacity FROM erp.depot)}
+    into: {table: dw.stock, mode: append}'),
(4, '2024-12-29T20:47:59.876526', N'operator', N'apply', N'extracts', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c from ${project}
--- pipelines/extracts.yaml
+++ pipelines/extracts.yaml
@@ -0,0 +1,16 @@
+pipeline: extracts
+defaults: {batch_rows: 3}
+
+loads:
+  parts:
+    from: {files: inbox/parts_*.csv}
+    shards: 3
+    columns: {id: int not null, label: varchar(5)}
+    into: {table: dw.parts, mode: append, key: [id]}
+  accounts:
+    from: {table: erp.accounts, watermark: version}
+    into: {table: dw.accounts, mode: merge, key: [region, id]}
+  tickets:
+    from: {table: erp.tickets, watermark: version}
+    shards: 3
+    into: {table: dw.tickets, mode: append, key: [id]}
inferred: stage_accounts reads [erp.accounts] and writes []
inferred: stage_tickets reads [erp.tickets] and writes []'),
(5, '2024-12-29T20:47:59.960276', N'operator', N'apply', N'modes', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee from ${project}
--- pipelines/modes.yaml
+++ pipelines/modes.yaml
@@ -0,0 +1,35 @@
+pipeline: modes
+window: {from: 2024-03-01, to: 2024-04-01}
+defaults: {batch_rows: 5, max_rejected: 2}
+
+loads:
+  appended:
+    from: {files: inbox/items.csv}
+    columns: {id: int not null, sold_on: date, label: varchar(5)}
+    into: {table: dw.appended, mode: append}
+  keyed:
+    from: {files: inbox/items.csv}
+    columns: {id: int not null, sold_on: date, label: varchar(5)}
+    into: {table: dw.keyed, mode: append, key: [id]}
+  merged:
+    from: {files: inbox/items.csv}
+    columns: {id: int not null, sold_on: date, label: varchar(5)}
+    into: {table: dw.merged, mode: merge, key: [id], deletes: remove}
+  versioned:
+    from: {files: inbox/items.csv}
+    columns: {id: int not null, sold_on: date, label: varchar(5)}
+    into: {table: dw.versioned, mode: history, key: [id], surrogate: version_key}
+  windowed:
+    from: {files: inbox/items.csv}
+    columns: {id: int not null, sold_on: date, label: varchar(5)}
+    into: {table: dw.windowed, mode: window, column: sold_on, key: [id]}
+  replaced:
+    from: {files: inbox/items.csv}
+    columns: {id: int not null, sold_on: date, label: varchar(5)}
+    into: {table: dw.replaced, mode: replace}
+  offered:
+    from: {files: inbox/items.csv}
+    columns: {id: int not null, sold_on: date, label: varchar(5)}
+
+steps:
+  take_offered: {sql: "INSERT INTO dw.offered SELECT id, sold_on, label FROM staging.offered_valid"}
inferred: take_offered reads [staging.offered_valid] and writes [dw.offered]'),
(6, '2024-12-29T20:48:00.038516', N'operator', N'apply', N'sales', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509 from ${project}
--- pipelines/sales.yaml
+++ pipelines/sales.yaml
@@ -0,0 +1,40 @@
+pipeline: sales
+defaults: {max_rejected: 50%}
+
+loads:
+  customers:
+    from: {files: inbox/customers*.csv}
+    columns: {code: varchar(10) not null, name: varchar(30)}
+    into: {table: dw.customers, mode: merge, key: [code], surrogate: customer_key}
+  orders:
+    from: {files: inbox/orders*.csv}
+    columns:
+      order_id: int not null
+      code: {type: varchar(10) not null, store: false}
+      ordered_on: {type: date, format: dd.MM.yyyy}
+      amount: decimal(9,2) not null
+    rules: {plausible: amount > 0}
+    lookups:
+      customer_key: {table: dw.customers, match: [code]}
+    rejects: retry
+    into: {table: dw.orders, mode: append, key: [order_id]}
+  readings:
+    from: {table: erp.readings, watermark: stamp}
+    into: {table: dw.readings, mode: append}
+  recent:
+    from: {table: erp.readings, watermark: stamp, overlap: 10m}
+    into: {table: dw.recent, mode: merge, key: [id]}
+  news:
+    from: {table: erp.readings, watermark: stamp}
+
+steps:
+  take_news: {sql: INSERT INTO dw.news SELECT id FROM staging.news_valid}
+  totals:
+    sql: |
+      DELETE FROM dw.totals;
+      INSERT INTO dw.totals (code, total)
+      SELECT c.code, SUM(o.amount) FROM dw.orders o JOIN dw.customers c ON c.customer_key = o.customer_key GROUP BY c.code
+    lineage:
+      from: dw.orders
+      to: dw.totals
+      keys: SELECT o.order_id AS source_key, c.code AS target_key FROM dw.orders o JOIN dw.customers c ON c.customer_key = o.customer_key
inferred: stage_news reads [erp.readings] and writes []
inferred: stage_readings reads [erp.readings] and writes []
inferred: stage_recent reads [erp.readings] and writes []
inferred: take_news reads [staging.news_valid] and writes [dw.news]
inferred: totals reads [dw.customers, dw.orders] and writes [dw.totals]'),
(7, '2024-12-29T20:48:12.346514', N'operator', N'pause', N'after_file', N'for the upgrade');
SET IDENTITY_INSERT etl.lading_audit OFF;
GO

INSERT INTO etl.lading_control_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES
(1, N'1', N'control', N'SQL', N'V1__control.sql', 388923984, N'operator', '2024-12-29T20:47:50.387', 5657, 1);
GO

INSERT INTO etl.lading_definition_lock (locked_at) VALUES
('2024-12-29T20:47:59.162388');
GO

INSERT INTO etl.lading_epoch (epoch) VALUES
(2480539495938526853);
GO

INSERT INTO etl.lading_fault (load_id, staged_row, file_number, source_line, source_key, column_name, raw_value, error_type, detail, logged_at) VALUES
(1, 5, 1, 6, N'105', N'ordered_on', N'31.02.2024', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:50:31.949478'),
(1, 7, 1, 8, N'107', N'amount', N'-7.00', N'RULE_FAILED', N'plausible: amount > 0', '2024-12-29T20:50:33.795509'),
(1, 3, 1, 4, N'103', N'code', N'D', N'UNKNOWN_KEY', N'not in dw.customers', '2024-12-29T20:50:57.751607'),
(1, 8, 1, 9, N'108', N'code', N'E', N'UNKNOWN_KEY', N'not in dw.customers', '2024-12-29T20:50:57.751607'),
(6, 1, 1, 2, N'1', N'since', N'13.01.2024', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:52:38.660955'),
(6, 2, 1, 3, N'2', N'since', N'14.01.2024', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:52:38.660955'),
(6, 3, 1, 4, N'3', N'since', N'15.01.2024', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:52:38.660955'),
(16, 4, 1, 5, N'5', N'sold_on', N'someday', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:58:46.950809'),
(16, 7, 1, 8, N'8', N'label', N'too long', N'TOO_LONG', N'longer than the column', '2024-12-29T20:58:46.950809'),
(15, 4, 1, 5, NULL, N'sold_on', N'someday', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:58:48.176132'),
(15, 7, 1, 8, NULL, N'label', N'too long', N'TOO_LONG', N'longer than the column', '2024-12-29T20:58:48.176132'),
(17, 4, 1, 5, NULL, N'sold_on', N'someday', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:58:48.891293'),
(17, 7, 1, 8, NULL, N'label', N'too long', N'TOO_LONG', N'longer than the column', '2024-12-29T20:58:48.891293'),
(19, 4, 1, 5, NULL, N'sold_on', N'someday', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:59:06.590953'),
(19, 7, 1, 8, NULL, N'label', N'too long', N'TOO_LONG', N'longer than the column', '2024-12-29T20:59:06.590953'),
(20, 4, 1, 5, N'5', N'sold_on', N'someday', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:59:07.607838'),
(20, 7, 1, 8, N'8', N'label', N'too long', N'TOO_LONG', N'longer than the column', '2024-12-29T20:59:07.607838'),
(18, 4, 1, 5, N'5', N'sold_on', N'someday', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:59:10.73986'),
(18, 7, 1, 8, N'8', N'label', N'too long', N'TOO_LONG', N'longer than the column', '2024-12-29T20:59:10.73986'),
(21, 4, 1, 5, N'5', N'sold_on', N'someday', N'INVALID_DATE', N'not a date or time in ISO form, or in the column''s ''format''', '2024-12-29T20:59:10.778775'),
(21, 7, 1, 8, N'8', N'label', N'too long', N'TOO_LONG', N'longer than the column', '2024-12-29T20:59:10.778775');
GO

INSERT INTO etl.lading_fence (resource_name, token) VALUES
(N'table dw.merged', 2),
(N'staging parts', 1),
(N'staging replaced', 6),
(N'staging prices', 3),
(N'table dw.prices', 1),
(N'table dw.replaced', 2),
(N'shard shard1_parts', 1),
(N'staging stock', 3),
(N'table dw.stock', 1),
(N'staging tickets', 1),
(N'staging customers', 3),
(N'table dw.customers', 1),
(N'shard shard2_parts', 1),
(N'staging accounts', 1),
(N'staging appended', 6),
(N'table dw.appended', 2),
(N'shard shard3_parts', 1),
(N'shard shard2_tickets', 1),
(N'shard shard1_tickets', 1),
(N'shard shard3_tickets', 1),
(N'table staging.news_valid', 1),
(N'step sales take_news', 1),
(N'staging news', 4),
(N'staging readings', 3),
(N'table dw.readings', 1),
(N'staging orders', 3),
(N'table dw.orders', 1),
(N'staging offered', 7),
(N'step sales totals', 1),
(N'staging recent', 3),
(N'table dw.recent', 1),
(N'table staging.offered_valid', 2),
(N'step modes take_offered', 2),
(N'staging keyed', 6),
(N'table dw.keyed', 2),
(N'staging windowed', 6),
(N'table dw.windowed', 2),
(N'staging versioned', 6),
(N'table dw.versioned', 2),
(N'staging merged', 6);
GO

INSERT INTO etl.lading_file (load_id, file_number, file_name, size_bytes, sha256, control, from_load, from_file, pinned_at, accepted_at) VALUES
(2, 1, N'inbox/customers.csv', 40, N'e1fae093f09f057933150b51e951909c1add82c78e800a7a04f642646b5dc150', NULL, 0, 0, '2024-12-29T20:50:35.58767', '2024-12-29T20:50:49.550773'),
(3, 1, N'warehouse: erp.readings', 0, N'', NULL, 0, 0, '2024-12-29T20:50:39.983916', '2024-12-29T20:50:56.121376'),
(5, 1, N'warehouse: erp.readings', 0, N'', NULL, 0, 0, '2024-12-29T20:50:43.102647', '2024-12-29T20:50:59.799406'),
(1, 1, N'inbox/orders.csv', 263, N'e43ee81eb36f23e8adfebe336a7685838009fc668473800ebc876116990405e7', NULL, 0, 0, '2024-12-29T20:50:24.28779', '2024-12-29T20:51:03.197077'),
(4, 1, N'warehouse: erp.readings', 0, N'', NULL, 0, 0, '2024-12-29T20:50:40.005934', '2024-12-29T20:51:07.902756'),
(6, 1, N'inbox/prices.csv', 74, N'daa0c684bdca8bc7dfe8717544f34633b9de47a449877f7a1d3c41f9f5820a79', NULL, 0, 0, '2024-12-29T20:52:22.261598', NULL),
(7, 1, N'inbox/stock.csv', 32, N'f3cfb26ab51be51b8890a1cb8ab9ec185db990b37deb459c3cfac1f9b5caf79a', NULL, 0, 0, '2024-12-29T20:52:30.465366', NULL),
(8, 1, N'inbox/items.csv', 140, N'b7834edebc222e33801afcce22f3aac4e4268c24d474e95a590abe6fc27148c6', NULL, 0, 0, '2024-12-29T20:54:27.977485', '2024-12-29T20:54:54.115946'),
(9, 1, N'inbox/items.csv', 140, N'b7834edebc222e33801afcce22f3aac4e4268c24d474e95a590abe6fc27148c6', NULL, 0, 0, '2024-12-29T20:54:28.005129', '2024-12-29T20:55:01.762603'),
(10, 1, N'inbox/items.csv', 140, N'b7834edebc222e33801afcce22f3aac4e4268c24d474e95a590abe6fc27148c6', NULL, 0, 0, '2024-12-29T20:54:38.379075', '2024-12-29T20:55:08.37674'),
(11, 1, N'inbox/items.csv', 140, N'b7834edebc222e33801afcce22f3aac4e4268c24d474e95a590abe6fc27148c6', NULL, 0, 0, '2024-12-29T20:54:38.447788', '2024-12-29T20:55:12.801322'),
(12, 1, N'inbox/items.csv', 140, N'b7834edebc222e33801afcce22f3aac4e4268c24d474e95a590abe6fc27148c6', NULL, 0, 0, '2024-12-29T20:54:40.601299', '2024-12-29T20:55:20.011253'),
(13, 1, N'inbox/items.csv', 140, N'b7834edebc222e33801afcce22f3aac4e4268c24d474e95a590abe6fc27148c6', NULL, 0, 0, '2024-12-29T20:54:42.519629', '2024-12-29T20:55:23.498912'),
(14, 1, N'inbox/items.csv', 140, N'b7834edebc222e33801afcce22f3aac4e4268c24d474e95a590abe6fc27148c6', NULL, 0, 0, '2024-12-29T20:54:43.237121', '2024-12-29T20:55:26.998402'),
(15, 1, N'inbox/items.csv', 229, N'db318d2657f283d84adf92f6cd1f58433409414ff708e82fa8cb6176b21044ab', NULL, 0, 0, '2024-12-29T20:58:24.180322', NULL),
(16, 1, N'inbox/items.csv', 229, N'db318d2657f283d84adf92f6cd1f58433409414ff708e82fa8cb6176b21044ab', NULL, 0, 0, '2024-12-29T20:58:24.847581', NULL),
(17, 1, N'inbox/items.csv', 229, N'db318d2657f283d84adf92f6cd1f58433409414ff708e82fa8cb6176b21044ab', NULL, 0, 0, '2024-12-29T20:58:37.816075', NULL),
(18, 1, N'inbox/items.csv', 229, N'db318d2657f283d84adf92f6cd1f58433409414ff708e82fa8cb6176b21044ab', NULL, 0, 0, '2024-12-29T20:58:38.40965', NULL),
(19, 1, N'inbox/items.csv', 229, N'db318d2657f283d84adf92f6cd1f58433409414ff708e82fa8cb6176b21044ab', NULL, 0, 0, '2024-12-29T20:58:38.683817', NULL),
(20, 1, N'inbox/items.csv', 229, N'db318d2657f283d84adf92f6cd1f58433409414ff708e82fa8cb6176b21044ab', NULL, 0, 0, '2024-12-29T20:58:38.782915', NULL),
(21, 1, N'inbox/items.csv', 229, N'db318d2657f283d84adf92f6cd1f58433409414ff708e82fa8cb6176b21044ab', NULL, 0, 0, '2024-12-29T20:58:39.765428', NULL),
(22, 1, N'inbox/parts_a.csv', 33, N'c2e49968db1e5264ecf111897aaa1f62ffebcd0bcced64f95dfce552acc951e5', NULL, 0, 0, '2024-12-29T21:00:42.166636', NULL),
(22, 2, N'inbox/parts_b.csv', 36, N'16c90d29f1560651f51e410d286cdd36a8a1b3dc71e65c5ad20a85f5135f4aba', NULL, 0, 0, '2024-12-29T21:00:42.166636', NULL),
(22, 3, N'inbox/parts_c.csv', 39, N'8cc1d621ceb2b348a844fbc22b26b725362d21e435aaccb52f55dabfc244cb8c', NULL, 0, 0, '2024-12-29T21:00:42.166636', NULL),
(23, 1, N'warehouse: erp.tickets', 0, N'', NULL, 0, 0, '2024-12-29T21:00:43.334485', NULL),
(24, 1, N'warehouse: erp.accounts', 0, N'', NULL, 0, 0, '2024-12-29T21:00:43.523877', NULL);
GO

INSERT INTO etl.lading_ledger_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES
(1, N'0', N'<< Flyway Baseline >>', N'BASELINE', N'<< Flyway Baseline >>', NULL, N'operator', '2024-12-29T20:50:15.217', 0, 1),
(2, N'1', N'ledger', N'SQL', N'V1__ledger.sql', 540713128, N'operator', '2024-12-29T20:50:17.46', 1904, 1);
GO

INSERT INTO etl.lading_ledger_owner (store_id) VALUES
(N'b1846972-8705-4165-b5a8-90ef422a196c');
GO

INSERT INTO etl.lading_link (set_id, source_key, target_key) VALUES
(1, N'101', N'A'),
(1, N'102', N'B'),
(1, N'104', N'A'),
(1, N'106', N'C'),
(1, N'109', N'A'),
(1, N'110', N'B');
GO

SET IDENTITY_INSERT etl.lading_link_set ON;
INSERT INTO etl.lading_link_set (set_id, run_uuid, step_name, batch_id, pipeline_name, version_hash, from_table, to_table, recorded_at) VALUES
(1, N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'totals', 1, N'sales', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'dw.orders', N'dw.totals', '2024-12-29T20:51:04.50427');
SET IDENTITY_INSERT etl.lading_link_set OFF;
GO

SET IDENTITY_INSERT etl.lading_load ON;
INSERT INTO etl.lading_load (load_id, run_uuid, load_name, batch_id, resumes, generation, from_kept, voided, table_name, table_key, definition, staging_hash, load_hash, project_folder, window_start, window_end, parameters, phase, extraction, resume_key, note, load_note, findings, cleared_through, loaded_through, rows_staged, rows_rejected, rows_superseded, rows_inserted, rows_updated, rows_unchanged, rows_deleted, delete_events, started_at, changed_at) VALUES
(22, N'f7c90976-afa3-4420-88ad-15ed82afb1bc', N'parts', 5, 0, 0, 0, 0, N'dw.parts', N'dw.parts', NULL, N'0bcccd08ab12370dc4fee2c5d63dabb9597ca212ad61863ce8a70608282fea31', N'2f27029a493bf86e73f4e2fbdcf9a3cc61aa1aec47e4c8d4e00aacf6dda49d82', N'${project}', NULL, NULL, N'{}', N'STAGING', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, N'', NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '2024-12-29T21:00:41.878554', '2024-12-29T21:00:41.878554'),
(23, N'f7c90976-afa3-4420-88ad-15ed82afb1bc', N'tickets', 5, 0, 0, 0, 0, N'dw.tickets', N'dw.tickets', NULL, N'46aeb67cd60bb93471516beccf1e320e910d9913e3bf19bdc07a1bcf0942c43b', N'4fb578a8f671dd243be2e8b4316fc80613d564d58ab2004c04f47a12220007e5', N'${project}', NULL, NULL, N'{}', N'STAGING', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"version","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":10,"scale":0,"store":true}],"complete":false,"bounds":{"from":null,"includesFrom":false,"to":"18","next":{"kind":"warehouse/erp.tickets, watermark version","reached":"18","fingerprint":"1:a7b7d6f05c00c02b"},"edgeBefore":""}}', NULL, N'', NULL, NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '2024-12-29T21:00:43.066941', '2024-12-29T21:00:43.066941'),
(11, N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'windowed', 3, 0, 0, 0, 0, N'dw.windowed', N'dw.windowed', NULL, N'59ff8ada3074d77ca8be2911669339fb9d34fd7314fe640e4fd97d6792e8b70c', N'd8677c798118b95c155d3e3186df4b99a0b73297b8408acbac4c118da3d9070c', N'${project}', '2024-02-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":true,"bounds":null}', NULL, NULL, NULL, NULL, 0, 7, 7, 0, 0, 7, 0, 0, 0, 0, '2024-12-29T20:54:38.353364', '2024-12-29T20:55:12.801197'),
(19, N'6fe2d8ef-de3d-4ccb-94e8-4fefab45d657', N'offered', 4, 0, 0, 0, 0, N'staging.offered_valid', N'staging.offered_valid', NULL, N'9d818f6a5502c73aac2f2b59bc1afbefb2f8692334c2c6fa0e736776c28c6459', N'16d144f0cab51d5672990dbc93e3075f8a50bb66cb91240665a49253d879631d', N'${project}', '2024-03-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'CHECKED', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, N'{"faultless":false,"distinctColumn":null,"span":null,"ranges":null,"lastSighting":1}', 0, 0, 12, 2, 0, 0, 0, 0, 0, 0, '2024-12-29T20:58:38.516294', '2024-12-29T20:59:13.733303'),
(2, N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'customers', 1, 0, 0, 0, 0, N'dw.customers', N'dw.customers', NULL, N'be9e91615af5b344d451a29f4aa274a71d1fcf02c0cee652dc35d31bf57f550f', N'33f1171d9dd09e047be28c7d7c8578715679a826175555892c3963b45a210d17', N'${project}', NULL, NULL, N'{}', N'DONE', N'{"columns":[{"name":"code","kind":"TEXT","size":10,"scale":0,"store":true},{"name":"name","kind":"TEXT","size":30,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, NULL, 0, 3, 3, 0, 0, 3, 0, 0, 0, 0, '2024-12-29T20:50:35.550683', '2024-12-29T20:50:49.550496'),
(24, N'f7c90976-afa3-4420-88ad-15ed82afb1bc', N'accounts', 5, 0, 0, 0, 0, N'dw.accounts', N'dw.accounts', NULL, N'6ff05ed03d0adf454be12663fd82d20dc8abe660197844ccef41a41bb2dc35c9', N'5f4f29f061abf7daf5aa931c5c26ef02359899b25c111f0bdf62df8152d1ac6e', N'${project}', NULL, NULL, N'{}', N'STAGING', N'{"columns":[{"name":"region","kind":"TEXT","size":5,"scale":0,"store":true},{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"version","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":10,"scale":0,"store":true}],"complete":false,"bounds":{"from":null,"includesFrom":false,"to":"12","next":{"kind":"warehouse/erp.accounts, watermark version","reached":"12","fingerprint":"1:fcf9c6f8ca579be1"},"edgeBefore":""}}', N'["north","2"]', N'', NULL, NULL, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0, '2024-12-29T21:00:43.290896', '2024-12-29T21:00:53.424469'),
(3, N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'news', 1, 0, 0, 0, 0, N'staging.news_valid', N'staging.news_valid', NULL, N'c1fb1dc277791e121f1a92ecdbed5319a9c2c774fe1571b088f47d3b02aa3307', N'2a404c1f9d3950440c9f535d248ffb41126ec32221daf5fb0732539365bb530a', N'${project}', NULL, NULL, N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"stamp","kind":"TIMESTAMP","size":0,"scale":6,"store":true},{"name":"amount","kind":"DECIMAL","size":9,"scale":2,"store":true},{"name":"label","kind":"TEXT","size":10,"scale":0,"store":true}],"complete":false,"bounds":{"from":null,"includesFrom":false,"to":"2024-03-01T08:15:00.123456","next":{"kind":"warehouse/erp.readings, watermark stamp","reached":"2024-03-01T08:15:00.123456","fingerprint":"2:ba93fa3c77ba89bb 11cdfa3f92faf938 a8c5fffce4bf9083"},"edgeBefore":""}}', N'["2024-03-01T08:15:00.123456"]', NULL, NULL, NULL, 0, 0, 4, 0, 0, 4, 0, 0, 0, 0, '2024-12-29T20:50:39.914204', '2024-12-29T20:50:56.121181'),
(18, N'6fe2d8ef-de3d-4ccb-94e8-4fefab45d657', N'keyed', 4, 0, 0, 0, 0, N'dw.keyed', N'dw.keyed', N'{"pipelineFile":"pipelines/modes.yaml","files":{"pipelines/modes.yaml":"pipeline: modes\nwindow: {from: 2024-03-01, to: 2024-04-01}\ndefaults: {batch_rows: 5, max_rejected: 2}\n\nloads:\n  appended:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.appended, mode: append}\n  keyed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.keyed, mode: append, key: [id]}\n  merged:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.merged, mode: merge, key: [id], deletes: remove}\n  versioned:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.versioned, mode: history, key: [id], surrogate: version_key}\n  windowed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.windowed, mode: window, column: sold_on, key: [id]}\n  replaced:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.replaced, mode: replace}\n  offered:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n\nsteps:\n  take_offered: {sql: \"INSERT INTO dw.offered SELECT id, sold_on, label FROM staging.offered_valid\"}\n"},"environment":null,"footprints":{"take_offered":{"reads":["staging.offered_valid"],"writes":["dw.offered"],"columns":[{"table":"dw.offered","column":"id","fromTable":"staging.offered_valid","fromColumn":"id"},{"table":"dw.offered","column":"label","fromTable":"staging.offered_valid","fromColumn":"label"},{"table":"dw.offered","column":"sold_on","fromTable":"staging.offered_valid","fromColumn":"sold_on"}],"unknowns":[],"logs":[]}}}', N'3f825b510d9f0ac2d27ab6743e1f2c4e8a218428e7082a918b433e4747bdf7e5', N'dfddae54f12c259c927de0f448f2487273e147d43094ae64d65e52d6a737f3c6', N'${project}', '2024-03-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'OPEN', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, N'{"faultless":false,"distinctColumn":"id","span":null,"ranges":null,"lastSighting":1}', 0, 5, 12, 2, 0, 1, 0, 3, 0, 0, '2024-12-29T20:58:37.903592', '2024-12-29T20:59:24.670937'),
(12, N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'versioned', 3, 0, 0, 0, 0, N'dw.versioned', N'dw.versioned', NULL, N'3f825b510d9f0ac2d27ab6743e1f2c4e8a218428e7082a918b433e4747bdf7e5', N'b1ac846c008e564902a96160631083db28a8fce3bd8fe886c81fa0c5ff885282', N'${project}', '2024-02-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, NULL, 0, 7, 7, 0, 0, 7, 0, 0, 0, 0, '2024-12-29T20:54:40.477628', '2024-12-29T20:55:20.011113'),
(13, N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'replaced', 3, 0, 0, 0, 0, N'dw.replaced', N'dw.replaced', NULL, N'9d818f6a5502c73aac2f2b59bc1afbefb2f8692334c2c6fa0e736776c28c6459', N'8a883728a8ff8be79fb84c734d750407e498effddfd9fdb881ac1d0f61099735', N'${project}', '2024-02-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":true,"bounds":null}', NULL, NULL, NULL, NULL, 0, 7, 7, 0, 0, 7, 0, 0, 0, 0, '2024-12-29T20:54:42.30942', '2024-12-29T20:55:23.498812'),
(10, N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'offered', 3, 0, 0, 0, 0, N'staging.offered_valid', N'staging.offered_valid', NULL, N'9d818f6a5502c73aac2f2b59bc1afbefb2f8692334c2c6fa0e736776c28c6459', N'16d144f0cab51d5672990dbc93e3075f8a50bb66cb91240665a49253d879631d', N'${project}', '2024-02-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, NULL, 0, 0, 7, 0, 0, 7, 0, 0, 0, 0, '2024-12-29T20:54:38.299062', '2024-12-29T20:55:08.376353'),
(1, N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'orders', 1, 0, 0, 0, 0, N'dw.orders', N'dw.orders', NULL, N'e640eb6603455f571b655604d2edb1d3ded8d881b757e1a43487c5d79e97d552', N'13d1cee9b0a74d0803b6528c4dce1f7994ac06c1d6255394e91f54f446ba61f3', N'${project}', NULL, NULL, N'{}', N'DONE', N'{"columns":[{"name":"order_id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"code","kind":"TEXT","size":10,"scale":0,"store":false},{"name":"ordered_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"amount","kind":"DECIMAL","size":9,"scale":2,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, NULL, 0, 10, 10, 4, 0, 6, 0, 0, 0, 0, '2024-12-29T20:50:24.109078', '2024-12-29T20:51:03.196985'),
(5, N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'readings', 1, 0, 0, 0, 0, N'dw.readings', N'dw.readings', NULL, N'c1fb1dc277791e121f1a92ecdbed5319a9c2c774fe1571b088f47d3b02aa3307', N'a49179eea01dfa79f5ee41bfe710c3d77c4b5d938f5d5bb96e1b1fc9f9a3f7d0', N'${project}', NULL, NULL, N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"stamp","kind":"TIMESTAMP","size":0,"scale":6,"store":true},{"name":"amount","kind":"DECIMAL","size":9,"scale":2,"store":true},{"name":"label","kind":"TEXT","size":10,"scale":0,"store":true}],"complete":false,"bounds":{"from":null,"includesFrom":false,"to":"2024-03-01T08:15:00.123456","next":{"kind":"warehouse/erp.readings, watermark stamp","reached":"2024-03-01T08:15:00.123456","fingerprint":"2:ba93fa3c77ba89bb"},"edgeBefore":""}}', N'["2024-03-01T08:15:00.123456"]', NULL, NULL, NULL, 0, 4, 4, 0, 0, 4, 0, 0, 0, 0, '2024-12-29T20:50:43.065403', '2024-12-29T20:50:59.799209'),
(14, N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'merged', 3, 0, 0, 0, 0, N'dw.merged', N'dw.merged', NULL, N'3f825b510d9f0ac2d27ab6743e1f2c4e8a218428e7082a918b433e4747bdf7e5', N'1e90112012e5a4c415d604f3a4a713d7aa70e1d348f80c5f3a0602a4c7be8bd9', N'${project}', '2024-02-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":true,"bounds":null}', NULL, NULL, NULL, NULL, 0, 7, 7, 0, 0, 7, 0, 0, 0, 0, '2024-12-29T20:54:43.131338', '2024-12-29T20:55:26.998206'),
(15, N'6fe2d8ef-de3d-4ccb-94e8-4fefab45d657', N'appended', 4, 0, 0, 0, 0, N'dw.appended', N'dw.appended', N'{"pipelineFile":"pipelines/modes.yaml","files":{"pipelines/modes.yaml":"pipeline: modes\nwindow: {from: 2024-03-01, to: 2024-04-01}\ndefaults: {batch_rows: 5, max_rejected: 2}\n\nloads:\n  appended:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.appended, mode: append}\n  keyed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.keyed, mode: append, key: [id]}\n  merged:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.merged, mode: merge, key: [id], deletes: remove}\n  versioned:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.versioned, mode: history, key: [id], surrogate: version_key}\n  windowed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.windowed, mode: window, column: sold_on, key: [id]}\n  replaced:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.replaced, mode: replace}\n  offered:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n\nsteps:\n  take_offered: {sql: \"INSERT INTO dw.offered SELECT id, sold_on, label FROM staging.offered_valid\"}\n"},"environment":null,"footprints":{"take_offered":{"reads":["staging.offered_valid"],"writes":["dw.offered"],"columns":[{"table":"dw.offered","column":"id","fromTable":"staging.offered_valid","fromColumn":"id"},{"table":"dw.offered","column":"label","fromTable":"staging.offered_valid","fromColumn":"label"},{"table":"dw.offered","column":"sold_on","fromTable":"staging.offered_valid","fromColumn":"sold_on"}],"unknowns":[],"logs":[]}}}', N'9d818f6a5502c73aac2f2b59bc1afbefb2f8692334c2c6fa0e736776c28c6459', N'32683937d0f1a1b1f5c842f5a852daa31e8b82357b6a6f534c01d9cb6c412843', N'${project}', '2024-03-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'OPEN', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, N'{"faultless":false,"distinctColumn":null,"span":null,"ranges":null,"lastSighting":1}', 0, 5, 12, 2, 0, 4, 0, 0, 0, 0, '2024-12-29T20:58:24.092118', '2024-12-29T20:59:05.426056'),
(6, N'c1b15c72-039d-489a-b8e7-84d45de86151', N'prices', 2, 0, 0, 0, 0, N'dw.prices', N'dw.prices', NULL, N'59f3b26228646abbf1165e938486447286f99e9c28af8bfa8f956a8502f466d4', N'c6ba753de530b078190a126becd57829800f42b91e07e43813b992e47aa55f1b', N'${project}', NULL, NULL, N'{}', N'CHECKED', N'{"columns":[{"name":"article","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"since","kind":"DATE","size":0,"scale":0,"store":true},{"name":"price","kind":"DECIMAL","size":9,"scale":2,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, N'{"faultless":false,"distinctColumn":"article","span":null,"ranges":null,"lastSighting":1}', 0, 0, 3, 3, 0, 0, 0, 0, 0, 0, '2024-12-29T20:52:22.105365', '2024-12-29T20:52:43.162585'),
(4, N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'recent', 1, 0, 0, 0, 0, N'dw.recent', N'dw.recent', NULL, N'a744f55b29ddeb7c73be68db86b89b4f71db17ef37ac88b7d70b3945a0a4506c', N'acd52835987c82a588d3feded1303245e09ed14848d0a06a55f098522c29b3b8', N'${project}', NULL, NULL, N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"stamp","kind":"TIMESTAMP","size":0,"scale":6,"store":true},{"name":"amount","kind":"DECIMAL","size":9,"scale":2,"store":true},{"name":"label","kind":"TEXT","size":10,"scale":0,"store":true}],"complete":false,"bounds":{"from":null,"includesFrom":false,"to":"2024-03-01T08:15:00.123456","next":{"kind":"warehouse/erp.readings, watermark stamp","reached":"2024-03-01T08:15:00.123456","fingerprint":"3:e71974b6a1c305e"},"edgeBefore":""}}', N'["4"]', NULL, NULL, NULL, 0, 4, 4, 0, 0, 4, 0, 0, 0, 0, '2024-12-29T20:50:39.942248', '2024-12-29T20:51:07.902513'),
(7, N'c1b15c72-039d-489a-b8e7-84d45de86151', N'stock', 2, 0, 0, 0, 0, N'dw.stock', N'dw.stock', NULL, N'a1a578dcfaa50ad70bf29bb2aac9c55e3229d1b354eae16690bdf154b7d457fc', N'e6c13cb243fe8468d605304b66a47be442ef3b3960124a463d4a2e5b378fed4e', N'${project}', NULL, NULL, N'{}', N'CHECKED', N'{"columns":[{"name":"article","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"quantity","kind":"INTEGER","size":4,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, N'{"faultless":true,"distinctColumn":null,"span":null,"ranges":null,"lastSighting":1}', 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, '2024-12-29T20:52:30.40789', '2024-12-29T20:52:48.072933'),
(21, N'6fe2d8ef-de3d-4ccb-94e8-4fefab45d657', N'windowed', 4, 0, 0, 0, 0, N'dw.windowed', N'dw.windowed', N'{"pipelineFile":"pipelines/modes.yaml","files":{"pipelines/modes.yaml":"pipeline: modes\nwindow: {from: 2024-03-01, to: 2024-04-01}\ndefaults: {batch_rows: 5, max_rejected: 2}\n\nloads:\n  appended:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.appended, mode: append}\n  keyed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.keyed, mode: append, key: [id]}\n  merged:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.merged, mode: merge, key: [id], deletes: remove}\n  versioned:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.versioned, mode: history, key: [id], surrogate: version_key}\n  windowed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.windowed, mode: window, column: sold_on, key: [id]}\n  replaced:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.replaced, mode: replace}\n  offered:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n\nsteps:\n  take_offered: {sql: \"INSERT INTO dw.offered SELECT id, sold_on, label FROM staging.offered_valid\"}\n"},"environment":null,"footprints":{"take_offered":{"reads":["staging.offered_valid"],"writes":["dw.offered"],"columns":[{"table":"dw.offered","column":"id","fromTable":"staging.offered_valid","fromColumn":"id"},{"table":"dw.offered","column":"label","fromTable":"staging.offered_valid","fromColumn":"label"},{"table":"dw.offered","column":"sold_on","fromTable":"staging.offered_valid","fromColumn":"sold_on"}],"unknowns":[],"logs":[]}}}', N'59ff8ada3074d77ca8be2911669339fb9d34fd7314fe640e4fd97d6792e8b70c', N'd8677c798118b95c155d3e3186df4b99a0b73297b8408acbac4c118da3d9070c', N'${project}', '2024-03-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'OPEN', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":true,"bounds":null}', NULL, NULL, NULL, N'{"faultless":false,"distinctColumn":"id","span":{"column":"sold_on","least":"2024-03-02","greatest":"2024-03-13"},"ranges":null,"lastSighting":1}', 12, 5, 12, 2, 0, 4, 0, 0, 6, 0, '2024-12-29T20:58:39.6806', '2024-12-29T20:59:26.069003'),
(20, N'6fe2d8ef-de3d-4ccb-94e8-4fefab45d657', N'versioned', 4, 0, 0, 0, 0, N'dw.versioned', N'dw.versioned', N'{"pipelineFile":"pipelines/modes.yaml","files":{"pipelines/modes.yaml":"pipeline: modes\nwindow: {from: 2024-03-01, to: 2024-04-01}\ndefaults: {batch_rows: 5, max_rejected: 2}\n\nloads:\n  appended:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.appended, mode: append}\n  keyed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.keyed, mode: append, key: [id]}\n  merged:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.merged, mode: merge, key: [id], deletes: remove}\n  versioned:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.versioned, mode: history, key: [id], surrogate: version_key}\n  windowed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.windowed, mode: window, column: sold_on, key: [id]}\n  replaced:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.replaced, mode: replace}\n  offered:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n\nsteps:\n  take_offered: {sql: \"INSERT INTO dw.offered SELECT id, sold_on, label FROM staging.offered_valid\"}\n"},"environment":null,"footprints":{"take_offered":{"reads":["staging.offered_valid"],"writes":["dw.offered"],"columns":[{"table":"dw.offered","column":"id","fromTable":"staging.offered_valid","fromColumn":"id"},{"table":"dw.offered","column":"label","fromTable":"staging.offered_valid","fromColumn":"label"},{"table":"dw.offered","column":"sold_on","fromTable":"staging.offered_valid","fromColumn":"sold_on"}],"unknowns":[],"logs":[]}}}', N'3f825b510d9f0ac2d27ab6743e1f2c4e8a218428e7082a918b433e4747bdf7e5', N'b1ac846c008e564902a96160631083db28a8fce3bd8fe886c81fa0c5ff885282', N'${project}', '2024-03-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'OPEN', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, N'{"faultless":false,"distinctColumn":"id","span":null,"ranges":null,"lastSighting":1}', 0, 5, 12, 2, 0, 1, 2, 1, 0, 0, '2024-12-29T20:58:38.69727', '2024-12-29T20:59:27.772976'),
(8, N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'appended', 3, 0, 0, 0, 0, N'dw.appended', N'dw.appended', NULL, N'9d818f6a5502c73aac2f2b59bc1afbefb2f8692334c2c6fa0e736776c28c6459', N'32683937d0f1a1b1f5c842f5a852daa31e8b82357b6a6f534c01d9cb6c412843', N'${project}', '2024-02-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, NULL, 0, 7, 7, 0, 0, 7, 0, 0, 0, 0, '2024-12-29T20:54:27.462986', '2024-12-29T20:54:54.115666'),
(17, N'6fe2d8ef-de3d-4ccb-94e8-4fefab45d657', N'replaced', 4, 0, 0, 0, 0, N'dw.replaced', N'dw.replaced', NULL, N'9d818f6a5502c73aac2f2b59bc1afbefb2f8692334c2c6fa0e736776c28c6459', N'8a883728a8ff8be79fb84c734d750407e498effddfd9fdb881ac1d0f61099735', N'${project}', '2024-03-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'CHECKED', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":true,"bounds":null}', NULL, NULL, NULL, N'{"faultless":false,"distinctColumn":null,"span":null,"ranges":null,"lastSighting":1}', 0, 0, 12, 2, 0, 0, 0, 0, 0, 0, '2024-12-29T20:58:37.717737', '2024-12-29T20:58:57.031786'),
(9, N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'keyed', 3, 0, 0, 0, 0, N'dw.keyed', N'dw.keyed', NULL, N'3f825b510d9f0ac2d27ab6743e1f2c4e8a218428e7082a918b433e4747bdf7e5', N'dfddae54f12c259c927de0f448f2487273e147d43094ae64d65e52d6a737f3c6', N'${project}', '2024-02-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'DONE', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":false,"bounds":null}', NULL, NULL, NULL, NULL, 0, 7, 7, 0, 0, 7, 0, 0, 0, 0, '2024-12-29T20:54:27.503865', '2024-12-29T20:55:01.76208'),
(16, N'6fe2d8ef-de3d-4ccb-94e8-4fefab45d657', N'merged', 4, 0, 0, 0, 0, N'dw.merged', N'dw.merged', N'{"pipelineFile":"pipelines/modes.yaml","files":{"pipelines/modes.yaml":"pipeline: modes\nwindow: {from: 2024-03-01, to: 2024-04-01}\ndefaults: {batch_rows: 5, max_rejected: 2}\n\nloads:\n  appended:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.appended, mode: append}\n  keyed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.keyed, mode: append, key: [id]}\n  merged:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.merged, mode: merge, key: [id], deletes: remove}\n  versioned:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.versioned, mode: history, key: [id], surrogate: version_key}\n  windowed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.windowed, mode: window, column: sold_on, key: [id]}\n  replaced:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.replaced, mode: replace}\n  offered:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n\nsteps:\n  take_offered: {sql: \"INSERT INTO dw.offered SELECT id, sold_on, label FROM staging.offered_valid\"}\n"},"environment":null,"footprints":{"take_offered":{"reads":["staging.offered_valid"],"writes":["dw.offered"],"columns":[{"table":"dw.offered","column":"id","fromTable":"staging.offered_valid","fromColumn":"id"},{"table":"dw.offered","column":"label","fromTable":"staging.offered_valid","fromColumn":"label"},{"table":"dw.offered","column":"sold_on","fromTable":"staging.offered_valid","fromColumn":"sold_on"}],"unknowns":[],"logs":[]}}}', N'3f825b510d9f0ac2d27ab6743e1f2c4e8a218428e7082a918b433e4747bdf7e5', N'1e90112012e5a4c415d604f3a4a713d7aa70e1d348f80c5f3a0602a4c7be8bd9', N'${project}', '2024-03-01T00:00:00', '2024-04-01T00:00:00', N'{}', N'OPEN', N'{"columns":[{"name":"id","kind":"INTEGER","size":4,"scale":0,"store":true},{"name":"sold_on","kind":"DATE","size":0,"scale":0,"store":true},{"name":"label","kind":"TEXT","size":5,"scale":0,"store":true}],"complete":true,"bounds":null}', NULL, NULL, NULL, N'{"faultless":false,"distinctColumn":"id","span":null,"ranges":null,"lastSighting":1}', 0, 5, 12, 2, 0, 1, 2, 1, 0, 0, '2024-12-29T20:58:24.762071', '2024-12-29T20:59:29.053284');
SET IDENTITY_INSERT etl.lading_load OFF;
GO

INSERT INTO etl.lading_node (node_id, node_name, holder, slots, lease_expires_at) VALUES
(N'872ccf6a-914c-43fc-8bfc-1e83f2d6b85e', N'old-host:1879:worker-1', N'55c64f08-591d-4146-9078-c8a7020ac674', 8, '2024-12-29T21:01:39.422672'),
(N'd61856d4-b30e-4393-ac51-c24f922ceed0', N'old-host:1879:coordinator', N'55c64f08-591d-4146-9078-c8a7020ac674', 0, '2024-12-29T21:01:41.611359'),
(N'0a3b436f-bbf8-4077-9f84-137e3c7b6b88', N'old-host:1879:worker-2', N'55c64f08-591d-4146-9078-c8a7020ac674', 8, '2024-12-29T21:01:44.895605');
GO

DBCC CHECKIDENT ('etl.lading_outbox', RESEED, 3) WITH NO_INFOMSGS;
GO

INSERT INTO etl.lading_pipeline (pipeline_name, version_hash, project_folder, applied_at, schedule_turn, scheduled_through, on_time_through, triggered_since, paused_at, paused_by, pause_reason) VALUES
(N'after_orders', N'35813dd7f907c777c92ae0a2f6d7a12c0b736f2ba7f2b6567bab000501e96bb7', N'${project}', '2024-12-29T20:47:59.787172', 0, '2024-12-29T20:47:59.787172', '2024-12-29T20:47:59.787172', '2024-12-29T20:47:59.787172', NULL, NULL, NULL),
(N'catalog', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'${project}', '2024-12-29T20:47:59.823509', 0, '2024-12-29T20:47:59.823509', '2024-12-29T20:47:59.823509', '2024-12-29T20:47:59.823509', NULL, NULL, NULL),
(N'extracts', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'${project}', '2024-12-29T20:47:59.862691', 0, '2024-12-29T20:47:59.862691', '2024-12-29T20:47:59.862691', '2024-12-29T20:47:59.862691', NULL, NULL, NULL),
(N'modes', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'${project}', '2024-12-29T20:47:59.957324', 0, '2024-12-29T20:47:59.957324', '2024-12-29T20:47:59.957324', '2024-12-29T20:47:59.957324', NULL, NULL, NULL),
(N'sales', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'${project}', '2024-12-29T20:48:00.032855', 0, '2024-12-29T20:48:00.032855', '2024-12-29T20:48:00.032855', '2024-12-29T20:48:00.032855', NULL, NULL, NULL),
(N'after_file', N'c907d8f47689af1a9b636b5b9471be7f8856043a93af04ea10fb8bc39df35e2d', N'${project}', '2024-12-29T20:47:59.751628', 0, '2024-12-29T20:47:59.751628', '2024-12-29T20:47:59.751628', '2024-12-29T20:47:59.751628', '2024-12-29T20:48:12.341536', N'operator', N'for the upgrade');
GO

INSERT INTO etl.lading_pipeline_load (load_name, pipeline_name) VALUES
(N'prices', N'catalog'),
(N'stock', N'catalog'),
(N'parts', N'extracts'),
(N'accounts', N'extracts'),
(N'tickets', N'extracts'),
(N'appended', N'modes'),
(N'keyed', N'modes'),
(N'merged', N'modes'),
(N'versioned', N'modes'),
(N'windowed', N'modes'),
(N'replaced', N'modes'),
(N'offered', N'modes'),
(N'customers', N'sales'),
(N'orders', N'sales'),
(N'readings', N'sales'),
(N'recent', N'sales'),
(N'news', N'sales');
GO

INSERT INTO etl.lading_position (load_name, table_key, source_kind, reached, fingerprint, batch_id, advanced_at) VALUES
(N'news', N'staging.news_valid', N'warehouse/erp.readings, watermark stamp', N'2024-03-01T08:15:00.123456', N'2:ba93fa3c77ba89bb 11cdfa3f92faf938 a8c5fffce4bf9083', 1, '2024-12-29T20:50:56.12153'),
(N'readings', N'dw.readings', N'warehouse/erp.readings, watermark stamp', N'2024-03-01T08:15:00.123456', N'2:ba93fa3c77ba89bb', 1, '2024-12-29T20:50:59.799582'),
(N'recent', N'dw.recent', N'warehouse/erp.readings, watermark stamp', N'2024-03-01T08:15:00.123456', N'3:e71974b6a1c305e', 1, '2024-12-29T20:51:07.906179');
GO

INSERT INTO etl.lading_reject (load_id, staged_row, file_number, source_line, raw_row, spellings, retry, masked) VALUES
(1, 5, 1, 6, N'"105","C","31.02.2024","50.00"', NULL, 0, 0),
(1, 7, 1, 8, N'"107","B","07.03.2024","-7.00"', NULL, 0, 0),
(1, 8, 1, 9, N'"108","E","08.03.2024","80.00"', NULL, 1, 0),
(1, 3, 1, 4, N'"103","D","03.03.2024","30.00"', NULL, 1, 0),
(6, 1, 1, 2, N'"1","13.01.2024","1.10"', NULL, 0, 0),
(6, 2, 1, 3, N'"2","14.01.2024","2.20"', NULL, 0, 0),
(6, 3, 1, 4, N'"3","15.01.2024","3.30"', NULL, 0, 0),
(17, 7, 1, 8, N'"8","2024-03-08","too long"', NULL, 0, 0),
(17, 4, 1, 5, N'"5","someday","new"', NULL, 0, 0),
(16, 7, 1, 8, N'"8","2024-03-08","too long"', NULL, 0, 0),
(16, 4, 1, 5, N'"5","someday","new"', NULL, 0, 0),
(15, 7, 1, 8, N'"8","2024-03-08","too long"', NULL, 0, 0),
(15, 4, 1, 5, N'"5","someday","new"', NULL, 0, 0),
(19, 7, 1, 8, N'"8","2024-03-08","too long"', NULL, 0, 0),
(19, 4, 1, 5, N'"5","someday","new"', NULL, 0, 0),
(20, 7, 1, 8, N'"8","2024-03-08","too long"', NULL, 0, 0),
(20, 4, 1, 5, N'"5","someday","new"', NULL, 0, 0),
(21, 7, 1, 8, N'"8","2024-03-08","too long"', NULL, 0, 0),
(21, 4, 1, 5, N'"5","someday","new"', NULL, 0, 0),
(18, 7, 1, 8, N'"8","2024-03-08","too long"', NULL, 0, 0),
(18, 4, 1, 5, N'"5","someday","new"', NULL, 0, 0);
GO

INSERT INTO etl.lading_row (load_id, file_number, source_line, outcome, source_key, target_key) VALUES
(2, 1, 2, N'INSERTED', N'A', NULL),
(2, 1, 3, N'INSERTED', N'B', NULL),
(2, 1, 4, N'INSERTED', N'C', NULL),
(1, 1, 2, N'INSERTED', N'101', NULL),
(1, 1, 3, N'INSERTED', N'102', NULL),
(1, 1, 5, N'INSERTED', N'104', NULL),
(1, 1, 7, N'INSERTED', N'106', NULL),
(1, 1, 10, N'INSERTED', N'109', NULL),
(1, 1, 11, N'INSERTED', N'110', NULL),
(1, 1, 4, N'UNKNOWN_KEY', N'103', NULL),
(1, 1, 6, N'INVALID_DATE', N'105', NULL),
(1, 1, 8, N'RULE_FAILED', N'107', NULL),
(1, 1, 9, N'UNKNOWN_KEY', N'108', NULL),
(4, 1, 1, N'INSERTED', N'1', NULL),
(4, 1, 2, N'INSERTED', N'2', NULL),
(4, 1, 3, N'INSERTED', N'3', NULL),
(4, 1, 4, N'INSERTED', N'4', NULL),
(9, 1, 2, N'INSERTED', N'1', NULL),
(9, 1, 3, N'INSERTED', N'2', NULL),
(9, 1, 4, N'INSERTED', N'3', NULL),
(9, 1, 5, N'INSERTED', N'4', NULL),
(9, 1, 6, N'INSERTED', N'9', NULL),
(9, 1, 7, N'INSERTED', N'10', NULL),
(9, 1, 8, N'INSERTED', N'20', NULL),
(11, 1, 2, N'INSERTED', N'1', NULL),
(11, 1, 3, N'INSERTED', N'2', NULL),
(11, 1, 4, N'INSERTED', N'3', NULL),
(11, 1, 5, N'INSERTED', N'4', NULL),
(11, 1, 6, N'INSERTED', N'9', NULL),
(11, 1, 7, N'INSERTED', N'10', NULL),
(11, 1, 8, N'INSERTED', N'20', NULL),
(12, 1, 2, N'INSERTED', N'1', NULL),
(12, 1, 3, N'INSERTED', N'2', NULL),
(12, 1, 4, N'INSERTED', N'3', NULL),
(12, 1, 5, N'INSERTED', N'4', NULL),
(12, 1, 6, N'INSERTED', N'9', NULL),
(12, 1, 7, N'INSERTED', N'10', NULL),
(12, 1, 8, N'INSERTED', N'20', NULL),
(14, 1, 2, N'INSERTED', N'1', NULL),
(14, 1, 3, N'INSERTED', N'2', NULL),
(14, 1, 4, N'INSERTED', N'3', NULL),
(14, 1, 5, N'INSERTED', N'4', NULL),
(14, 1, 6, N'INSERTED', N'9', NULL),
(14, 1, 7, N'INSERTED', N'10', NULL),
(14, 1, 8, N'INSERTED', N'20', NULL),
(18, 1, 2, N'UNCHANGED', N'2', NULL),
(18, 1, 3, N'UNCHANGED', N'3', NULL),
(18, 1, 4, N'UNCHANGED', N'4', NULL),
(18, 1, 6, N'INSERTED', N'6', NULL),
(18, 1, 5, N'INVALID_DATE', N'5', NULL),
(21, 1, 2, N'INSERTED', N'2', NULL),
(21, 1, 3, N'INSERTED', N'3', NULL),
(21, 1, 4, N'INSERTED', N'4', NULL),
(21, 1, 6, N'INSERTED', N'6', NULL),
(21, 1, 5, N'INVALID_DATE', N'5', NULL),
(20, 1, 2, N'UPDATED', N'2', NULL),
(20, 1, 3, N'UNCHANGED', N'3', NULL),
(20, 1, 4, N'UPDATED', N'4', NULL),
(20, 1, 6, N'INSERTED', N'6', NULL),
(20, 1, 5, N'INVALID_DATE', N'5', NULL),
(16, 1, 2, N'UPDATED', N'2', NULL),
(16, 1, 3, N'UNCHANGED', N'3', NULL),
(16, 1, 4, N'UPDATED', N'4', NULL),
(16, 1, 6, N'INSERTED', N'6', NULL),
(16, 1, 5, N'INVALID_DATE', N'5', NULL);
GO

SET IDENTITY_INSERT etl.lading_run ON;
INSERT INTO etl.lading_run (batch_id, run_uuid, pipeline_name, trigger_key, triggered_by, status, holder, version_hash, project_folder, window_start, window_end, parameters, only_steps, forced, resumes, generation, tidied, announced, lineage_due_at, lineage_begun, lineage_through, submitted_at, stale_at, started_at, completed_at, error_message) VALUES
(5, N'f7c90976-afa3-4420-88ad-15ed82afb1bc', N'extracts', N'c140b586-3d95-4e16-87b0-39bf31d35749', N'manual: operator', N'RUNNING', N'55c64f08-591d-4146-9078-c8a7020ac674', N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'${project}', NULL, NULL, N'{}', NULL, 0, 0, 0, 0, 0, NULL, 0, NULL, '2024-12-29T21:00:24.833616', '2024-12-30T03:00:24.833616', '2024-12-29T21:00:25.536429', NULL, NULL),
(1, N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'sales', N'96ab5f06-d673-48f0-83b2-b3b5f6ccdfea', N'manual: operator', N'COMPLETED', N'8f7b22d6-6948-4cb7-8b5b-176713b1ad3f', N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'${project}', NULL, NULL, N'{}', NULL, 0, 0, 0, 1, 1, NULL, 0, NULL, '2024-12-29T20:49:54.679602', '2024-12-30T02:49:54.679602', '2024-12-29T20:49:55.496948', '2024-12-29T20:51:08.556169', NULL),
(2, N'c1b15c72-039d-489a-b8e7-84d45de86151', N'catalog', N'239e87fa-27c2-48c0-b673-bb43ba14e23a', N'manual: operator', N'FAILED', N'8585de4b-bfcd-4a87-a2a9-ec5d0375eac7', N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'${project}', NULL, NULL, N'{}', NULL, 0, 0, 0, 1, 1, NULL, 0, NULL, '2024-12-29T20:52:04.328005', '2024-12-30T02:52:04.328005', '2024-12-29T20:52:06.615013', '2024-12-29T20:52:50.952999', N'load_prices: 3 of 3 rows were rejected, which is more than max_rejected (5%), so dw.prices was not touched.
3 INVALID_DATE in since (not a date or time in ISO form, or in the column''s ''format'')
See them with: lading rejects 2
load_stock: The check fits does not hold, so dw.stock was not touched: SUM(quantity) <= (SELECT capacity FROM erp.depot)'),
(3, N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'modes', N'dd1491cb-c751-4b32-91a9-e88032186707', N'manual: operator', N'COMPLETED', N'f8314160-74a7-4e87-bd62-e99275c49d25', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'${project}', '2024-02-01T00:00:00', '2024-04-01T00:00:00', N'{}', NULL, 0, 0, 0, 1, 1, NULL, 0, NULL, '2024-12-29T20:54:00.067268', '2024-12-30T02:54:00.067268', '2024-12-29T20:54:03.027821', '2024-12-29T20:55:27.612435', NULL),
(4, N'6fe2d8ef-de3d-4ccb-94e8-4fefab45d657', N'modes', N'77ff5ffe-01ca-40a6-aa86-400d3f74483c', N'manual: operator', N'RUNNING', N'eca919bc-2b27-4308-9647-914b690a27d1', N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'${project}', '2024-03-01T00:00:00', '2024-04-01T00:00:00', N'{}', NULL, 0, 0, 0, 0, 0, NULL, 0, NULL, '2024-12-29T20:58:03.808872', '2024-12-30T02:58:03.808872', '2024-12-29T20:58:07.28725', NULL, NULL);
SET IDENTITY_INSERT etl.lading_run OFF;
GO

INSERT INTO etl.lading_shard (load_id, shard, first_file, last_file, after_key, through_key, rows_staged, resume_key, done, faultless, note) VALUES
(22, 1, 1, 1, NULL, NULL, 6, NULL, 1, 1, NULL),
(22, 2, 2, 2, NULL, NULL, 3, NULL, 0, 0, NULL),
(22, 3, 3, 3, NULL, NULL, 6, NULL, 1, 1, NULL),
(23, 2, 1, 1, N'6', N'12', 3, N'["9"]', 0, 0, NULL),
(23, 3, 1, 1, N'12', NULL, 3, N'["15"]', 0, 0, NULL),
(23, 1, 1, 1, NULL, N'6', 6, N'["6"]', 1, 1, NULL);
GO

SET IDENTITY_INSERT etl.lading_signal ON;
INSERT INTO etl.lading_signal (signal_id, pipeline_name, cause, event_key, description, status, window_start, window_end, parameters, occurred_at, received_at, trigger_key) VALUES
(1, N'after_file', N'files inbox/go.txt', N'a651ce88cab9ed26993df98a0801b407a626bbd58d53549c5e20d1855d3be434', N'file: inbox/go.txt', N'WAITING', NULL, NULL, N'{}', '2024-12-29T20:48:48.520026', '2024-12-29T20:48:49.784709', NULL),
(2, N'after_orders', N'table dw.orders', N'a3ee4b3d0796d7f02c872a39e832942fda28ae68f4121c8bef64dc4ccbdd9650', N'table dw.orders: run 1 of sales', N'WAITING', NULL, NULL, N'{}', '2024-12-29T20:51:08.556169', '2024-12-29T20:51:09.363539', NULL);
SET IDENTITY_INSERT etl.lading_signal OFF;
GO

INSERT INTO etl.lading_staging (staging_name, layout_hash, load_id) VALUES
(N'staging.orders', N'212d0b459a999ba3745f079c9b3e6ca6856e81f1c78f7ef29706432c00042efc', 1),
(N'staging.customers', N'491ebd7f32782ef78f6c9a882d3349c9e93ab4759e58d124f512f76307744c91', 2),
(N'staging.recent', N'ada69dc5a809abe334b5593019404ebc3b664f9561f3c9965d4a64e7c246fcb6', 4),
(N'staging.news', N'2a6365d4a007f5a1c6e9042fbe7007722c6465f6b9ed24922846efe5b2d2c407', 3),
(N'staging.readings', N'c3b83599186b81bf0132a03c196688b9edafc06b0ac0f3e455e0dcf977f66a1f', 5),
(N'staging.prices', N'07d05b0099a16bcded7d7d7b9e6c26886369dc38c8e5b727aeb9e2405870c049', 6),
(N'staging.stock', N'484dfb68e2f34d9a1056e8cf926f44a9ba8a717790ac8019cf444e07103d280b', 7),
(N'staging.parts', N'94701fb93fd452540f8002c6f9f40b3b5cef1d2b66b7f7d633b5be0c16b8389c', 22),
(N'staging.accounts', N'28a2ff7c90af7cace2d904e69fafa65acb70f827404751bf96f601732c345bc1', 24),
(N'staging.tickets', N'48467efb152ed32fd61c9b799683150932081cb1eb27dd70554eb7cbdb299c26', 23),
(N'staging.appended', N'7b04dc20585fb1616c075d3a69049f373c403f41ef8a687c655aa4200e42ea22', 15),
(N'staging.merged', N'f47174aa86c7593bdf3307cab2831a06b0072b5242b9b76d2e39900b8924420a', 16),
(N'staging.replaced', N'52ef0dd94f2df35e2bc4c05c582e6180f0fee423f6215655c10b121eb96824d9', 17),
(N'staging.keyed', N'961f877e48316d8c5825f03682e296a815d9c511a53f2778aae66d92b989c5cb', 18),
(N'staging.offered', N'cd7cb9d005009cdfe3b2b2e9c258e9b89e3c6f98b25f21a30be1f42737aa0584', 19),
(N'staging.versioned', N'112992a4cdad8df6544e9ab66268af7a437761396ef7a9815cba7635ce24516b', 20),
(N'staging.windowed', N'62501a6201727a526ca278ad7fa1674116ef0a836b6f8e2696410c87c4262eb9', 21);
GO

INSERT INTO etl.lading_step (batch_id, step_name, status, depends_on, load_name, attempt, generation, failures, losses, withheld, not_before, changed_at, message) VALUES
(1, N'load_recent', N'COMPLETED', N'validate_recent', N'recent', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:51:08.555436', NULL),
(3, N'validate_windowed', N'COMPLETED', N'stage_windowed', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:55:09.301721', NULL),
(3, N'load_windowed', N'COMPLETED', N'validate_windowed', N'windowed', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:55:13.074981', NULL),
(3, N'load_versioned', N'COMPLETED', N'validate_versioned', N'versioned', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:55:20.180354', NULL),
(3, N'load_replaced', N'COMPLETED', N'validate_replaced', N'replaced', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:55:23.653313', NULL),
(3, N'load_merged', N'COMPLETED', N'validate_merged', N'merged', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:55:27.612156', NULL),
(5, N'validate_parts', N'PENDING', N'stage_parts, shard1_parts, shard2_parts, shard3_parts', NULL, 0, 0, 0, 0, 0, NULL, NULL, NULL),
(2, N'stage_prices', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:52:24.119186', NULL),
(5, N'load_parts', N'PENDING', N'validate_parts', N'parts', 0, 0, 0, 0, 0, NULL, NULL, NULL),
(2, N'stage_stock', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:52:31.625202', NULL),
(2, N'validate_stock', N'COMPLETED', N'stage_stock', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:52:39.366957', NULL),
(2, N'validate_prices', N'COMPLETED', N'stage_prices', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:52:41.828811', NULL),
(2, N'load_prices', N'FAILED', N'validate_prices', N'prices', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:52:43.919349', N'3 of 3 rows were rejected, which is more than max_rejected (5%), so dw.prices was not touched.
3 INVALID_DATE in since (not a date or time in ISO form, or in the column''s ''format'')
See them with: lading rejects 2'),
(2, N'load_stock', N'FAILED', N'validate_stock', N'stock', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:52:50.952574', N'The check fits does not hold, so dw.stock was not touched: SUM(quantity) <= (SELECT capacity FROM erp.depot)'),
(1, N'stage_orders', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:26.53748', NULL),
(1, N'stage_customers', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:36.19034', NULL),
(1, N'validate_orders', N'COMPLETED', N'stage_orders', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:36.468861', NULL),
(1, N'validate_customers', N'COMPLETED', N'stage_customers', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:42.064242', NULL),
(1, N'stage_recent', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:42.223273', NULL),
(1, N'validate_recent', N'COMPLETED', N'stage_recent', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:46.627362', NULL),
(4, N'stage_merged', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:37.528626', NULL),
(1, N'stage_news', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:49.161294', NULL),
(4, N'stage_appended', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:37.528626', NULL),
(1, N'load_customers', N'COMPLETED', N'validate_customers', N'customers', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:49.664421', NULL),
(1, N'stage_readings', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:51.516223', NULL),
(1, N'validate_news', N'COMPLETED', N'stage_news', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:52.751982', NULL),
(4, N'stage_keyed', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:41.940156', NULL),
(1, N'load_news', N'COMPLETED', N'validate_news', N'news', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:54.397983', NULL),
(4, N'stage_versioned', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:42.390871', NULL),
(1, N'take_news', N'COMPLETED', N'load_news', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:55.267689', NULL),
(1, N'accept_news', N'COMPLETED', N'take_news, load_news', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:56.233241', NULL),
(1, N'validate_readings', N'COMPLETED', N'stage_readings', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:57.075045', NULL),
(4, N'stage_windowed', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:43.326351', NULL),
(4, N'validate_merged', N'COMPLETED', N'stage_merged', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:53.971906', NULL),
(1, N'load_readings', N'COMPLETED', N'validate_readings', N'readings', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:50:59.894617', NULL),
(1, N'load_orders', N'COMPLETED', N'validate_orders, load_customers', N'orders', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:51:03.272761', NULL),
(4, N'load_merged', N'RUNNING', N'validate_merged', N'merged', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:54.262803', NULL),
(1, N'totals', N'COMPLETED', N'load_customers, load_orders', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:51:04.607204', NULL),
(4, N'validate_appended', N'COMPLETED', N'stage_appended', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:55.25735', NULL),
(4, N'load_appended', N'RUNNING', N'validate_appended', N'appended', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:55.488351', NULL),
(4, N'validate_versioned', N'COMPLETED', N'stage_versioned', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:11.649399', NULL),
(4, N'load_versioned', N'RUNNING', N'validate_versioned', N'versioned', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:11.819065', NULL),
(4, N'validate_keyed', N'COMPLETED', N'stage_keyed', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:14.715536', NULL),
(4, N'load_keyed', N'RUNNING', N'validate_keyed', N'keyed', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:14.800161', NULL),
(3, N'stage_appended', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:33.635041', NULL),
(3, N'stage_keyed', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:33.801501', NULL),
(3, N'stage_offered', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:40.386378', NULL),
(3, N'stage_windowed', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:41.307448', NULL),
(3, N'validate_keyed', N'COMPLETED', N'stage_keyed', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:42.463616', NULL),
(3, N'validate_appended', N'COMPLETED', N'stage_appended', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:42.653707', NULL),
(3, N'stage_versioned', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:43.385951', NULL),
(3, N'stage_replaced', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:45.570555', NULL),
(3, N'stage_merged', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:45.723474', NULL),
(3, N'validate_offered', N'COMPLETED', N'stage_offered', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:50.464367', NULL),
(3, N'validate_versioned', N'COMPLETED', N'stage_versioned', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:52.714804', NULL),
(3, N'load_appended', N'COMPLETED', N'validate_appended', N'appended', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:54.391954', NULL),
(3, N'load_offered', N'COMPLETED', N'validate_offered', N'offered', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:54.763811', NULL),
(3, N'validate_replaced', N'COMPLETED', N'stage_replaced', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:55.135401', NULL),
(3, N'validate_merged', N'COMPLETED', N'stage_merged', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:54:56.008568', NULL),
(3, N'load_keyed', N'COMPLETED', N'validate_keyed', N'keyed', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:55:02.136056', NULL),
(3, N'take_offered', N'COMPLETED', N'load_offered', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:55:04.433066', NULL),
(3, N'accept_offered', N'COMPLETED', N'take_offered, load_offered', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:55:08.62846', NULL),
(5, N'validate_accounts', N'PENDING', N'stage_accounts', NULL, 0, 0, 0, 0, 0, NULL, NULL, NULL),
(5, N'load_accounts', N'PENDING', N'validate_accounts', N'accounts', 0, 0, 0, 0, 0, NULL, NULL, NULL),
(5, N'validate_tickets', N'PENDING', N'stage_tickets, shard1_tickets, shard2_tickets, shard3_tickets', NULL, 0, 0, 0, 0, 0, NULL, NULL, NULL),
(5, N'load_tickets', N'PENDING', N'validate_tickets', N'tickets', 0, 0, 0, 0, 0, NULL, NULL, NULL),
(4, N'accept_offered', N'PENDING', N'take_offered, load_offered', NULL, 0, 0, 0, 0, 0, NULL, NULL, NULL),
(5, N'stage_accounts', N'RUNNING', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:00:27.500054', NULL),
(4, N'stage_replaced', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:40.833935', NULL),
(5, N'stage_parts', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:00:43.443229', N''),
(4, N'stage_offered', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:42.390871', NULL),
(5, N'shard2_parts', N'RUNNING', N'stage_parts', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:00:43.532473', NULL),
(4, N'validate_replaced', N'COMPLETED', N'stage_replaced', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:53.388888', NULL),
(5, N'shard1_parts', N'COMPLETED', N'stage_parts', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:00:45.412894', NULL),
(4, N'load_replaced', N'RUNNING', N'validate_replaced', N'replaced', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:58:53.690855', NULL),
(4, N'validate_offered', N'COMPLETED', N'stage_offered', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:10.928765', NULL),
(5, N'stage_tickets', N'COMPLETED', N'', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:00:51.731443', N''),
(4, N'validate_windowed', N'COMPLETED', N'stage_windowed', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:14.045519', NULL),
(4, N'load_windowed', N'RUNNING', N'validate_windowed', N'windowed', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:14.186228', NULL),
(4, N'load_offered', N'COMPLETED', N'validate_offered', N'offered', 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:15.232624', NULL),
(4, N'take_offered', N'RUNNING', N'load_offered', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T20:59:15.29329', NULL),
(5, N'shard2_tickets', N'RUNNING', N'stage_tickets', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:00:51.90811', NULL),
(5, N'shard3_tickets', N'RUNNING', N'stage_tickets', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:00:52.008752', NULL),
(5, N'shard3_parts', N'COMPLETED', N'stage_parts', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:00:53.94388', NULL),
(5, N'shard1_tickets', N'COMPLETED', N'stage_tickets', NULL, 1, 0, 0, 0, 0, NULL, '2024-12-29T21:01:05.124018', NULL);
GO

INSERT INTO etl.lading_step_mark (run_uuid, step_name, resumes, generation, done, execution, rows_affected) VALUES
(N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'take_news', 0, 0, 1, NULL, 4),
(N'e625c6d4-8b69-40d7-953e-27d81d87787c', N'totals', 0, 0, 1, NULL, 3),
(N'326762c1-f60e-4bf9-99f7-562c2a7060d8', N'take_offered', 0, 0, 1, NULL, 7);
GO

INSERT INTO etl.lading_store (store_id) VALUES
(N'b1846972-8705-4165-b5a8-90ef422a196c');
GO

INSERT INTO etl.lading_version (version_hash, pipeline_name, content, stored_at) VALUES
(N'c907d8f47689af1a9b636b5b9471be7f8856043a93af04ea10fb8bc39df35e2d', N'after_file', N'{"pipelineFile":"pipelines/after_file.yaml","files":{"pipelines/after_file.yaml":"pipeline: after_file\ntrigger: {files: inbox/go.txt}\n\nsteps:\n  note: {sql: \"INSERT INTO dw.started VALUES (''after_file'', :batch_id)\"}\n"},"environment":null,"footprints":{"note":{"reads":[],"writes":["dw.started"],"columns":[],"unknowns":[],"logs":[]}}}', '2024-12-29T20:47:59.731284'),
(N'35813dd7f907c777c92ae0a2f6d7a12c0b736f2ba7f2b6567bab000501e96bb7', N'after_orders', N'{"pipelineFile":"pipelines/after_orders.yaml","files":{"pipelines/after_orders.yaml":"pipeline: after_orders\ntrigger: {table: dw.orders}\n\nsteps:\n  note: {sql: \"INSERT INTO dw.started VALUES (''after_orders'', :batch_id)\"}\n"},"environment":null,"footprints":{"note":{"reads":[],"writes":["dw.started"],"columns":[],"unknowns":[],"logs":[]}}}', '2024-12-29T20:47:59.780441'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'catalog', N'{"pipelineFile":"pipelines/catalog.yaml","files":{"pipelines/catalog.yaml":"pipeline: catalog\n\nloads:\n  prices:\n    from: {files: inbox/prices*.csv}\n    columns:\n      article: int not null\n      since: {type: date, format: yyyy-MM-dd}\n      price: decimal(9,2)\n    into: {table: dw.prices, mode: merge, key: [article]}\n  stock:\n    from: {files: inbox/stock*.csv}\n    columns: {article: int not null, quantity: int}\n    checks: {fits: SUM(quantity) <= (SELECT capacity FROM erp.depot)}\n    into: {table: dw.stock, mode: append}\n"},"environment":null,"footprints":{}}', '2024-12-29T20:47:59.799802'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'extracts', N'{"pipelineFile":"pipelines/extracts.yaml","files":{"pipelines/extracts.yaml":"pipeline: extracts\ndefaults: {batch_rows: 3}\n\nloads:\n  parts:\n    from: {files: inbox/parts_*.csv}\n    shards: 3\n    columns: {id: int not null, label: varchar(5)}\n    into: {table: dw.parts, mode: append, key: [id]}\n  accounts:\n    from: {table: erp.accounts, watermark: version}\n    into: {table: dw.accounts, mode: merge, key: [region, id]}\n  tickets:\n    from: {table: erp.tickets, watermark: version}\n    shards: 3\n    into: {table: dw.tickets, mode: append, key: [id]}\n"},"environment":null,"footprints":{"stage_accounts":{"reads":["erp.accounts"],"writes":[],"columns":[{"table":"accounts","column":"id","fromTable":"erp.accounts","fromColumn":"id"},{"table":"accounts","column":"label","fromTable":"erp.accounts","fromColumn":"label"},{"table":"accounts","column":"region","fromTable":"erp.accounts","fromColumn":"region"},{"table":"accounts","column":"version","fromTable":"erp.accounts","fromColumn":"version"}],"unknowns":[],"logs":[]},"stage_tickets":{"reads":["erp.tickets"],"writes":[],"columns":[{"table":"tickets","column":"id","fromTable":"erp.tickets","fromColumn":"id"},{"table":"tickets","column":"label","fromTable":"erp.tickets","fromColumn":"label"},{"table":"tickets","column":"version","fromTable":"erp.tickets","fromColumn":"version"}],"unknowns":[],"logs":[]}}}', '2024-12-29T20:47:59.841947'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'modes', N'{"pipelineFile":"pipelines/modes.yaml","files":{"pipelines/modes.yaml":"pipeline: modes\nwindow: {from: 2024-03-01, to: 2024-04-01}\ndefaults: {batch_rows: 5, max_rejected: 2}\n\nloads:\n  appended:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.appended, mode: append}\n  keyed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.keyed, mode: append, key: [id]}\n  merged:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.merged, mode: merge, key: [id], deletes: remove}\n  versioned:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.versioned, mode: history, key: [id], surrogate: version_key}\n  windowed:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.windowed, mode: window, column: sold_on, key: [id]}\n  replaced:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n    into: {table: dw.replaced, mode: replace}\n  offered:\n    from: {files: inbox/items.csv}\n    columns: {id: int not null, sold_on: date, label: varchar(5)}\n\nsteps:\n  take_offered: {sql: \"INSERT INTO dw.offered SELECT id, sold_on, label FROM staging.offered_valid\"}\n"},"environment":null,"footprints":{"take_offered":{"reads":["staging.offered_valid"],"writes":["dw.offered"],"columns":[{"table":"dw.offered","column":"id","fromTable":"staging.offered_valid","fromColumn":"id"},{"table":"dw.offered","column":"label","fromTable":"staging.offered_valid","fromColumn":"label"},{"table":"dw.offered","column":"sold_on","fromTable":"staging.offered_valid","fromColumn":"sold_on"}],"unknowns":[],"logs":[]}}}', '2024-12-29T20:47:59.882945'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'sales', N'{"pipelineFile":"pipelines/sales.yaml","files":{"pipelines/sales.yaml":"pipeline: sales\ndefaults: {max_rejected: 50%}\n\nloads:\n  customers:\n    from: {files: inbox/customers*.csv}\n    columns: {code: varchar(10) not null, name: varchar(30)}\n    into: {table: dw.customers, mode: merge, key: [code], surrogate: customer_key}\n  orders:\n    from: {files: inbox/orders*.csv}\n    columns:\n      order_id: int not null\n      code: {type: varchar(10) not null, store: false}\n      ordered_on: {type: date, format: dd.MM.yyyy}\n      amount: decimal(9,2) not null\n    rules: {plausible: amount > 0}\n    lookups:\n      customer_key: {table: dw.customers, match: [code]}\n    rejects: retry\n    into: {table: dw.orders, mode: append, key: [order_id]}\n  readings:\n    from: {table: erp.readings, watermark: stamp}\n    into: {table: dw.readings, mode: append}\n  recent:\n    from: {table: erp.readings, watermark: stamp, overlap: 10m}\n    into: {table: dw.recent, mode: merge, key: [id]}\n  news:\n    from: {table: erp.readings, watermark: stamp}\n\nsteps:\n  take_news: {sql: INSERT INTO dw.news SELECT id FROM staging.news_valid}\n  totals:\n    sql: |\n      DELETE FROM dw.totals;\n      INSERT INTO dw.totals (code, total)\n      SELECT c.code, SUM(o.amount) FROM dw.orders o JOIN dw.customers c ON c.customer_key = o.customer_key GROUP BY c.code\n    lineage:\n      from: dw.orders\n      to: dw.totals\n      keys: SELECT o.order_id AS source_key, c.code AS target_key FROM dw.orders o JOIN dw.customers c ON c.customer_key = o.customer_key\n"},"environment":null,"footprints":{"stage_news":{"reads":["erp.readings"],"writes":[],"columns":[{"table":"news","column":"amount","fromTable":"erp.readings","fromColumn":"amount"},{"table":"news","column":"id","fromTable":"erp.readings","fromColumn":"id"},{"table":"news","column":"label","fromTable":"erp.readings","fromColumn":"label"},{"table":"news","column":"stamp","fromTable":"erp.readings","fromColumn":"stamp"}],"unknowns":[],"logs":[]},"stage_readings":{"reads":["erp.readings"],"writes":[],"columns":[{"table":"readings","column":"amount","fromTable":"erp.readings","fromColumn":"amount"},{"table":"readings","column":"id","fromTable":"erp.readings","fromColumn":"id"},{"table":"readings","column":"label","fromTable":"erp.readings","fromColumn":"label"},{"table":"readings","column":"stamp","fromTable":"erp.readings","fromColumn":"stamp"}],"unknowns":[],"logs":[]},"stage_recent":{"reads":["erp.readings"],"writes":[],"columns":[{"table":"recent","column":"amount","fromTable":"erp.readings","fromColumn":"amount"},{"table":"recent","column":"id","fromTable":"erp.readings","fromColumn":"id"},{"table":"recent","column":"label","fromTable":"erp.readings","fromColumn":"label"},{"table":"recent","column":"stamp","fromTable":"erp.readings","fromColumn":"stamp"}],"unknowns":[],"logs":[]},"take_news":{"reads":["staging.news_valid"],"writes":["dw.news"],"columns":[{"table":"dw.news","column":"id","fromTable":"staging.news_valid","fromColumn":"id"}],"unknowns":[],"logs":[]},"totals":{"reads":["dw.customers","dw.orders"],"writes":["dw.totals"],"columns":[{"table":"dw.totals","column":"code","fromTable":"dw.customers","fromColumn":"code"},{"table":"dw.totals","column":"total","fromTable":"dw.orders","fromColumn":"amount"}],"unknowns":[],"logs":[]}}}', '2024-12-29T20:47:59.978991');
GO

INSERT INTO etl.lading_version_column (version_hash, step_name, connection_name, table_name, column_name, source_connection, source_table, source_column) VALUES
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_prices', N'warehouse', N'dw.prices', N'article', N'(files)', N'inbox/prices*.csv', N'article'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_prices', N'warehouse', N'dw.prices', N'since', N'(files)', N'inbox/prices*.csv', N'since'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_prices', N'warehouse', N'dw.prices', N'price', N'(files)', N'inbox/prices*.csv', N'price'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_stock', N'warehouse', N'dw.stock', N'article', N'(files)', N'inbox/stock*.csv', N'article'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_stock', N'warehouse', N'dw.stock', N'quantity', N'(files)', N'inbox/stock*.csv', N'quantity'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_parts', N'warehouse', N'dw.parts', N'id', N'(files)', N'inbox/parts_*.csv', N'id'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_parts', N'warehouse', N'dw.parts', N'label', N'(files)', N'inbox/parts_*.csv', N'label'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_accounts', N'warehouse', N'dw.accounts', N'id', N'warehouse', N'erp.accounts', N'id'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_accounts', N'warehouse', N'dw.accounts', N'label', N'warehouse', N'erp.accounts', N'label'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_accounts', N'warehouse', N'dw.accounts', N'region', N'warehouse', N'erp.accounts', N'region'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_accounts', N'warehouse', N'dw.accounts', N'version', N'warehouse', N'erp.accounts', N'version'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_tickets', N'warehouse', N'dw.tickets', N'id', N'warehouse', N'erp.tickets', N'id'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_tickets', N'warehouse', N'dw.tickets', N'label', N'warehouse', N'erp.tickets', N'label'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_tickets', N'warehouse', N'dw.tickets', N'version', N'warehouse', N'erp.tickets', N'version'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_appended', N'warehouse', N'dw.appended', N'id', N'(files)', N'inbox/items.csv', N'id'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_appended', N'warehouse', N'dw.appended', N'sold_on', N'(files)', N'inbox/items.csv', N'sold_on'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_appended', N'warehouse', N'dw.appended', N'label', N'(files)', N'inbox/items.csv', N'label'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_keyed', N'warehouse', N'dw.keyed', N'id', N'(files)', N'inbox/items.csv', N'id'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_keyed', N'warehouse', N'dw.keyed', N'sold_on', N'(files)', N'inbox/items.csv', N'sold_on'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_keyed', N'warehouse', N'dw.keyed', N'label', N'(files)', N'inbox/items.csv', N'label'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_merged', N'warehouse', N'dw.merged', N'id', N'(files)', N'inbox/items.csv', N'id'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_merged', N'warehouse', N'dw.merged', N'sold_on', N'(files)', N'inbox/items.csv', N'sold_on'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_merged', N'warehouse', N'dw.merged', N'label', N'(files)', N'inbox/items.csv', N'label'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_versioned', N'warehouse', N'dw.versioned', N'id', N'(files)', N'inbox/items.csv', N'id'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_versioned', N'warehouse', N'dw.versioned', N'sold_on', N'(files)', N'inbox/items.csv', N'sold_on'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_versioned', N'warehouse', N'dw.versioned', N'label', N'(files)', N'inbox/items.csv', N'label'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_windowed', N'warehouse', N'dw.windowed', N'id', N'(files)', N'inbox/items.csv', N'id'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_windowed', N'warehouse', N'dw.windowed', N'sold_on', N'(files)', N'inbox/items.csv', N'sold_on'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_windowed', N'warehouse', N'dw.windowed', N'label', N'(files)', N'inbox/items.csv', N'label'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_replaced', N'warehouse', N'dw.replaced', N'id', N'(files)', N'inbox/items.csv', N'id'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_replaced', N'warehouse', N'dw.replaced', N'sold_on', N'(files)', N'inbox/items.csv', N'sold_on'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_replaced', N'warehouse', N'dw.replaced', N'label', N'(files)', N'inbox/items.csv', N'label'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_offered', N'warehouse', N'staging.offered_valid', N'id', N'(files)', N'inbox/items.csv', N'id'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_offered', N'warehouse', N'staging.offered_valid', N'sold_on', N'(files)', N'inbox/items.csv', N'sold_on'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_offered', N'warehouse', N'staging.offered_valid', N'label', N'(files)', N'inbox/items.csv', N'label'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'take_offered', N'warehouse', N'dw.offered', N'id', N'warehouse', N'staging.offered_valid', N'id'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'take_offered', N'warehouse', N'dw.offered', N'label', N'warehouse', N'staging.offered_valid', N'label'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'take_offered', N'warehouse', N'dw.offered', N'sold_on', N'warehouse', N'staging.offered_valid', N'sold_on'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_customers', N'warehouse', N'dw.customers', N'code', N'(files)', N'inbox/customers*.csv', N'code'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_customers', N'warehouse', N'dw.customers', N'name', N'(files)', N'inbox/customers*.csv', N'name'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_orders', N'warehouse', N'dw.orders', N'order_id', N'(files)', N'inbox/orders*.csv', N'order_id'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_orders', N'warehouse', N'dw.orders', N'ordered_on', N'(files)', N'inbox/orders*.csv', N'ordered_on'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_orders', N'warehouse', N'dw.orders', N'amount', N'(files)', N'inbox/orders*.csv', N'amount'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_orders', N'warehouse', N'dw.orders', N'customer_key', N'warehouse', N'dw.customers', N'customer_key'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_orders', N'warehouse', N'dw.orders', N'customer_key', N'(files)', N'inbox/orders*.csv', N'code'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_readings', N'warehouse', N'dw.readings', N'amount', N'warehouse', N'erp.readings', N'amount'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_readings', N'warehouse', N'dw.readings', N'id', N'warehouse', N'erp.readings', N'id'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_readings', N'warehouse', N'dw.readings', N'label', N'warehouse', N'erp.readings', N'label'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_readings', N'warehouse', N'dw.readings', N'stamp', N'warehouse', N'erp.readings', N'stamp'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_recent', N'warehouse', N'dw.recent', N'amount', N'warehouse', N'erp.readings', N'amount'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_recent', N'warehouse', N'dw.recent', N'id', N'warehouse', N'erp.readings', N'id'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_recent', N'warehouse', N'dw.recent', N'label', N'warehouse', N'erp.readings', N'label'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_recent', N'warehouse', N'dw.recent', N'stamp', N'warehouse', N'erp.readings', N'stamp'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_news', N'warehouse', N'staging.news_valid', N'amount', N'warehouse', N'erp.readings', N'amount'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_news', N'warehouse', N'staging.news_valid', N'id', N'warehouse', N'erp.readings', N'id'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_news', N'warehouse', N'staging.news_valid', N'label', N'warehouse', N'erp.readings', N'label'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_news', N'warehouse', N'staging.news_valid', N'stamp', N'warehouse', N'erp.readings', N'stamp'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'take_news', N'warehouse', N'dw.news', N'id', N'warehouse', N'staging.news_valid', N'id'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'totals', N'warehouse', N'dw.totals', N'code', N'warehouse', N'dw.customers', N'code'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'totals', N'warehouse', N'dw.totals', N'total', N'warehouse', N'dw.orders', N'amount');
GO

INSERT INTO etl.lading_version_table (version_hash, step_name, access, connection_name, table_name) VALUES
(N'c907d8f47689af1a9b636b5b9471be7f8856043a93af04ea10fb8bc39df35e2d', N'note', N'WRITTEN', N'warehouse', N'dw.started'),
(N'35813dd7f907c777c92ae0a2f6d7a12c0b736f2ba7f2b6567bab000501e96bb7', N'note', N'WRITTEN', N'warehouse', N'dw.started'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_prices', N'READ', N'(files)', N'inbox/prices*.csv'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_prices', N'WRITTEN', N'warehouse', N'dw.prices'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_stock', N'READ', N'(files)', N'inbox/stock*.csv'),
(N'8a46549c1a6ca0c135e87176588eb5483a3105b7333f74cf2bae4d1bd8ec80e4', N'load_stock', N'WRITTEN', N'warehouse', N'dw.stock'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_parts', N'READ', N'(files)', N'inbox/parts_*.csv'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_parts', N'WRITTEN', N'warehouse', N'dw.parts'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_accounts', N'READ', N'warehouse', N'erp.accounts'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_accounts', N'WRITTEN', N'warehouse', N'dw.accounts'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_tickets', N'READ', N'warehouse', N'erp.tickets'),
(N'5f6bbf84700632ba610326f3238da23a9584dedb70a2af8f02a6a6d9f0ef625c', N'load_tickets', N'WRITTEN', N'warehouse', N'dw.tickets'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_appended', N'READ', N'(files)', N'inbox/items.csv'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_appended', N'WRITTEN', N'warehouse', N'dw.appended'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_keyed', N'READ', N'(files)', N'inbox/items.csv'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_keyed', N'WRITTEN', N'warehouse', N'dw.keyed'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_merged', N'READ', N'(files)', N'inbox/items.csv'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_merged', N'WRITTEN', N'warehouse', N'dw.merged'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_versioned', N'READ', N'(files)', N'inbox/items.csv'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_versioned', N'WRITTEN', N'warehouse', N'dw.versioned'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_windowed', N'READ', N'(files)', N'inbox/items.csv'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_windowed', N'WRITTEN', N'warehouse', N'dw.windowed'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_replaced', N'READ', N'(files)', N'inbox/items.csv'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_replaced', N'WRITTEN', N'warehouse', N'dw.replaced'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_offered', N'READ', N'(files)', N'inbox/items.csv'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'load_offered', N'WRITTEN', N'warehouse', N'staging.offered_valid'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'take_offered', N'READ', N'warehouse', N'staging.offered_valid'),
(N'ebdae52b59a4e18f929443055d2b4b3a4731a5275293f95fe7992ff91ab5e2ee', N'take_offered', N'WRITTEN', N'warehouse', N'dw.offered'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_customers', N'READ', N'(files)', N'inbox/customers*.csv'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_customers', N'WRITTEN', N'warehouse', N'dw.customers'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_orders', N'READ', N'(files)', N'inbox/orders*.csv'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_orders', N'READ', N'warehouse', N'dw.customers'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_orders', N'WRITTEN', N'warehouse', N'dw.orders'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_readings', N'READ', N'warehouse', N'erp.readings'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_readings', N'WRITTEN', N'warehouse', N'dw.readings'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_recent', N'READ', N'warehouse', N'erp.readings'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_recent', N'WRITTEN', N'warehouse', N'dw.recent'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_news', N'READ', N'warehouse', N'erp.readings'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'load_news', N'WRITTEN', N'warehouse', N'staging.news_valid'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'take_news', N'READ', N'warehouse', N'staging.news_valid'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'take_news', N'WRITTEN', N'warehouse', N'dw.news'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'totals', N'READ', N'warehouse', N'dw.customers'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'totals', N'READ', N'warehouse', N'dw.orders'),
(N'c5d9ca51cc2632de41e8bea299d07ece76f046c15f34a2acab0aeafafcec9509', N'totals', N'WRITTEN', N'warehouse', N'dw.totals');
GO

INSERT INTO staging.accounts_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, value_3, text_0, text_1, text_2, text_3) VALUES
(1, NULL, 1, NULL, NULL, N'.tt.', NULL, 4756737585661312497, N'east', 1, 1, N'old', NULL, NULL, NULL, NULL),
(2, NULL, 2, NULL, NULL, N'.tt.', NULL, NULL, N'east', 2, 2, N'old', NULL, NULL, NULL, NULL),
(3, NULL, 3, NULL, NULL, N'.tt.', NULL, NULL, N'east', 3, 3, N'old', NULL, NULL, NULL, NULL),
(4, NULL, 4, NULL, NULL, N'.tt.', NULL, NULL, N'east', 4, 4, N'old', NULL, NULL, NULL, NULL),
(5, NULL, 5, NULL, NULL, N'.tt.', NULL, NULL, N'north', 1, 5, N'old', NULL, NULL, NULL, NULL),
(6, NULL, 6, NULL, NULL, N'.tt.', NULL, NULL, N'north', 2, 6, N'old', NULL, NULL, NULL, NULL);
GO

INSERT INTO staging.appended_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 2, '2024-03-02', N'new', NULL, NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, '2024-03-03', N'same', NULL, NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, '2024-03-04', N'new', NULL, NULL, NULL),
(4, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 5, NULL, N'new', NULL, N'someday', NULL),
(5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, '2024-03-06', N'new', NULL, NULL, NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 7, '2024-03-07', N'new', NULL, NULL, NULL),
(7, NULL, NULL, N'..l', NULL, NULL, NULL, NULL, 8, '2024-03-08', NULL, NULL, NULL, N'too long'),
(8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, '2024-03-09', N'same', NULL, NULL, NULL),
(9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 10, '2024-03-10', N'new', NULL, NULL, NULL),
(10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, '2024-03-11', N'new', NULL, NULL, NULL),
(11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, '2024-03-12', N'new', NULL, NULL, NULL),
(12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, '2024-03-13', N'new', NULL, NULL, NULL);
GO

INSERT INTO staging.appended_skip (_row, verdict) VALUES
(7, 1),
(4, 1);
GO

INSERT INTO staging.customers_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, text_0, text_1) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, N'A', N'Åsa Ek', NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, N'B', N'O''Brien', NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, N'C', N'Łukasz', NULL, NULL);
GO

INSERT INTO staging.keyed_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 2, '2024-03-02', N'new', NULL, NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, '2024-03-03', N'same', NULL, NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, '2024-03-04', N'new', NULL, NULL, NULL),
(4, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 5, NULL, N'new', NULL, N'someday', NULL),
(5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, '2024-03-06', N'new', NULL, NULL, NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 7, '2024-03-07', N'new', NULL, NULL, NULL),
(7, NULL, NULL, N'..l', NULL, NULL, NULL, NULL, 8, '2024-03-08', NULL, NULL, NULL, N'too long'),
(8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, '2024-03-09', N'same', NULL, NULL, NULL),
(9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 10, '2024-03-10', N'new', NULL, NULL, NULL),
(10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, '2024-03-11', N'new', NULL, NULL, NULL),
(11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, '2024-03-12', N'new', NULL, NULL, NULL),
(12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, '2024-03-13', N'new', NULL, NULL, NULL);
GO

INSERT INTO staging.keyed_skip (_row, verdict) VALUES
(7, 1),
(4, 1);
GO

INSERT INTO staging.merged_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 2, '2024-03-02', N'new', NULL, NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, '2024-03-03', N'same', NULL, NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, '2024-03-04', N'new', NULL, NULL, NULL),
(4, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 5, NULL, N'new', NULL, N'someday', NULL),
(5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, '2024-03-06', N'new', NULL, NULL, NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 7, '2024-03-07', N'new', NULL, NULL, NULL),
(7, NULL, NULL, N'..l', NULL, NULL, NULL, NULL, 8, '2024-03-08', NULL, NULL, NULL, N'too long'),
(8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, '2024-03-09', N'same', NULL, NULL, NULL),
(9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 10, '2024-03-10', N'new', NULL, NULL, NULL),
(10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, '2024-03-11', N'new', NULL, NULL, NULL),
(11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, '2024-03-12', N'new', NULL, NULL, NULL),
(12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, '2024-03-13', N'new', NULL, NULL, NULL);
GO

INSERT INTO staging.merged_skip (_row, verdict) VALUES
(7, 1),
(4, 1);
GO

INSERT INTO staging.news_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, value_3, text_0, text_1, text_2, text_3) VALUES
(1, NULL, 1, NULL, NULL, N'ttt.', NULL, 4756737585661312497, 1, '2024-03-01T07:00:00', 1.50, N'a', NULL, N'2024-03-01T07:00:00', NULL, NULL),
(2, NULL, 2, NULL, NULL, N'ttt.', NULL, NULL, 2, '2024-03-01T08:10:00', 2.50, N'b', NULL, N'2024-03-01T08:10:00', NULL, NULL),
(3, NULL, 3, NULL, NULL, N'ttt.', NULL, NULL, 3, '2024-03-01T08:15:00.123456', 3.50, N'ü', NULL, N'2024-03-01T08:15:00.123456', NULL, NULL),
(4, NULL, 4, NULL, NULL, N'tt..', NULL, NULL, 4, '2024-03-01T08:15:00.123456', NULL, NULL, NULL, N'2024-03-01T08:15:00.123456', NULL, NULL);
GO

INSERT INTO staging.offered_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 2, '2024-03-02', N'new', NULL, NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, '2024-03-03', N'same', NULL, NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, '2024-03-04', N'new', NULL, NULL, NULL),
(4, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 5, NULL, N'new', NULL, N'someday', NULL),
(5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, '2024-03-06', N'new', NULL, NULL, NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 7, '2024-03-07', N'new', NULL, NULL, NULL),
(7, NULL, NULL, N'..l', NULL, NULL, NULL, NULL, 8, '2024-03-08', NULL, NULL, NULL, N'too long'),
(8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, '2024-03-09', N'same', NULL, NULL, NULL),
(9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 10, '2024-03-10', N'new', NULL, NULL, NULL),
(10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, '2024-03-11', N'new', NULL, NULL, NULL),
(11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, '2024-03-12', N'new', NULL, NULL, NULL),
(12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, '2024-03-13', N'new', NULL, NULL, NULL);
GO

INSERT INTO staging.offered_skip (_row, verdict) VALUES
(7, 1),
(4, 1);
GO

INSERT INTO staging.orders_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, value_3, text_0, text_1, text_2, text_3) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 68808107320187393, 101, N'A', '2024-03-01', 10.00, NULL, NULL, N'01.03.2024', NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, 68808107320187393, 102, N'B', '2024-03-02', 20.50, NULL, NULL, N'02.03.2024', NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, 68808107320187393, 103, N'D', '2024-03-03', 30.00, NULL, NULL, N'03.03.2024', NULL),
(4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 104, N'A', '2024-03-04', 40.25, NULL, NULL, N'04.03.2024', NULL),
(5, NULL, NULL, N'..d.', NULL, NULL, NULL, 68808107320187393, 105, N'C', NULL, 50.00, NULL, NULL, N'31.02.2024', NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 106, N'C', '2024-03-06', 60.00, NULL, NULL, N'06.03.2024', NULL),
(7, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 107, N'B', '2024-03-07', -7.00, NULL, NULL, N'07.03.2024', NULL),
(8, NULL, NULL, NULL, NULL, NULL, NULL, 68808107320187393, 108, N'E', '2024-03-08', 80.00, NULL, NULL, N'08.03.2024', NULL),
(9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 109, N'A', '2024-03-09', 90.00, NULL, NULL, N'09.03.2024', NULL),
(10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 110, N'B', '2024-03-10', 100.00, NULL, NULL, N'10.03.2024', NULL);
GO

INSERT INTO staging.orders_skip (_row, verdict) VALUES
(7, 1),
(5, 1),
(8, 1),
(3, 1);
GO

INSERT INTO staging.parts_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, text_0, text_1) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 1, N'a', NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, N'a', NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, N'a', NULL, NULL),
(4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, N'a', NULL, NULL),
(5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 5, N'a', NULL, NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, N'a', NULL, NULL),
(1099511627777, 2, 2, NULL, NULL, NULL, NULL, 4756737585661312497, 7, N'b', NULL, NULL),
(1099511627778, 2, 3, NULL, NULL, NULL, NULL, NULL, 8, N'b', NULL, NULL),
(1099511627779, 2, 4, NULL, NULL, NULL, NULL, NULL, 9, N'b', NULL, NULL),
(2199023255553, 3, 2, NULL, NULL, NULL, NULL, 4756737585661312497, 13, N'c', NULL, NULL),
(2199023255554, 3, 3, NULL, NULL, NULL, NULL, NULL, 14, N'c', NULL, NULL),
(2199023255555, 3, 4, NULL, NULL, NULL, NULL, NULL, 15, N'c', NULL, NULL),
(2199023255556, 3, 5, NULL, NULL, NULL, NULL, NULL, 16, N'c', NULL, NULL),
(2199023255557, 3, 6, NULL, NULL, NULL, NULL, NULL, 17, N'c', NULL, NULL),
(2199023255558, 3, 7, NULL, NULL, NULL, NULL, NULL, 18, N'c', NULL, NULL);
GO

INSERT INTO staging.prices_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1, NULL, NULL, N'.d.', NULL, NULL, NULL, 4756737585661312497, 1, NULL, 1.10, NULL, N'13.01.2024', NULL),
(2, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 2, NULL, 2.20, NULL, N'14.01.2024', NULL),
(3, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 3, NULL, 3.30, NULL, N'15.01.2024', NULL);
GO

INSERT INTO staging.prices_skip (_row, verdict) VALUES
(1, 1),
(2, 1),
(3, 1);
GO

INSERT INTO staging.readings_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, value_3, text_0, text_1, text_2, text_3) VALUES
(1, NULL, 1, NULL, NULL, N'ttt.', NULL, 4756737585661312497, 1, '2024-03-01T07:00:00', 1.50, N'a', NULL, N'2024-03-01T07:00:00', NULL, NULL),
(2, NULL, 2, NULL, NULL, N'ttt.', NULL, NULL, 2, '2024-03-01T08:10:00', 2.50, N'b', NULL, N'2024-03-01T08:10:00', NULL, NULL),
(3, NULL, 3, NULL, NULL, N'ttt.', NULL, NULL, 3, '2024-03-01T08:15:00.123456', 3.50, N'ü', NULL, N'2024-03-01T08:15:00.123456', NULL, NULL),
(4, NULL, 4, NULL, NULL, N'tt..', NULL, NULL, 4, '2024-03-01T08:15:00.123456', NULL, NULL, NULL, N'2024-03-01T08:15:00.123456', NULL, NULL);
GO

INSERT INTO staging.recent_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, value_3, text_0, text_1, text_2, text_3) VALUES
(1, NULL, 1, NULL, NULL, N'ttt.', NULL, 4756737585661312497, 1, '2024-03-01T07:00:00', 1.50, N'a', NULL, N'2024-03-01T07:00:00', NULL, NULL),
(2, NULL, 2, NULL, NULL, N'ttt.', NULL, NULL, 2, '2024-03-01T08:10:00', 2.50, N'b', NULL, N'2024-03-01T08:10:00', NULL, NULL),
(3, NULL, 3, NULL, NULL, N'ttt.', NULL, NULL, 3, '2024-03-01T08:15:00.123456', 3.50, N'ü', NULL, N'2024-03-01T08:15:00.123456', NULL, NULL),
(4, NULL, 4, NULL, NULL, N'tt..', NULL, NULL, 4, '2024-03-01T08:15:00.123456', NULL, NULL, NULL, N'2024-03-01T08:15:00.123456', NULL, NULL);
GO

INSERT INTO staging.replaced_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 2, '2024-03-02', N'new', NULL, NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, '2024-03-03', N'same', NULL, NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, '2024-03-04', N'new', NULL, NULL, NULL),
(4, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 5, NULL, N'new', NULL, N'someday', NULL),
(5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, '2024-03-06', N'new', NULL, NULL, NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 7, '2024-03-07', N'new', NULL, NULL, NULL),
(7, NULL, NULL, N'..l', NULL, NULL, NULL, NULL, 8, '2024-03-08', NULL, NULL, NULL, N'too long'),
(8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, '2024-03-09', N'same', NULL, NULL, NULL),
(9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 10, '2024-03-10', N'new', NULL, NULL, NULL),
(10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, '2024-03-11', N'new', NULL, NULL, NULL),
(11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, '2024-03-12', N'new', NULL, NULL, NULL),
(12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, '2024-03-13', N'new', NULL, NULL, NULL);
GO

INSERT INTO staging.replaced_skip (_row, verdict) VALUES
(7, 1),
(4, 1);
GO

INSERT INTO staging.stock_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, text_0, text_1) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 1, 10, NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 2, 20, NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, 30, NULL, NULL);
GO

INSERT INTO staging.tickets_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1099511627777, NULL, 1, NULL, NULL, N'tt.', NULL, 4756737585661312497, 7, 7, N'old', NULL, NULL, NULL),
(1099511627778, NULL, 2, NULL, NULL, N'tt.', NULL, NULL, 8, 8, N'old', NULL, NULL, NULL),
(1099511627779, NULL, 3, NULL, NULL, N'tt.', NULL, NULL, 9, 9, N'old', NULL, NULL, NULL),
(1, NULL, 1, NULL, NULL, N'tt.', NULL, 4756737585661312497, 1, 1, N'old', NULL, NULL, NULL),
(2, NULL, 2, NULL, NULL, N'tt.', NULL, NULL, 2, 2, N'old', NULL, NULL, NULL),
(3, NULL, 3, NULL, NULL, N'tt.', NULL, NULL, 3, 3, N'old', NULL, NULL, NULL),
(4, NULL, 4, NULL, NULL, N'tt.', NULL, NULL, 4, 4, N'old', NULL, NULL, NULL),
(5, NULL, 5, NULL, NULL, N'tt.', NULL, NULL, 5, 5, N'old', NULL, NULL, NULL),
(6, NULL, 6, NULL, NULL, N'tt.', NULL, NULL, 6, 6, N'old', NULL, NULL, NULL),
(2199023255553, NULL, 1, NULL, NULL, N'tt.', NULL, 4756737585661312497, 13, 13, N'old', NULL, NULL, NULL),
(2199023255554, NULL, 2, NULL, NULL, N'tt.', NULL, NULL, 14, 14, N'old', NULL, NULL, NULL),
(2199023255555, NULL, 3, NULL, NULL, N'tt.', NULL, NULL, 15, 15, N'old', NULL, NULL, NULL);
GO

INSERT INTO staging.versioned_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 2, '2024-03-02', N'new', NULL, NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, '2024-03-03', N'same', NULL, NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, '2024-03-04', N'new', NULL, NULL, NULL),
(4, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 5, NULL, N'new', NULL, N'someday', NULL),
(5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, '2024-03-06', N'new', NULL, NULL, NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 7, '2024-03-07', N'new', NULL, NULL, NULL),
(7, NULL, NULL, N'..l', NULL, NULL, NULL, NULL, 8, '2024-03-08', NULL, NULL, NULL, N'too long'),
(8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, '2024-03-09', N'same', NULL, NULL, NULL),
(9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 10, '2024-03-10', N'new', NULL, NULL, NULL),
(10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, '2024-03-11', N'new', NULL, NULL, NULL),
(11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, '2024-03-12', N'new', NULL, NULL, NULL),
(12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, '2024-03-13', N'new', NULL, NULL, NULL);
GO

INSERT INTO staging.versioned_skip (_row, verdict) VALUES
(7, 1),
(4, 1);
GO

INSERT INTO staging.windowed_rows (_row, _file, _source_line, _faults, _malformed, _spellings, _mark, _first_sighting, value_0, value_1, value_2, text_0, text_1, text_2) VALUES
(1, NULL, NULL, NULL, NULL, NULL, NULL, 4756737585661312497, 2, '2024-03-02', N'new', NULL, NULL, NULL),
(2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 3, '2024-03-03', N'same', NULL, NULL, NULL),
(3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 4, '2024-03-04', N'new', NULL, NULL, NULL),
(4, NULL, NULL, N'.d.', NULL, NULL, NULL, NULL, 5, NULL, N'new', NULL, N'someday', NULL),
(5, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 6, '2024-03-06', N'new', NULL, NULL, NULL),
(6, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 7, '2024-03-07', N'new', NULL, NULL, NULL),
(7, NULL, NULL, N'..l', NULL, NULL, NULL, NULL, 8, '2024-03-08', NULL, NULL, NULL, N'too long'),
(8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 9, '2024-03-09', N'same', NULL, NULL, NULL),
(9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 10, '2024-03-10', N'new', NULL, NULL, NULL),
(10, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 11, '2024-03-11', N'new', NULL, NULL, NULL),
(11, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 12, '2024-03-12', N'new', NULL, NULL, NULL),
(12, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 13, '2024-03-13', N'new', NULL, NULL, NULL);
GO

INSERT INTO staging.windowed_skip (_row, verdict) VALUES
(7, 1),
(4, 1);
GO
