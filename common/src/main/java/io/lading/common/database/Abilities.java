package io.lading.common.database;

import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a login may do in its database.
 *
 * @param recoveryModel null where there is none to choose
 */
public record Abilities(
        String product,
        boolean createsSchemas,
        boolean createsTables,
        boolean endsSessions,
        @Nullable String recoveryModel) {

    public static Abilities of(Database database) {
        return database.first(
                        database.dialect().statement("abilities").with("staging", database.stagingSchema()),
                        row -> new Abilities(
                                row.text("product"),
                                row.flag("may_create_schemas"),
                                row.flag("may_create_tables"),
                                row.flag("may_end_sessions"),
                                row.textOrNull("recovery_model")))
                .orElseThrow();
    }

    public static void requireWritable(Session session, Table table) {
        if (session.count(session.dialect()
                        .statement("may-write")
                        .with("name", table.quoted(session.dialect()).render()))
                == 0) {
            throw new LadingException(
                    ErrorCode.PERMISSION_MISSING,
                    "The login lacks SELECT or INSERT on " + table
                            + ". Grant them, and UPDATE and DELETE if the mode needs them.");
        }
    }

    public void requireForLoading() {
        if (!createsTables) {
            throw new LadingException(
                    ErrorCode.PERMISSION_MISSING,
                    "The login may not create tables, which staging needs. Grant it that in the staging schema.");
        }
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (!createsSchemas) {
            warnings.add("The login may not create schemas, so those of Lading and of the targets have to exist.");
        }
        if (!endsSessions) {
            warnings.add(
                    "Without VIEW SERVER STATE and ALTER ANY CONNECTION, a person has to end the session of a frozen worker.");
        }
        if ("FULL".equals(recoveryModel)) {
            warnings.add("The recovery model is FULL, so loads are fully logged. Lading never changes it.");
        }
        return warnings;
    }
}
