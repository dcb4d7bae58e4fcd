package io.lading.common.database.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.error.ErrorCode;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlServerErrorsTest {
    @ParameterizedTest
    @CsvSource({
        "976, DB_DISCONNECTED",
        "978, DB_DISCONNECTED",
        "983, DB_DISCONNECTED",
        "988, DB_DISCONNECTED",
        "922, DB_DISCONNECTED",
        "41301, DB_CONFLICT",
        "41302, DB_CONFLICT",
        "41305, DB_CONFLICT",
        "41325, DB_CONFLICT",
        "41368, DB_REFUSED",
        "4060, DB_REFUSED"
    })
    void anErrorIsSortedByItsNumber(int number, ErrorCode code) {
        SQLException error = new SQLException("refused", "S0001", number);

        assertThat(SqlServerErrors.translate(error).code()).isEqualTo(code);
        assertThat(SqlServerErrors.translate(new SQLException("Unable to retrieve column metadata.", error))
                        .code())
                .as("as the bulk copy wraps it")
                .isEqualTo(code);
        assertThat(SqlServerErrors.translate(new SQLException("reset", new IOException(error)))
                        .code())
                .as("as the reading of a value wraps it")
                .isEqualTo(code);
        assertThat(new SqlServerDialect().mayBeFailover(error)).isEqualTo(number == 4060);
    }
}
