package io.lading.common.database;

/** The part of a script between two GO lines, and how many times it runs. */
public record ScriptBatch(String text, int firstLine, int times) {}
