package io.lading.common.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.database.postgresql.PostgreSqlDialect;
import io.lading.common.database.sqlserver.SqlServerDialect;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SqlSyntaxTest {
    @Test
    void goSplitsOnlyOutsideStringsNamesAndComments() {
        String first = "SELECT 'a\nGO\n', [b]]\nGO\n] /* /* \nGO\n */ \nGO\n */\n";
        assertThat(new SqlServerDialect().syntax().batches(first + " go 2 -- twice\nGOTO x\nGO\n-- nothing\n"))
                .containsExactly(new ScriptBatch(first, 1, 2), new ScriptBatch("GOTO x\n", 11, 1));
    }

    @Test
    void onlyNamesInCodeAreBound() {
        Sql bound = new PostgreSqlDialect()
                .syntax()
                .bind("SELECT :a, ':a', $x$ :a $x$, b::a, j ? 'k' -- :a", name -> Optional.of(Sql.value(7)));
        assertThat(bound.render()).isEqualTo("SELECT ?, ':a', $x$ :a $x$, b::a, j ?? 'k' -- :a");
        assertThat(bound.values()).containsExactly(7);
    }
}
