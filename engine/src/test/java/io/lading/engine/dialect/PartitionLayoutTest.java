package io.lading.engine.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.database.Sql;
import io.lading.engine.write.PartitionSwitch;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartitionLayoutTest {
    @Test
    void theTwinGetsEveryIndexAndEachPartitionIsSwitched() {
        PartitionSwitch steps = new PartitionLayout(
                        Sql.text("months"),
                        Sql.text("day"),
                        2,
                        3,
                        List.of(
                                new PartitionLayout.Index(5, false, null, List.of(), List.of(), null, "COLUMNSTORE"),
                                new PartitionLayout.Index(
                                        2,
                                        true,
                                        "PRIMARY KEY",
                                        List.of(Sql.text("id"), Sql.text("day DESC")),
                                        List.of(),
                                        null,
                                        "PAGE"),
                                new PartitionLayout.Index(
                                        2,
                                        false,
                                        null,
                                        List.of(Sql.text("shop")),
                                        List.of(Sql.text("amount")),
                                        "([shop]>(0))",
                                        "NONE")))
                .switchFor(Sql.text("facts"), Sql.text("twin"));
        assertThat(steps.prepare())
                .map(Sql::render)
                .containsExactly(
                        "DROP TABLE IF EXISTS twin",
                        "SELECT TOP (0) * INTO twin FROM facts",
                        "CREATE CLUSTERED INDEX lading_0 ON twin (day) ON months (day)",
                        "CREATE CLUSTERED COLUMNSTORE INDEX lading_0 ON twin WITH (DROP_EXISTING = ON, DATA_COMPRESSION = COLUMNSTORE) ON months (day)",
                        "ALTER TABLE twin ADD PRIMARY KEY NONCLUSTERED (id, day DESC) WITH (DATA_COMPRESSION = PAGE) ON months (day)",
                        "CREATE NONCLUSTERED INDEX lading_2 ON twin (shop) INCLUDE (amount) WHERE ([shop]>(0)) WITH (DATA_COMPRESSION = NONE) ON months (day)");
        assertThat(steps.empty().render()).isEqualTo("TRUNCATE TABLE facts WITH (PARTITIONS (2 TO 3))");
        assertThat(steps.swap())
                .map(Sql::render)
                .containsExactly(
                        "ALTER TABLE twin SWITCH PARTITION 2 TO facts PARTITION 2",
                        "ALTER TABLE twin SWITCH PARTITION 3 TO facts PARTITION 3",
                        "DROP TABLE twin");
    }
}
