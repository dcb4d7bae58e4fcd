package io.lading.benchmark;

import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Ordinary activities on Temporal's development server, with its transfer queue unthrottled and SQLite in WAL mode. */
public final class TemporalSteps {
    private static final String QUEUE = "benchmark";

    private final WorkflowClient client;
    private final AtomicLong stepsRun = new AtomicLong();

    /** A step. */
    @ActivityInterface
    public interface Empty {
        void step();
    }

    /** A shape. */
    @WorkflowInterface
    public interface Stages {
        @WorkflowMethod
        void run(List<Integer> widths);
    }

    /** Runs each stage's steps at once. */
    public static final class InTurn implements Stages {
        @Override
        public void run(List<Integer> widths) {
            Empty empty = Workflow.newActivityStub(
                    Empty.class,
                    ActivityOptions.newBuilder()
                            .setStartToCloseTimeout(Duration.ofMinutes(1))
                            .build());
            widths.forEach(width -> Promise.allOf(Stream.generate(() -> Async.procedure(empty::step))
                            .limit(width)
                            .toList())
                    .get());
        }
    }

    TemporalSteps(Bench bench) throws Exception {
        int port = Bench.freePort();
        bench.serve(
                Map.of("TEMPORAL_VERSION_CHECK_DISABLED", "true"),
                "temporal",
                "server",
                "start-dev",
                "--headless",
                "--ip",
                "127.0.0.1",
                "--port",
                String.valueOf(port),
                "--db-filename",
                "temporal.db",
                "--sqlite-pragma",
                "journal_mode=WAL",
                "--sqlite-pragma",
                "synchronous=FULL",
                "--dynamic-config-value",
                "history.transferProcessorMaxPollRPS=1000");
        bench.awaitListener(port);
        WorkflowServiceStubs service = WorkflowServiceStubs.newServiceStubs(WorkflowServiceStubsOptions.newBuilder()
                .setTarget("127.0.0.1:" + port)
                .build());
        bench.keep(service::shutdownNow);
        this.client = WorkflowClient.newInstance(service);
        WorkerFactory factory = WorkerFactory.newInstance(client);
        Worker worker = factory.newWorker(
                QUEUE,
                WorkerOptions.newBuilder()
                        .setMaxConcurrentActivityExecutionSize(8)
                        .setMaxConcurrentActivityTaskPollers(8)
                        .build());
        worker.registerWorkflowImplementationTypes(InTurn.class);
        worker.registerActivitiesImplementations(new Empty() {
            @Override
            public void step() {
                stepsRun.incrementAndGet();
            }
        });
        factory.start();
        bench.keep(factory::shutdownNow);
    }

    Comparison.Sample run(Shape shape) throws Exception {
        stepsRun.set(0);
        Stages stages = client.newWorkflowStub(
                Stages.class, WorkflowOptions.newBuilder().setTaskQueue(QUEUE).build());
        double seconds = Comparison.seconds(() -> stages.run(shape.widths()));
        return shape.sample(seconds, stepsRun.get(), "");
    }
}
