package io.lading.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.cli.support.Started;
import io.lading.cli.support.Topics;
import io.lading.common.text.Shell;
import io.lading.embedded.EmbeddedKafka;
import io.lading.engine.support.Ports;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A real broker that takes only SCRAM over TLS from its clients, and enforces ACLs. */
final class SecuredKafka implements AutoCloseable {
    static final String USER = "lading";
    static final String STRANGER = "stranger";
    static final String PASSWORD = "a \"quoted\" \\ password";

    private final String clients = "127.0.0.1:" + Ports.free();
    private final String administrators = "127.0.0.1:" + Ports.free();
    private final Tools tools;
    private final KafkaRaftServer server;

    /** The user has the rights that the ACL script gives, and the stranger has none. */
    SecuredKafka(Path folder) throws Exception {
        this.tools = new Tools(
                folder,
                Map.of(
                        "PATH",
                        folder + File.pathSeparator + System.getenv("PATH"),
                        "CLASSPATH",
                        System.getProperty("java.class.path"),
                        "TRIGGER_TOPICS",
                        "erp.exports"));
        Path keytool = Path.of(Started.JAVA).resolveSibling("keytool");
        tools.run(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=broker",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                "broker.p12",
                "-storepass",
                "for-a-test");
        tools.run(
                keytool,
                "-exportcert",
                "-rfc",
                "-file",
                certificate(),
                "-keystore",
                "broker.p12",
                "-storepass",
                "for-a-test");
        String logs = folder.resolve("logs").toString();
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .addDirectory(logs)
                .setMetadataLogDirectory(logs)
                .setControllerListenerName("CONTROLLER")
                .run();
        this.server = new KafkaRaftServer(KafkaConfig.fromProps(configuration(logs), false), Time.SYSTEM);
        server.startup();
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", administrators))) {
            admin.alterUserScramCredentials(Stream.of(USER, STRANGER)
                            .<UserScramCredentialAlteration>map(user -> new UserScramCredentialUpsertion(
                                    user, new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096), PASSWORD))
                            .toList())
                    .all()
                    .get();
            admin.createTopics(List.of(new NewTopic("erp.exports", 1, (short) 1)))
                    .all()
                    .get();
        }
        Path command = tools.write(
                "kafka-acls.sh",
                "#!/bin/sh\nexec " + Shell.word(Started.JAVA)
                        + " -XX:TieredStopAtLevel=1 org.apache.kafka.tools.AclCommand \"$@\"\n");
        assertThat(command.toFile().setExecutable(true)).isTrue();
        tools.run(Path.of("kafka/acls.sh").toAbsolutePath(), "User:" + USER, "--bootstrap-server", administrators);
    }

    String address() {
        return clients;
    }

    Path certificate() {
        return tools.folder().resolve("broker.pem");
    }

    /** With all rights. */
    Topics topics() {
        return new Topics(administrators);
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    private Properties configuration(String logs) throws IOException {
        Properties properties = new Properties();
        try (InputStream small = EmbeddedKafka.class.getResourceAsStream("broker.properties")) {
            properties.load(small);
        }
        String controller = "127.0.0.1:" + Ports.free();
        properties.putAll(Map.of(
                "log.dirs",
                logs,
                "controller.quorum.voters",
                "1@" + controller,
                "listeners",
                "SASL_SSL://%s,PLAINTEXT://%s,CONTROLLER://%s".formatted(clients, administrators, controller),
                "listener.security.protocol.map",
                "SASL_SSL:SASL_SSL,PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms",
                "SCRAM-SHA-512",
                "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
                ScramLoginModule.class.getName() + " required;",
                "ssl.keystore.location",
                tools.folder().resolve("broker.p12").toString(),
                "ssl.keystore.password",
                "for-a-test",
                "authorizer.class.name",
                "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "super.users",
                "User:ANONYMOUS"));
        return properties;
    }
}
