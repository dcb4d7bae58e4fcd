package io.lading.engine.api;

import io.lading.common.database.Catalog;
import io.lading.common.database.Row;
import io.lading.common.database.Session;
import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.common.database.TypeMapping;
import io.lading.common.definition.Column;
import io.lading.common.definition.ColumnType;
import io.lading.common.definition.Load;
import io.lading.common.definition.TableName;
import io.lading.common.definition.Target;
import io.lading.engine.dialect.LoadDialects;
import io.lading.engine.ledger.UndoLedger;
import io.lading.engine.staging.Literals;
import io.lading.engine.staging.RowKeys;
import io.lading.engine.write.ImageTable;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table itself, and the ledger's counts, add to the lineage of its rows: how it compares keys, and which rows have gone.
 * A row that goes because an extract or a step lacks it is never staged, so lineage has no entry for that.
 */
final class TracedTable {
    private final Session session;
    private final SqlFile sql;
    private final String identity;
    private final @Nullable Load load;
    private final @Nullable Table table;
    /** The one whose rules keys are compared by; null if no part of the key is text. */
    private final @Nullable TableColumn keyColumn;

    private final boolean tellsCaseApart;

    /**
     * That a run took a row out.
     *
     * @param version of the load's rules, or of the step's pipeline
     */
    record Removal(long batchId, String step, String version, Instant at, String cause) {}

    private record Deleter(Removal removal, String runUuid, String load) {}

    /** Without a load that fills it, any of its columns may be its key. */
    TracedTable(Session session, SqlFile sql, String identity, @Nullable Load load) {
        this.session = session;
        this.sql = sql;
        this.identity = identity;
        this.load = load;
        this.table = new Catalog(session)
                .find(
                        load == null
                                ? TableName.ofIdentity(identity)
                                : load.target().table())
                .orElse(null);
        List<TableColumn> texts = Stream.ofNullable(table)
                .flatMap(found -> found.columns().stream())
                .filter(column -> column.isText()
                        && (load == null || load.target().key().stream().anyMatch(column.name()::equalsIgnoreCase)))
                .map(column -> new TableColumn(
                        column.name(),
                        unicodeType(column),
                        ColumnType.TEXT,
                        column.collation(),
                        true,
                        false,
                        false,
                        false))
                .toList();
        TypeMapping types = session.dialect().types();
        Optional<TableColumn> strict = texts.stream()
                .filter(column -> session.count(sql.get("differ")
                                .with("one", types.as(Sql.text("'a'"), column))
                                .with("other", types.as(Sql.text("'A'"), column)))
                        == 1)
                .findFirst();
        this.keyColumn = strict.or(() -> texts.stream().findFirst()).orElse(null);
        this.tellsCaseApart = strict.isPresent() || texts.isEmpty();
    }

    /** A key, as text, that compares as it would in the table. */
    Sql compared(Sql key) {
        return keyColumn == null ? key : session.dialect().types().as(key, keyColumn);
    }

    Comparator<String> keyOrder() {
        return tellsCaseApart ? Comparator.naturalOrder() : String.CASE_INSENSITIVE_ORDER;
    }

    /**
     * By a later load, whose extract lacked the key.
     *
     * @param nextLoad when the key was next loaded; null if it has not been
     * @param cameBack whether that inserted it
     */
    Optional<Removal> removalByLoad(String key, Instant loadedAt, @Nullable Instant nextLoad, boolean cameBack) {
        if (load == null
                || table == null
                || load.masksKey()
                || !load.takesCompleteExtract()
                || !load.target().key().stream()
                        .allMatch(name -> table.column(name).isPresent())) {
            return Optional.empty();
        }
        List<Deleter> deleters = session.query(
                sql.get("deleters")
                        .with("table", identity)
                        .with("since", loadedAt)
                        .with("until", nextLoad == null ? Sql.text("1 = 1") : Sql.of("changed_at < {}", nextLoad)),
                row -> new Deleter(
                        removal(row, "The extract of this run lacked it."),
                        row.text("run_uuid"),
                        row.text("load_name")));
        if (deleters.isEmpty()
                || (nextLoad == null
                        && session.exists(Sql.of(
                                "SELECT 1 FROM {} t WHERE {} AND {}",
                                table.rows(session.dialect()),
                                hasKey(load, table, key),
                                isLive(load, table))))) {
            return Optional.empty();
        }
        // What is kept for an undo names the rows that a run took out.
        List<Removal> possible = new ArrayList<>();
        Map<List<String>, ImageTable> kept = imagesOf(table);
        for (Deleter deleter : deleters) {
            Optional<ImageTable> images = Optional.ofNullable(kept.get(List.of(deleter.runUuid(), deleter.load())));
            if (images.isEmpty()) {
                possible.add(deleter.removal());
            } else if (session.exists(Sql.of(
                    "SELECT 1 FROM ({}) t WHERE {}",
                    images.get().rows(ImageTable.Side.IMAGE),
                    hasKey(load, table, key)))) {
                return Optional.of(deleter.removal());
            }
        }
        if (possible.isEmpty() || (nextLoad == null ? !spellsKeysAsLoaded(load, table) : !cameBack)) {
            return Optional.empty();
        }
        Removal first = possible.get(0);
        return Optional.of(new Removal(
                first.batchId(),
                first.step(),
                first.version(),
                first.at(),
                possible.size() == 1
                        ? "The extract of this run probably lacked it. Its undo is not kept, which would tell."
                        : "An extract probably lacked it, in this run or a later one up to run "
                                + possible.get(possible.size() - 1).batchId()
                                + ". Their undo is not kept, so which one is not known."));
    }

