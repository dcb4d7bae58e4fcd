package io.lading.benchmark;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** A lower bound rather than a like peer: one process, no history, and a counter in memory for the join. */
final class DbSchedulerSteps implements AutoCloseable {
    private final OneTimeTask<Void> task = Tasks.oneTime("step").execute((instance, context) -> stepDone());
    private final Scheduler scheduler;
    private final AtomicInteger unended = new AtomicInteger();
    private final AtomicLong stepsRun = new AtomicLong();
    private final Queue<Integer> stages = new ConcurrentLinkedQueue<>();
    private final Semaphore ended = new Semaphore(0);

    DbSchedulerSteps(Server server) {
        server.execute("""
      CREATE TABLE scheduled_tasks (
          task_name text, task_instance text, task_data bytea, execution_time timestamptz NOT NULL, picked boolean NOT NULL,
          picked_by text, last_success timestamptz, last_failure timestamptz, consecutive_failures int,
          last_heartbeat timestamptz, version bigint NOT NULL, priority smallint, PRIMARY KEY (task_name, task_instance))""", "CREATE INDEX ON scheduled_tasks (execution_time)");
        this.scheduler = Scheduler.create(server.pool(), task)
                .threads(8)
                .enableImmediateExecution()
                .pollUsingLockAndFetch(1, 4)
                .build();
        scheduler.start();
    }

    Comparison.Sample run(Shape shape) throws Exception {
        stepsRun.set(0);
        stages.addAll(shape.widths());
        double seconds = Comparison.seconds(() -> {
            nextStage();
            ended.acquire();
        });
        return shape.sample(seconds, stepsRun.get(), "");
    }

    @Override
    public void close() {
        scheduler.stop();
    }

    private void stepDone() {
        stepsRun.incrementAndGet();
        if (unended.decrementAndGet() == 0) {
            nextStage();
        }
    }

    private void nextStage() {
        Integer width = stages.poll();
        if (width == null) {
            ended.release();
            return;
        }
        unended.set(width);
        List<TaskInstance<?>> steps = Stream.<TaskInstance<?>>generate(
                        () -> task.instance(UUID.randomUUID().toString()))
                .limit(width)
                .toList();
        if (width == 1) {
            scheduler.schedule(steps.get(0), Instant.now());
        } else {
            scheduler.scheduleBatch(steps, Instant.now());
            scheduler.triggerCheckForDueExecutions();
        }
    }
}
