package io.lading.common.definition;

import java.util.List;

/** Where a load's rows come from. */
public sealed interface Source permits FileSource, DatabaseSource {
    /** Spellings of NULL besides the empty field. */
    List<String> nulls();

    /** Names it to a person. */
    String label();
}
