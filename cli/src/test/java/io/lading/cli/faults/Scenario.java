package io.lading.cli.faults;

import static java.util.stream.Collectors.joining;

import io.lading.common.database.DatabaseException;
import io.lading.common.text.Json;
import io.lading.engine.support.Packed;
import io.lading.engine.support.TestApi;
import io.lading.engine.support.Waits;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A pipeline with every load mode and every kind of source, and two days of deliveries. Each has names and a schema of its own, and the same rows. */
record Scenario(Cluster cluster, String name) {
    static final int DAYS = 2;

    private static final int ROWS = 50;
    private static final int BRIEF_STEPS = 6;
    private static final String PIPELINE = """
            pipeline: NAME
            params: {day: }
            trigger:
              topic: deliveries
              filter: {subject: NAME}
              window: {from: data.from, to: data.to}
              params: {day: data.day}
            defaults: {batch_rows: 20, max_rejected: 20%, retries: 6}
            loads:
              items_NAME:
                from: {files: "sftp://vendor/NAME/{day}/items.csv"}
                columns: {id: int, words: varchar(20)}
                into: {table: NAME.items, mode: merge, key: [id], surrogate: item_key, deletes: inactive}
              members_NAME:
                from: {files: "NAME/{day}/members.json"}
                columns: {id: int, words: varchar(20), day: date}
                into: {table: NAME.members, mode: history, key: [id], effective: day}
              moves_NAME:
                from: {files: "NAME/{day}/moves.csv"}
                columns: {id: int, item: {type: int, store: false}, words: varchar(20)}
                lookups: {item_key: {table: NAME.items, match: {id: item}}}
                into: {table: NAME.moves, mode: append}
              sales_NAME:
                from: {files: "NAME/{day}/sales.zip"}
                columns: {id: int, words: varchar(20), day: date}
                into: {table: NAME.sales, mode: window, column: day, key: [id]}
              prices_NAME:
                from: {files: "NAME/{day}/prices.parquet"}
                columns: {id: int, words: varchar(20)}
                into: {table: NAME.prices, mode: replace}
              stock_NAME:
                from: {connection: erp, query: "SELECT id, words, version FROM NAME.erp WHERE delivery <= :day", watermark: version}
                shards: 2
                timeout: «5s|20s»
                into: {table: NAME.stock, mode: merge, key: [id]}
              leads_NAME:
                from: {connection: crm, path: "/{day}", rows: data, paging: {cursor: meta.next, param: after}}
                columns: {id: int, word: varchar(20)}
                into: {table: NAME.leads, mode: append, key: [id]}
              notes_NAME:
                from: {files: "NAME/{day}/notes.csv"}
                columns: {id: int, words: varchar(20)}
            steps:
              read_NAME:
                sql: >
                  INSERT INTO NAME.notes SELECT id, words FROM staging.notes_NAME_valid v
                  WHERE NOT EXISTS (SELECT 1 FROM NAME.notes n WHERE n.id = v.id AND n.words = v.words)
                writes: [NAME.notes]
              tally_NAME:
                sql: INSERT INTO NAME.tally SELECT COUNT(*), (SELECT COUNT(*) FROM NAME.notes) FROM NAME.moves
                after: [members_NAME, moves_NAME, sales_NAME, prices_NAME, stock_NAME, leads_NAME, accept_notes_NAME]
            """;

    /** Surrogate keys may have gaps after a rollback, so rows are told by their natural keys. */
    private static final List<String> TARGETS = List.of(
            "SELECT 'items', id, words, is_active FROM NAME.items",
            "SELECT 'members', id, words, valid_from, valid_to, is_current FROM NAME.members",
            "SELECT 'moves', m.id, m.words, i.id FROM NAME.moves m LEFT JOIN NAME.items i ON i.item_key = m.item_key",
            "SELECT 'sales', id, words, day FROM NAME.sales",
            "SELECT 'prices', id, words FROM NAME.prices",
            "SELECT 'stock', id, words, version FROM NAME.stock",
            "SELECT 'leads', id, word FROM NAME.leads",
            "SELECT 'brief', delivery, step FROM NAME.brief",
            "SELECT 'notes', id, words FROM NAME.notes",
            "SELECT 'tally', moves, notes FROM NAME.tally");

    void setUp() {
        Stream.of(
                        "CREATE SCHEMA NAME",
                        "CREATE TABLE NAME.moves (id int, words varchar(20), item_key bigint)",
                        "CREATE TABLE NAME.notes (id int, words varchar(20))",
                        "CREATE TABLE NAME.tally (moves int, notes int)",
                        "CREATE TABLE NAME.brief (delivery varchar(9), step int)",
                        "CREATE TABLE NAME.erp (id int, words varchar(20), version int, delivery int)")
                .map(this::named)
                .forEach(cluster.warehouse::execute);
        for (int day = 1; day <= DAYS; day++) {
            deliver(day);
        }
        cluster.project.write(
                "pipelines/faults.yaml",
                cluster.warehouse.inDialect(named(PIPELINE
                        + IntStream.range(0, BRIEF_STEPS)
                                .mapToObj(
                                        "  brief%1$d_NAME: {sql: \"INSERT INTO NAME.brief VALUES (:day, %1$d)\", writes: [], after: [tally_NAME]}\n"
                                                ::formatted)
                                .collect(joining()))));
        cluster.project.lading("apply").succeeds();
    }

