package io.lading.common.database;

/** A session in its server. The number alone could be a later session's; the login time is empty if it cannot be seen. */
public record SessionId(int id, String loginTime) {}
