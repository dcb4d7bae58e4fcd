package io.lading.common.definition;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What starts a pipeline's runs, besides its schedule.
 *
 * @param causes a run needs news from each of them
 * @param coalesces whether waiting news that asks for the same run starts only one
 */
public record Trigger(List<Cause> causes, boolean coalesces) {
    public static final Trigger NONE = new Trigger(List.of(), false);

    /** One kind of news. Its name is unique in its trigger. */
    public sealed interface Cause {
        String name();
    }

    /**
     * Messages on a topic. A field is named by its path, with dots between the parts.
     *
     * @param filter the values that each of these fields may have
     * @param id the field by which a repeat is known
     * @param windowTo null with a {@code windowFrom} if that names a day
     * @param parameters the field that gives each
     */
    public record Messages(
            String name,
            String topic,
            Map<String, List<String>> filter,
            @Nullable String id,
            @Nullable String windowFrom,
            @Nullable String windowTo,
            Map<String, String> parameters)
            implements Cause {
        /** What the name of each starts with. */
        public static final String PREFIX = "topic ";
    }

    /** A file that has wholly arrived. */
    public record NewFile(String name, FileSource source) implements Cause {}

    /** Another pipeline's having written a table, which is given as CONNECTION/TABLE. */
    public record WrittenTable(String name, String table, boolean takesWindow) implements Cause {}

    public <C extends Cause> List<C> causes(Class<C> kind) {
        return causes.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
