package io.lading.common.control;

import io.lading.common.database.Sql;
import io.lading.common.settings.Secrets;

/** What a person did and why, or what Lading has changed by itself. */
public record Audit(String actor, String action, String subject, String detail) {
    /** The actor of what no person did. */
    public static final String LADING = "lading";

    /** Its subject is an alert's incident, and its detail starts with the route that was taken out before it had the alert. */
    static final String DROPPED_ALERT = "drop alert";

    /** A change in a source's tables that a run has met. */
    public static Audit ofDrift(long batchId, String load, String change) {
        return new Audit(LADING, "drift", "run " + batchId + ", load " + load, change);
    }

    Sql fill(Sql statement) {
        return statement
                .with("actor", actor)
                .with("action", action)
                .with("subject", subject)
                .with("detail", Secrets.redact(detail));
    }
}
