package io.lading.server.http;

/** Who is asking. The name goes into the audit trail. */
public record Caller(String name, Role role) {
    /** Each may do all that the one before it may. */
    public enum Role {
        ANYONE,
        VIEWER,
        OPERATOR
    }

    static final Caller UNKNOWN = new Caller("", Role.ANYONE);
}
