package io.lading.engine.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.LoadContract;
import io.lading.engine.support.RunResult;
import org.junit.jupiter.api.Test;

class JsonDocumentsTest extends LoadContract {
    private RunResult deliverJson(String from, String json) {
        load(
                "{from: {files: a.json%s}, columns: {id: int, price: 'decimal(20,2)'}, max_rejected: 1, into: {table: items, mode: replace}}"
                        .formatted(from));
        project.write("a.json", json);
        return run();
    }

    @Test
    void theArrayIsFoundAndItsRowsAreKnownByTheirPlaces() {
        deliverJson("", "\uFEFF [\r\n{\"id\": 1, \"price\": 123456789012345678.91}]")
                .succeeds();
        assertThat(contents("items")).containsExactly("1|123456789012345678.91");
        deliverJson(
                        ", rows: result.value",
                        "{\"other\": {\"value\": [{\"id\": 9}]}, \"result\": {\"n\": 3, \"value\": [{\"id\": 2}, null, {\"id\": 3}]}, \"more\": [1]}")
                .succeeds();
        assertThat(contents("items")).containsExactly("2|NULL", "3|NULL");
        assertThat(faults()).containsExactly("2|MALFORMED_ROW|NULL");
    }

    @Test
    void aDocumentThatIsNotWholeLoadsNothing() {
        deliverJson(", rows: data", "{\"data\": [{\"id\": 1}], \"next\": ").fails("a.json is cut short");
        deliverJson(", rows: data", "{\"data\": [{\"id\": 1}]}\n{\"data\": [{\"id\": 2}]}")
                .fails("more after the end");
        deliverJson(", rows: data", "{\"items\": [{\"id\": 1}]}").fails("no array at 'data'");
        deliverJson("", "[{\"id\": 1},\n{\"id\": 2,}]").fails("not valid JSON, in line 2");
        deliverJson("", "[{\"id\": [" + "1,".repeat(2_200_000) + "1]}]").fails("over the limit");
        assertThat(warehouse.has("items")).isFalse();
    }
}
