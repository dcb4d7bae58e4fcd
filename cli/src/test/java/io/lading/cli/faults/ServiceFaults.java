package io.lading.cli.faults;

import io.lading.cli.support.Topics;
import io.lading.common.event.Broker;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** What goes wrong with the database server and the broker. */
final class ServiceFaults {
    private ServiceFaults() {}

    static Callable<Optional<Instant>> crashDatabase(Round round, SplittableRandom random) {
        return midRun(round, random, round.cluster::crashDatabase);
    }

    static Callable<Optional<Instant>> hideDatabase(Round round, SplittableRandom random) {
        return midRun(round, random, () -> {
            round.cluster.setDatabaseDown(true);
            Fault.last(round.cluster.lease.plusSeconds(1));
            round.cluster.setDatabaseDown(false);
        });
    }

    /** The backup is from before the run or from its first half. The restore comes later in it, or after it. */
    static Callable<Optional<Instant>> restoreControlStore(Round round, SplittableRandom random) {
        Cluster cluster = round.cluster;
        int half = round.commits(Member.Role.WORKER) / 2;
        Callable<Optional<Instant>> backUp;
        if (random.nextInt(3) == 0) {
            cluster.backUpControlStore();
            round.runs();
            backUp = () -> Optional.of(Instant.now());
        } else {
            backUp = Fault.at(
                    round,
                    Member.Role.WORKER,
                    Commits.Moment.AFTER,
                    random.nextInt(half),
                    held -> cluster.backUpControlStore());
        }
        Callable<Optional<Instant>> later = Fault.at(
                round,
                Member.Role.WORKER,
                Commits.Moment.BEFORE,
                half + random.nextInt(half * 3 / 2),
                held -> cluster.restoreControlStore());
        return () -> {
            backUp.call().orElseThrow();
            return later.call().or(() -> {
                cluster.restoreControlStore();
                return Optional.of(Instant.now());
            });
        };
    }

    static Callable<Optional<Instant>> stopBroker(Round round, SplittableRandom random) {
        return midRun(round, random, () -> {
            round.cluster.stopBroker();
            Fault.last(Duration.ofMillis(random.nextInt(2000)));
            round.cluster.startBroker();
        });
    }

    /** The triggers' topic too, which its producer then fills again. */
    static Callable<Optional<Instant>> wipeTopics(Round round, SplittableRandom random) {
        return midRun(round, random, () -> {
            round.cluster.topics().deleteAll();
            round.repeatTriggers();
        });
    }

    /** The recent events of both topics, earlier runs' among them, in any order, and the triggers again. */
    static Callable<Optional<Instant>> replayEvents(Round round, SplittableRandom random) {
        return midRun(round, random, () -> {
            Topics topics = round.cluster.topics();
            List<ProducerRecord<String, String>> events = Stream.of(Broker.STEP_READY, Broker.STEP_FINISHED)
                    .flatMap(topic -> topics.read(topic, 40).stream()
                            .limit(100)
                            .map(event -> new ProducerRecord<String, String>(topic, event)))
                    .collect(Collectors.toList());
            Collections.shuffle(events, new Random(random.nextLong()));
            topics.send(events);
            round.repeatTriggers();
        });
    }

    private static Callable<Optional<Instant>> midRun(Round round, SplittableRandom random, Runnable strike) {
        return Fault.at(round, Member.Role.WORKER, Commits.Moment.BEFORE, random, held -> {
            held.close();
            strike.run();
        });
    }
}
