package io.lading.engine.dialect;

import io.lading.common.database.Sql;
import io.lading.common.database.SqlFile;
import io.lading.engine.write.LoadDialect;
import java.util.Locale;

/** A dialect whose templates are in loads.NAME.sql, where DELETE_SOME is called delete-some. */
interface TemplateDialect extends LoadDialect {
    default Sql statement(String name) {
        return SqlFile.of(TemplateDialect.class, "loads", database().name()).get(name);
    }

    @Override
    default Sql template(Template which) {
        return named(which);
    }

    @Override
    default Sql template(Write which) {
        return named(which);
    }

    private Sql named(Enum<?> which) {
        return statement(which.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }
}
