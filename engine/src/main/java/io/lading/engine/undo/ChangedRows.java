package io.lading.engine.undo;

import io.lading.common.database.Sql;
import io.lading.common.database.Table;
import io.lading.common.database.TableColumn;
import io.lading.engine.write.ImageTable;
import io.lading.engine.write.InsertedRows;
import io.lading.engine.write.SideEffects;
import io.lading.engine.write.WriteDialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the rows that are no longer as a load left them, whoever has changed them.
 *
 * @param masksKey whether their keys may not be shown
 * @param isClearing whether the load stopped while it was deleting its window, so that some of its images are of rows that are still there
 */
record ChangedRows(KeptChanges kept, boolean masksKey, boolean isClearing) {

    /** A literal, as a catalog spells it. What the clock or a sequence gave cannot be known. */
    private static final Pattern CONSTANT = Pattern.compile(
            "(?i)\\(*(N?('[^']*')+|-?[\\d.]+|0x\\p{XDigit}*|true|false|null)(\\)|::[\\w .\"]+(\\([\\d,]+\\))?(\\[])?)*");

    List<String> find() {
        List<String> found = new ArrayList<>();
        if (kept.hasImageTable()) {
            (kept.hasKey() ? ofMarks().or(this::ofTakenKeys) : ofMarksWithoutKey()).ifPresent(found::add);
        }
        if (!kept.inserted().areAllKnown()) {
            found.add("The lineage that tells which rows it inserted into " + table() + " has been deleted.");
        } else {
            ofSums().ifPresent(found::add);
            ofOtherColumns().ifPresent(found::add);
        }
        if (found.isEmpty() && !isClearing && kept.count(ImageTable.Side.IMAGE) > 0) {
            effects().uniqueIndexes().forEach(index -> ofUniqueValues(index).ifPresent(found::add));
        }
        return found;
    }

    private Optional<String> ofMarks() {
        return say(
                "Rows of " + table() + " have been changed or deleted since" + byKey(),
                kept.list(
                        kept.inserted().keyText("m"),
                        masksKey,
                        kept.statement("changed-marks").with("unmatched", once(kept.statement("unmatched-marks")))));
    }

    private Optional<String> ofTakenKeys() {
        Sql withImages = once(kept.statement("rows-with-images")
                .with("image_is_current", kept.isCurrent("m"))
                .with("is_current", kept.isCurrent("t"))
                .with("is_uncleared", isClearing ? kept.hasHash(Sql.text("m._lading_hash")) : Sql.text("1 = 0")));
        return say(
                "Rows that it would put back into " + table() + " have been added there again since" + byKey(),
                kept.list(
                        kept.inserted().keyText("t"),
                        masksKey,
                        kept.statement("taken-keys")
                                .with("with_images", withImages)
                                .with("is_marked", kept.isMarked())
                                .with("is_inserted", kept.inserted().condition())));
    }

    private Sql once(Sql query) {
        return kept.images()
                .dialect()
                .template(WriteDialect.Write.EVALUATED_ONCE)
                .with("query", query);
    }

    private Optional<String> ofMarksWithoutKey() {
        long marks = kept.count(ImageTable.Side.MARK);
        long lacking = marks == 0 ? 0 : marks - kept.count(Sql.of("FROM {} t", kept.own()));
        return lacking == 0
                ? Optional.empty()
                : Optional.of("Of the rows that it gave " + table() + ", which has no key to name them by, " + lacking
                        + " have been changed or deleted since.");
    }

    private Optional<String> ofSums() {
        InsertedRows inserted = kept.inserted();
        List<InsertedRows.Difference> groups = inserted.differences(kept.rows());
        if (groups.isEmpty()) {
            return Optional.empty();
        }
        String words = "Rows that it inserted into " + table()
                + " have been changed or deleted since, or others have joined them";
        if (!kept.hasKey()) {
            return Optional.of(words + ".");
        }
        KeptChanges.Listed named = kept.list(
                Sql.text("p.spelled"),
                masksKey,
                Sql.of(
                        "FROM ({}) p WHERE {}",
                        inserted.placed(kept.rows(), Sql.of("{} AS spelled, ", inserted.keyText("t"))),
                        Sql.join(" OR ", groups.stream().limit(100).toList(), InsertedRows.Difference::culprit)));
        return Optional.of(
                named.rows() == 0
                        ? words + ": " + groups.size() + " or more."
                        : words + byKey()
                                + new KeptChanges.Listed(Math.max(named.rows(), groups.size()), named.keys()).spell()
                                + ".");
    }

