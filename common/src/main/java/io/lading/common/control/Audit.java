package io.lading.common.control;

import io.lading.common.database.Sql;
import io.lading.common.settings.Secrets;

/** What a person did, and why. */
public record Audit(String actor, String action, String subject, String detail) {
    Sql fill(Sql statement) {
        return statement
                .with("actor", actor)
                .with("action", action)
                .with("subject", subject)
                .with("detail", Secrets.redact(detail));
    }
}
