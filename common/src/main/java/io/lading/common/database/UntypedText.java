package io.lading.common.database;

/** A bound value that takes the type of whatever it meets, as a quoted literal does. */
public record UntypedText(String text) {}
