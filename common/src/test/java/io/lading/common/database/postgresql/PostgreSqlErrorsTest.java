package io.lading.common.database.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.error.ErrorCode;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgreSqlErrorsTest {
    /** An administrator, idle_session_timeout and idle_in_transaction_session_timeout. */
    @ParameterizedTest
    @ValueSource(strings = {"57P01", "57P05", "25P03"})
    void aSessionThatTheServerEndsIsALostConnection(String state) {
        assertThat(new PostgreSqlDialect()
                        .translate(new SQLException("terminating connection", state))
                        .code())
                .isEqualTo(ErrorCode.DB_DISCONNECTED);
    }
}
