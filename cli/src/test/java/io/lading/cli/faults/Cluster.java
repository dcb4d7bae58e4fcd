package io.lading.cli.faults;

import io.lading.cli.support.Project;
import io.lading.cli.support.Proxy;
import io.lading.cli.support.Started;
import io.lading.cli.support.Topics;
import io.lading.common.connection.Connections;
import io.lading.common.database.DatabaseException;
import io.lading.common.database.Login;
import io.lading.common.settings.Settings;
import io.lading.embedded.EmbeddedKafka;
import io.lading.embedded.EmbeddedPostgres;
import io.lading.embedded.StateFolder;
import io.lading.engine.support.Engine;
import io.lading.engine.support.Io;
import io.lading.engine.support.Ports;
import io.lading.engine.support.TestApi;
import io.lading.engine.support.TestSftp;
import io.lading.engine.support.Waits;
import io.lading.engine.support.Warehouse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Two coordinators and three workers, with a broker of their own, a control store and a warehouse. On PostgreSQL the server is their own too. */
final class Cluster implements AutoCloseable {
    private static final String TRIGGER_TOPIC = "deliveries";

    final Project project;
    final Warehouse control;
    final Warehouse warehouse;
    final Commits commits;
    final TestSftp vendor;
    final TestApi crm = new TestApi();
    final Duration lease;
    final List<Member> members = new ArrayList<>();

    private final StateFolder state;
    private final int kafkaPort = Ports.free();
    private final Proxy ownWay;
    private final Engine engine;
    private volatile int databasePort;
    private EmbeddedPostgres postgres;
    private EmbeddedKafka kafka;

    /** @param resources which the processes take before their own */
    Cluster(Engine kind, String dispatch, Path folder, Path resources) {
        this.state = StateFolder.of(folder);
        Engine server = kind;
        if (kind.isSqlServer()) {
            databasePort = Proxy.portOf(kind.serverUrl());
        } else {
            Login login = startPostgres();
            server = new Engine(kind.name(), login.url(), login.user(), login.password());
        }
        this.lease = Duration.ofSeconds(kind.pick(4, 8));
        this.kafka = new EmbeddedKafka(state, kafkaPort);
        this.ownWay = new Proxy(() -> databasePort, link -> new Proxy.Tap() {});
        this.engine = new Engine(server.name(), ownWay.reroute(server.serverUrl()), server.user(), server.password());
        this.commits = new Commits(kind.isSqlServer());
        this.control = new Warehouse(engine);
        this.warehouse = new Warehouse(engine);
        this.project = new Project(folder);
        control.settings().forEach(project::set);
        project.overrideResources(resources);
        project.set(Settings.KAFKA_SERVERS, "127.0.0.1:" + kafkaPort)
                .set("LADING_DISPATCH", dispatch)
                .set("LADING_LEASE", lease.toSeconds() + "s")
                .set("LADING_DRAIN", "5s")
                .set("LADING_WORKER_SLOTS", "2")
                .set("WAREHOUSE_URL", warehouse.login().url());
        String login =
                "{url: \"${env:WAREHOUSE_URL}\", user: \"${env:LADING_DATABASE_USER}\", password: \"${env:LADING_DATABASE_PASSWORD}\"}";
        this.vendor = new TestSftp(Io.get(() -> Files.createDirectories(folder.resolve("vendor"))));
        project.set("VENDOR_PASSWORD", TestSftp.PASSWORD)
                .write(
                        "lading.yaml",
                        "connections:\n  warehouse: %1$s\n  erp: %1$s\n  crm: {url: '%2$s', auth: none}\n  %3$s\n"
                                .formatted(login, crm.url(), vendor.connection(TestSftp.BY_PASSWORD)));
        project.lading("migrate").succeeds();
        Witness.install(warehouse);
        Stream.of(
                        Member.Role.COORDINATOR,
                        Member.Role.COORDINATOR,
                        Member.Role.WORKER,
                        Member.Role.WORKER,
                        Member.Role.WORKER)
                .forEach(role -> members.add(new Member(role, () -> databasePort, commits, this::start)));
        awaitReady();
    }

    Engine engine() {
        return engine;
    }

    void awaitReady() {
        members.forEach(member -> member.process().awaitSaying("is ready."));
    }

    Topics topics() {
        return new Topics("127.0.0.1:" + kafkaPort);
    }

    void trigger(String event) {
        topics().send(TRIGGER_TOPIC, event);
    }

    /** The control store as the harness sees it, once it can be reached. */
    List<String> ask(String query) {
        return Waits.patiently()
                .pollDelay(Duration.ZERO)
                .ignoreException(DatabaseException.class)
                .until(() -> control.rows(query), rows -> true);
    }

    void setDatabaseDown(boolean down) {
        members.forEach(member -> member.proxy().setDown(down));
    }

    /** SIGQUIT stops PostgreSQL with no checkpoint, so it recovers as from a crash, and empties its unlogged tables. */
    void crashDatabase() {
        long pid = Long.parseLong(Io.get(() -> Files.readAllLines(state.path().resolve("postgres/postmaster.pid")))
                .get(0));
        Io.get(() -> new ProcessBuilder("sh", "-c", "kill -QUIT " + pid).start().waitFor());
        Waits.patiently().until(() -> !Files.exists(state.path().resolve("postgres/postmaster.pid")));
        postgres.close();
        startPostgres();
    }

    void stopBroker() {
        kafka.close();
    }

    void startBroker() {
        kafka = new EmbeddedKafka(state, kafkaPort);
    }

    void backUpControlStore() {
        engine.administer("DROP DATABASE IF EXISTS backup");
        engine.administer("ALTER DATABASE \"" + control.name() + "\" ALLOW_CONNECTIONS false");
        engine.administer(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '" + control.name() + "'");
        engine.administer("CREATE DATABASE backup TEMPLATE \"" + control.name() + "\"");
        engine.administer("ALTER DATABASE \"" + control.name() + "\" ALLOW_CONNECTIONS true");
    }

    /** Under the running processes, whose connections to the warehouse stay as they are. */
    void restoreControlStore() {
        engine.administer("DROP DATABASE \"" + control.name() + "\" WITH (FORCE)");
        engine.administer("ALTER DATABASE backup RENAME TO \"" + control.name() + "\"");
    }

    @Override
    public void close() {
        members.forEach(Member::close);
        vendor.close();
        crm.close();
        control.close();
        warehouse.close();
        ownWay.close();
        kafka.close();
        if (postgres != null) {
            postgres.close();
        }
    }

    private Login startPostgres() {
        postgres = new EmbeddedPostgres(state);
        Login login = Connections.warehouseLogin(new Settings(postgres.settings()), state.path());
        databasePort = Proxy.portOf(login.url());
        return login;
    }

    private Started start(Member member) {
        return project.start(
                Map.of(
                        Settings.DATABASE_URL,
                        member.proxy().reroute(control.login().url()),
                        "WAREHOUSE_URL",
                        member.proxy().reroute(warehouse.login().url())),
                member.role().name().toLowerCase(Locale.ROOT));
    }
}