    /** A column that the load leaves to the table has no part in its checksums. It has to be NULL still, or at its default. */
    private Optional<String> ofOtherColumns() {
        ImageTable images = kept.images();
        List<String> watched = kept.hasKey() && !kept.inserted().areUnmarked()
                ? kept.layout().kept()
                : kept.layout().filled();
        List<TableColumn> others = table().columns().stream()
                .filter(column -> !column.computed() && !column.identity() && !watched.contains(column.name()))
                .toList();
        Map<String, String> defaults =
                others.stream().anyMatch(TableColumn::hasDefault) ? effects().defaults() : Map.of();
        Map<String, Sql> changes = new LinkedHashMap<>();
        for (TableColumn column : others) {
            String given = defaults.get(column.name());
            Sql stored = images.column("t", column.name());
            if (!column.hasDefault()) {
                changes.put(column.name(), Sql.of("{} IS NOT NULL", stored));
            } else if ("".equals(given)) {
                return Optional.of("This login may not see the default of " + column.name() + " in " + table()
                        + ", so nothing tells whether that has been changed. Grant it VIEW DEFINITION on the table.");
            } else if (given != null && CONSTANT.matcher(given).matches()) {
                Sql expected = images.dialect().database().types().as(Sql.text("(" + given + ")"), column);
                changes.put(
                        column.name(),
                        Sql.of(
                                "{} <> {}",
                                images.dialect().database().types().rowHash(Map.of(column, stored)),
                                images.dialect().database().types().rowHash(Map.of(column, expected))));
            }
        }
        return changes.isEmpty()
                ? Optional.empty()
                : say(
                        "Rows that it inserted into " + table() + " have since been given "
                                + String.join(" or ", changes.keySet()) + byKey(),
                        kept.list(
                                kept.hasKey() ? kept.inserted().keyText("t") : Sql.text("'a row'"),
                                masksKey,
                                Sql.of(
                                        "FROM {} t WHERE {}",
                                        kept.added(),
                                        Sql.join(" OR ", List.copyOf(changes.values()), change -> change))));
    }

    /** Whether rows that stay have taken values which a unique index needs for the rows that come back. */
    private Optional<String> ofUniqueValues(SideEffects.UniqueIndex index) {
        ImageTable images = kept.images();
        List<String> columns = index.columns();
        // Among versions a key is unique only in the current ones, which have been looked at.
        boolean isKey = kept.layout().versions()
                ? Set.copyOf(columns).equals(Set.copyOf(kept.layout().key()))
                : kept.hasKey()
                        && kept.layout().overwrites()
                        && columns.containsAll(kept.layout().key());
        if (isKey || !kept.layout().kept().containsAll(columns)) {
            return Optional.empty();
        }
        Sql same = Sql.join(" AND ", columns, name -> {
            Sql staying = images.column("o", name);
            Sql returning = images.column("m", name);
            Sql equal = Sql.of("{} = {}", staying, returning);
            return index.nullsAreEqual()
                            && table().requireColumn(name).nullable()
                            && images.session()
                                    .exists(Sql.of(
                                            "SELECT 1 FROM ({}) m WHERE {} IS NULL",
                                            images.rows(ImageTable.Side.IMAGE),
                                            returning))
                    ? Sql.of("({} OR ({} IS NULL AND {} IS NULL))", equal, staying, returning)
                    : equal;
        });
        return say(
                "Other rows of " + table() + " have since taken values of " + String.join("|", columns)
                        + ", which is unique, from rows that it would put back" + byKey(),
                kept.list(
                        kept.hasKey() ? kept.inserted().keyText("m") : Sql.text("'a row'"),
                        masksKey,
                        Sql.of(
                                "FROM ({}) m WHERE EXISTS (SELECT 1 FROM ({}) o WHERE {})",
                                images.rows(ImageTable.Side.IMAGE),
                                kept.others(),
                                same)));
    }

    private SideEffects effects() {
        return new SideEffects(kept.images().session(), kept.images().dialect(), table());
    }

    private static Optional<String> say(String words, KeptChanges.Listed listed) {
        return listed.rows() == 0 ? Optional.empty() : Optional.of(words + listed.spell() + ".");
    }

    private String byKey() {
        return kept.hasKey() ? ", with " + String.join("|", kept.layout().key()) + ": " : ": ";
    }

    private Table table() {
        return kept.images().table();
    }
}
