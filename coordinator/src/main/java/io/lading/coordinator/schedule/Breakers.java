package io.lading.coordinator.schedule;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.lading.common.control.Outcome;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Holds steps back from a connection whose database is down. */
final class Breakers {
    private static final int FAILURES_IN_A_ROW = 3;

    private final CircuitBreakerRegistry registry = CircuitBreakerRegistry.of(CircuitBreakerConfig.custom()
            .slidingWindowSize(FAILURES_IN_A_ROW)
            .minimumNumberOfCalls(FAILURES_IN_A_ROW)
            .failureRateThreshold(100)
            .waitDurationInOpenState(Duration.ofSeconds(10))
            .permittedNumberOfCallsInHalfOpenState(1)
            .build());

    /** No permit is kept: a trial step may run for hours, and another coordinator may hear how it ends. */
    boolean allows(String connection) {
        CircuitBreaker breaker = registry.circuitBreaker(connection);
        boolean allowed = breaker.tryAcquirePermission();
        if (allowed) {
            breaker.releasePermission();
        }
        return allowed;
    }

    void record(String connection, Outcome outcome) {
        CircuitBreaker breaker = registry.circuitBreaker(connection);
        if (outcome == Outcome.UNAVAILABLE) {
            breaker.onError(
                    0, TimeUnit.SECONDS, new LadingException(ErrorCode.DB_UNAVAILABLE, connection + " is unavailable"));
        } else if (outcome != Outcome.LOST && outcome != Outcome.DISCONNECTED) {
            breaker.onSuccess(0, TimeUnit.SECONDS);
        }
    }
}
