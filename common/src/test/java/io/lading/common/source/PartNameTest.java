package io.lading.common.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartNameTest {
    @ParameterizedTest
    @CsvSource({
        "p_20261203.csv, 20261203",
        "p_2026-12-03_0600.csv, 20261203",
        "p_2026-12.csv, 202612",
        "p_202612.csv, ''",
        "p_2026-12-01_2026-12-31.csv, 20261201",
        "store_12_34_20261203.csv, 20261203",
        "inbox/2026/12/03/p.csv, 20261203",
        "inbox/2026/12/p_20261203.csv, 20261203",
        "2026/12/04/p_2026-12-03.csv, 20261203",
        "p_03-12-2026_11-30.csv, ''",
        "p_03.12.2026_01.csv, ''",
        "p_03-Dec-2026_11_30.csv, ''"
    })
    void aDateHasItsYearFirst(String name, String digits) {
        assertThat(new PartName(name).date().orElse("")).isEqualTo(digits);
    }

    @ParameterizedTest
    @CsvSource({
        "p_30112026.csv, p_01122026.csv, -1",
        "p_12.31.2026.csv, p_01.01.2027.csv, -1",
        "p_02-12-2026.csv, p_01-12-2026.csv, 1",
        "p_02112026.csv, p_01122026.csv, 0"
    })
    void datesWithTheYearLastTellTheOrderWhereAllReadingsAgree(String name, String other, int order) {
        assertThat(new PartName(name).byDate(new PartName(other))).isEqualTo(order);
    }
}
