package io.lading.engine.spi;

import io.lading.common.database.Session;

/** What one attempt at a step works with. The session is in the database that has the load's target, staging and ledger. */
public record StepContext(Session session, Fences fences, LoadListener listener) {}