    /** Behind proxies on a busy machine no step is brief, so the first day's times are set. The second day's then share events. */
    void makeStepsBrief() {
        Waits.patiently()
                .ignoreException(DatabaseException.class)
                .untilAsserted(
                        () -> cluster.control.execute(
                                named(
                                        "UPDATE etl.lading_attempt SET finished_at = reserved_at WHERE outcome = 'COMPLETED' AND step_name LIKE 'brief%NAME'")));
    }

    /** The API's pages for a day, which is the path. */
    static void answer(TestApi.Request request) throws Exception {
        TestApi.byCursor(idsOf(Integer.parseInt(request.path().substring(1))), 15)
                .handle(request);
    }

    /** A row of the second chunk of that day's moves. */
    static int someMove(int day) {
        return day * 1000 + 36;
    }

    /** The two days' windows overlap. */
    String event(int day, String id) {
        return """
                {"specversion": "1.0", "type": "delivered", "source": "harness", "subject": "%s", "id": "%1$s-%s",
                 "data": {"day": %d, "from": "2026-01-0%3$d", "to": "2026-01-0%d"}}""".formatted(name, id, day, day + 3);
    }

    List<String> targets() {
        return TARGETS.stream()
                .flatMap(query -> cluster.warehouse.rows(named(query)).stream())
                .sorted()
                .toList();
    }

    /** Those that loads write, and so an undo takes back. */
    List<String> loadedTargets() {
        return targets().stream()
                .filter(row -> !row.matches("(notes|tally|brief)\\|.*"))
                .toList();
    }

    /** The counts in the control store, and the faults in the ledger. */
    List<String> accounts() {
        return Stream.concat(
                        cluster
                                .ask(
                                        named(
                                                "SELECT a.load_name, b.window_start, a.rows_staged, a.rows_rejected, rows_superseded, rows_inserted, rows_updated, rows_unchanged, rows_deleted"
                                                        + " FROM etl.load_accounts a JOIN etl.batch_control b ON b.batch_id = a.batch_id WHERE b.pipeline_name = 'NAME'"))
                                .stream(),
                        cluster
                                .warehouse
                                .rows(
                                        named(
                                                "SELECT source_file, source_line, error_type FROM etl.data_quality_log WHERE load_name LIKE '%NAME'"))
                                .stream())
                .map(row -> row.replace(name, ""))
                .sorted()
                .toList();
    }

    String named(String text) {
        return text.replace("NAME", name);
    }

    /** From one day to the next, ten keys go, ten come and a third change. Each file has a faulty row and a repeated key. */
    private void deliver(int day) {
        List<Integer> ids = idsOf(day);
        Function<Integer, String> words = id -> "w" + (id % 3 == 0 ? id * day : id);
        Map<String, Function<Integer, String>> files = Map.of(
                "items", id -> id + "," + words.apply(id) + ",2026-01-01,0",
                "members", id -> id + "," + words.apply(id) + ",2026-01-0" + day + ",0",
                "moves",
                        id -> (day * 1000 + id - 10 * (day - 1)) + "," + words.apply(id) + ",2026-01-01,"
                                + (id % 17 == 0 ? 999 : id),
                "sales", id -> id + "," + words.apply(id) + ",2026-01-0" + (day + id % 3) + ",0",
                "prices", id -> id + "," + words.apply(id) + ",2026-01-01,0",
                "notes", id -> id + "," + words.apply(id) + ",2026-01-01,0");
        files.forEach((file, row) -> write(
                name + "/" + day + "/" + file,
                Stream.concat(
                                Stream.concat(ids.stream(), Stream.of(ids.get(ROWS - 1)))
                                        .map(row),
                                Stream.of("-1," + "long".repeat(9) + ",2026-01-03,0"))
                        .toList()));
        cluster.warehouse.execute(named("INSERT INTO NAME.erp VALUES ")
                + ids.stream()
                        .map(id -> "(%d, '%s', %d, %d)".formatted(id, words.apply(id), day * 1000 + id, day))
                        .collect(joining(", ")));
    }

    /** In the format, and the place, that its load reads. */
    private void write(String path, List<String> rows) {
        String csv = "id,words,day,item\n" + String.join("\n", rows) + "\n";
        List<String[]> fields = rows.stream().map(row -> row.split(",")).toList();
        switch (StringUtils.substringAfterLast(path, '/')) {
            case "items" -> cluster.vendor.put(path + ".csv", csv);
            case "members" ->
                cluster.project.write(
                        path + ".json",
                        Json.write(fields.stream()
                                .map(row -> new TreeMap<>(Map.of("id", row[0], "words", row[1], "day", row[2])))
                                .toList()));
            case "sales" -> cluster.project.write(path + ".zip", Packed.zip("sales.csv", csv));
            case "prices" ->
                cluster.project.write(
                        path + ".parquet",
                        Packed.parquet(
                                "required int32 id; required binary words (STRING);",
                                fields,
                                (row, group) -> group.append("id", Integer.parseInt(row[0]))
                                        .append("words", row[1])));
            default -> cluster.project.write(path + ".csv", csv);
        }
    }

    private static List<Integer> idsOf(int day) {
        return IntStream.range(10 * day, 10 * day + ROWS).boxed().toList();
    }
}
