package io.lading.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.engine.support.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Triggers on the ledger that note which session raised each fence, and which committed under it. */
final class Witness {

    private static final String SHARD = "CONCAT('shard', i.shard, '_', l.load_name)";
    private static final String WITH_ITS_LOAD = "JOIN etl.lading_load l ON l.load_id = i.load_id";

    /** Writes are noted as they commit. */
    private static final List<String> ON_POSTGRES = List.of(
            "CREATE TABLE witness (place bigint GENERATED ALWAYS AS IDENTITY, act varchar(5), subject varchar(400), session_id int DEFAULT pg_backend_pid())",
            """
            CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                INSERT INTO witness (act, subject) VALUES (TG_ARGV[0], to_jsonb(NEW) ->> TG_ARGV[1]);
                RETURN NULL;
            END $$;
            CREATE FUNCTION witness_shard() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                INSERT INTO witness (act, subject) SELECT 'write', %s FROM (SELECT NEW.*) i %s;
                RETURN NULL;
            END $$;
            CREATE TRIGGER witness AFTER UPDATE ON etl.lading_fence FOR EACH ROW WHEN (NEW.token > OLD.token)
            EXECUTE FUNCTION witness('raise', 'resource_name');
            CREATE CONSTRAINT TRIGGER witness AFTER INSERT OR UPDATE ON etl.lading_load INITIALLY DEFERRED FOR EACH ROW
            EXECUTE FUNCTION witness('write', 'load_name');
            CREATE CONSTRAINT TRIGGER witness AFTER UPDATE ON etl.lading_shard INITIALLY DEFERRED FOR EACH ROW
            EXECUTE FUNCTION witness_shard();
            CREATE CONSTRAINT TRIGGER witness AFTER INSERT OR UPDATE ON etl.lading_step_mark INITIALLY DEFERRED FOR EACH ROW
            EXECUTE FUNCTION witness('write', 'step_name')
            """.formatted(SHARD, WITH_ITS_LOAD));

    private static final String NOTE =
            "CREATE TRIGGER etl.witness_%s ON etl.lading_%1$s AFTER INSERT, UPDATE AS INSERT INTO dbo.witness (act, subject, session_id) SELECT '%s', %s, @@SPID FROM inserted i %s";
    private static final List<String> ON_SQL_SERVER = List.of(
            "CREATE TABLE witness (place bigint IDENTITY, act varchar(5), subject nvarchar(400), session_id int)",
            NOTE.formatted(
                    "fence",
                    "raise",
                    "i.resource_name",
                    "JOIN deleted d ON d.resource_name = i.resource_name WHERE i.token > d.token"),
            NOTE.formatted("load", "write", "i.load_name", ""),
            NOTE.formatted("shard", "write", SHARD, WITH_ITS_LOAD).replace("INSERT, UPDATE", "UPDATE"),
            NOTE.formatted("step_mark", "write", "i.step_name", ""));

    private Witness() {}

    static void install(Warehouse warehouse) {
        warehouse.engine().pick(ON_POSTGRES, ON_SQL_SERVER).forEach(warehouse::execute);
    }

    /** The commits for a scenario's loads and steps by any session but the last to raise their fence. */
    static List<String> fencedCommits(Warehouse warehouse, Scenario scenario) {
        Map<String, String> holders = new HashMap<>();
        List<String> fenced = new ArrayList<>();
        List<String> notes = warehouse.rows("SELECT act, subject, session_id FROM witness WHERE subject LIKE '%"
                + scenario.name() + "' ORDER BY place");
        assertThat(notes).as("what the witness saw").anyMatch(note -> note.startsWith("write"));
        for (String note : notes) {
            String[] parts = note.split("\\|");
            String subject = parts[1].substring(parts[1].lastIndexOf(' ') + 1);
            if (parts[0].equals("raise")) {
                holders.put(subject, parts[2]);
            } else if (!parts[2].equals(holders.get(subject))) {
                fenced.add(subject + " by session " + parts[2] + ", after session " + holders.get(subject)
                        + " had taken it");
            }
        }
        return fenced;
    }
}
