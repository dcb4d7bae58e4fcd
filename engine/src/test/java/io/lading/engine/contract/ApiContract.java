package io.lading.engine.contract;

import io.lading.engine.support.LoadContract;
import io.lading.engine.support.TestApi;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A load of items from the API crm. */
abstract class ApiContract extends LoadContract {
    static final String CURSOR = "rows: data, paging: {cursor: meta.next, param: after}";
    static final String MERGE = "mode: merge, key: [id]";
    static final List<Integer> SEVEN = List.of(1, 2, 3, 4, 5, 6, 7);

    final TestApi api = new TestApi();

    @BeforeEach
    void connectPlainly() {
        connect("auth: none");
    }

    @AfterEach
    void stopApi() {
        api.close();
    }

    void connect(String keys) {
        project.write("lading.yaml", "connections: {crm: {url: '%s/v2', %s}}".formatted(api.url(), keys));
    }

    void items(String from, String into) {
        load(
                "{from: {connection: crm, path: /items, %s}, columns: {id: int, word: varchar(9)}, into: {table: items, %s}}"
                        .formatted(from, into));
    }

    List<Integer> ids() {
        return warehouse.rows("SELECT id FROM items ORDER BY id").stream()
                .map(Integer::valueOf)
                .toList();
    }

    static String page(List<Integer> ids, int from, int size) {
        return TestApi.items(ids.subList(Math.min(from, ids.size()), Math.min(from + size, ids.size())));
    }
}