    /** By the step's next run. That a step no longer lists a key says so only if it lists all of the table's rows. */
    Optional<Removal> removalByStep(String step, Instant linkedAt) {
        Function<String, Sql> statement = name -> sql.get(name)
                .with("table", identity)
                .with("step", step)
                .with("since", linkedAt)
                .with("stored_key", compared(Sql.text("target_key")));
        return session.first(
                        statement.apply("next-link-set"),
                        row -> removal(row, "The step no longer made it in this run."))
                .filter(any -> table != null
                        && session.count(statement.apply("listed-keys"))
                                >= session.count(
                                        Sql.of("SELECT COUNT(*) AS n FROM {} t", table.rows(session.dialect()))));
    }

    /** The key may be another column's, with letters that this one's code page lacks. */
    private String unicodeType(TableColumn column) {
        return column.typeName().matches("(var)?char|text")
                ? session.dialect().types().columnType(ColumnType.TEXT).render()
                : column.typeName();
    }

    private static Removal removal(Row row, String cause) throws SQLException {
        return new Removal(
                row.count("batch_id"), row.text("step_name"), row.text("version"), row.instant("happened_at"), cause);
    }

    /** By run and load. */
    private Map<List<String>, ImageTable> imagesOf(Table target) {
        // A trace migrates nothing, so the ledger may be from before there was undo.
        if (new Catalog(session)
                .find(new TableName(session.database().controlSchema(), "lading_undo"))
                .isEmpty()) {
            return Map.of();
        }
        return new UndoLedger(session)
                .inTable(identity).stream()
                        .filter(kept -> kept.isOfTarget()
                                && kept.hasTable()
                                && kept.obstacle() == null
                                && !kept.hasExpired()
                                && kept.layout().fits(target))
                        .map(kept -> new ImageTable(session, LoadDialects.of(session), kept, target))
                        .filter(ImageTable::exists)
                        .collect(Collectors.toMap(
                                images -> List.of(
                                        images.record().runUuid(),
                                        images.record().load()),
                                images -> images));
    }

    private Sql hasKey(Load filler, Table target, String key) {
        return Sql.of(
                "{} = {}",
                compared(RowKeys.stored(
                        LoadDialects.of(session), target, "t", filler.target().key())),
                key);
    }

    private Sql isLive(Load filler, Table target) {
        return Stream.of(Target.IS_CURRENT, Target.IS_ACTIVE)
                .filter(filler.target().managedColumns()::contains)
                .flatMap(name -> target.column(name).stream())
                .findFirst()
                .map(flag -> Sql.of(
                        "NOT {}", Literals.is(Sql.of("t.{}", session.dialect().quote(flag.name())), flag, false)))
                .orElse(Sql.text("1 = 1"));
    }

    /** If not, a key may be there and not be found. */
    private static boolean spellsKeysAsLoaded(Load filler, Table target) {
        return filler.target().key().stream()
                .allMatch(name -> target.requireColumn(name).isText()
                        || filler.column(name)
                                .map(Column::type)
                                .map(type ->
                                        type.equals(target.requireColumn(name).type()))
                                .orElse(true));
    }
}
