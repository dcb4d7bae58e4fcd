package io.lading.engine.ledger;

import io.lading.common.database.Sql;
import java.util.ArrayList;
import java.util.List;

/** Between a row's place in its load, which counts and checkpoints go by, and its number in staging. Without shards they are equal. */
public record RowNumbers(List<Shard> shards) {
    /** Of the row at this place, counted from 1; 0 for 0. */
    public long numberAt(long place) {
        long left = place;
        for (Shard shard : shards) {
            if (left <= shard.rows()) {
                return shard.base() + left;
            }
            left -= shard.rows();
        }
        return place;
    }

    public Sql placeOf(Sql number) {
        List<Sql> cases = new ArrayList<>();
        long before = 0;
        for (Shard shard : shards) {
            cases.add(Sql.of(
                    "WHEN {} <= {} THEN {}",
                    number,
                    Sql.number(shard.base() + shard.rows()),
                    Sql.number(shard.base() - before)));
            before += shard.rows();
        }
        return cases.isEmpty() ? number : Sql.of("{} - CAST(CASE {} END AS bigint)", number, Sql.join(" ", cases));
    }
}
