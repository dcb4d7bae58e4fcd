package io.lading.benchmark;

import io.lading.common.database.Login;
import io.lading.common.text.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Airflow 3's LocalExecutor on PostgreSQL, with 8 slots. It runs by itself, since its tuned scheduler is busy when idle, and on
 * smaller shapes, which favour it.
 */
final class Airflow {
    private static final List<Shape> SHAPES = List.of(Shape.chain(20), Shape.fan(50));
    private static final String DAGS = """
     from airflow.sdk import DAG, BaseOperator

     class Step(BaseOperator):
         def execute(self, context):
             pass

     for name, widths in %s.items():
         with DAG(name, is_paused_upon_creation=False):
             before = []
             for stage, width in enumerate(widths):
                 own = [Step(task_id=f"s{stage}_{step}") for step in range(width)]
                 for step in own:
                     step.set_upstream(before)
                 before = own
     """;

    private Airflow() {}

    static void measure(Bench bench) throws Exception {
        if (!Bench.isInstalled("airflow")) {
            return;
        }
        Server server = bench.postgres();
        int port = Bench.freePort();
        Map<String, String> settings = settings(bench, server.login(), port);
        bench.write(
                "dags/shapes.py",
                DAGS.formatted(Json.write(SHAPES.stream().collect(Collectors.toMap(Shape::name, Shape::widths)))));
        bench.run(settings, "airflow", "db", "migrate");
        bench.run(settings, "airflow", "dags", "reserialize");
        bench.serve(
                settings,
                "airflow",
                "api-server",
                "--apps",
                "execution",
                "--workers",
                "1",
                "--host",
                "127.0.0.1",
                "--port",
                String.valueOf(port));
        bench.serve(settings, "airflow", "scheduler", "--skip-serve-logs");
        bench.awaitListener(port);

        for (Shape shape : SHAPES) {
            bench.comparison(shape.steps() + " steps", shape.unit())
                    .add("Airflow", () -> {
                        String id = UUID.randomUUID().toString();
                        String ofRun = " WHERE run_id = '" + id + "'";
                        bench.run(settings, "airflow", "dags", "trigger", "--run-id", id, shape.name());
                        bench.await(
                                Duration.ofMillis(500),
                                () -> server.number("SELECT COUNT(end_date) FROM dag_run" + ofRun) == 1);
                        long succeeded =
                                server.number("SELECT COUNT(*) FROM task_instance" + ofRun + " AND state = 'success'");
                        if (succeeded != shape.steps()) {
                            throw new IllegalStateException("Only " + succeeded + " of Airflow's tasks succeeded.");
                        }
                        return shape.sample(
                                server.seconds("SELECT start_date, end_date FROM dag_run" + ofRun), succeeded, "");
                    })
                    .print(1);
        }
    }

    private static Map<String, String> settings(Bench bench, Login login, int port) {
        Map<String, String> settings =
                new HashMap<>(Map.of("AIRFLOW_HOME", bench.folder().toString()));
        Map.of(
                        "DATABASE__SQL_ALCHEMY_CONN",
                                login.url()
                                        .replace(
                                                "jdbc:postgresql://",
                                                "postgresql+psycopg2://" + login.user() + ":" + login.password() + "@"),
                        "CORE__EXECUTION_API_SERVER_URL", "http://127.0.0.1:" + port + "/execution/",
                        "API_AUTH__JWT_SECRET", UUID.randomUUID() + "" + UUID.randomUUID(),
                        "CORE__EXECUTOR", "LocalExecutor",
                        "CORE__LOAD_EXAMPLES", "False",
                        "CORE__PARALLELISM", "8",
                        "CORE__MAX_ACTIVE_TASKS_PER_DAG", "8",
                        "SCHEDULER__SCHEDULER_IDLE_SLEEP_TIME", "0.05",
                        "SCHEDULER__MAX_TIS_PER_QUERY", "8",
                        "LOGGING__LOGGING_LEVEL", "WARNING")
                .forEach((name, value) -> settings.put("AIRFLOW__" + name, value));
        return settings;
    }
}
