package io.lading.sources.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.lading.common.database.Dialect;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.TableColumn;
import io.lading.common.database.readonly.ReadOnlyDialect;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The databases that loads can read from, named as in their JDBC URLs. */
public enum SourceDialects implements SourceDialect {
    SQLSERVER {
        @Override
        public Sql count() {
            return Sql.text("COUNT_BIG(*) AS n");
        }

        @Override
        public Sql exported(Sql value, TableColumn column) {
            if (column.typeName().equals("sql_variant")) {
                return SqlFile.of(SourceDialects.class, "values")
                        .get("variant-as-text")
                        .with("value", value);
            }
            return column.type() == null ? Sql.of("CAST({} AS nvarchar(max))", value) : value;
        }

        @Override
        public Optional<SqlFile> changeFeeds() {
            return Optional.of(SqlFile.of(SourceDialects.class, "changes"));
        }

        @Override
        public boolean isRowVersion(TableColumn column) {
            return column.typeName().equals("timestamp");
        }

        @Override
        public SourceStorage storage(Session session, @Nullable String table) {
            return session.first(
                            SqlFile.of(SourceDialects.class, "reads")
                                    .get("storage")
                                    .with("name", requireNonNullElse(table, "")),
                            SourceStorage::read)
                    .orElseThrow();
        }

        @Override
        public Optional<Sql> blankRow(Sql relation, Sql columns) {
            return Optional.of(SqlFile.of(SourceDialects.class, "reads")
                    .get("blank-row")
                    .with("relation", relation)
                    .with("columns", columns));
        }

        @Override
        public Optional<Sql> collationOf(Sql value, TableColumn column) {
            return Optional.of(SqlFile.of(SourceDialects.class, "reads")
                            .get("collation")
                            .with("value", value))
                    .filter(name -> column.typeName().matches("n?(var)?char"));
        }
    },
    POSTGRESQL {
        /** A hash of the values' own hashes would be linear, so the sum would miss values that change places between rows. */
        @Override
        public Optional<Sql> rowHash(Dialect dialect, Map<TableColumn, Sql> values) {
            return Optional.of(Sql.of(
                    "hashtextextended(CAST(ROW({}) AS text) COLLATE \"C\", 0)",
                    Sql.join(", ", List.copyOf(values.values()))));
        }

        @Override
        public Sql exported(Sql value, TableColumn column) {
            if (column.type() == null) {
                return Sql.of("CAST({} AS text)", value);
            }
            return column.typeName().equals("money") ? Sql.of("CAST({} AS numeric)", value) : value;
        }
    };

    public static SourceDialect of(Dialect dialect, Clock clock) {
        return switch (dialect.name()) {
            case ReadOnlyDialect.MYSQL -> new MySqlSource();
            case ReadOnlyDialect.ORACLE, ReadOnlyDialect.STANDARD -> new StandardSource(clock);
            default -> valueOf(dialect.name().toUpperCase(Locale.ROOT));
        };
    }
}
