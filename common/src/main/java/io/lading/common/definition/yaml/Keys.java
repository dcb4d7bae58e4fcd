package io.lading.common.definition.yaml;

import java.util.ArrayList;
import java.util.List;

/**
 * The keys that one kind of mapping takes, or a group that several kinds share. A key joins by being declared, so no
 * list repeats it. Declare it in the class that holds the group, which is then whole as soon as that class is loaded.
 */
final class Keys {
    private final List<Key<?>> own = new ArrayList<>();
    private final List<Keys> included;
    private boolean inUse;

    Keys(Keys... included) {
        this.included = List.of(included);
    }

    <T> Key<T> optional(String name, Type<T> type, String description) {
        return add(name, type, description, new Key.Unset());
    }

    /** With a default as a user would write it. */
    <T> Key<T> defaulted(String name, Type<T> type, String written, String description) {
        return add(name, type, description, new Key.Default(written));
    }

    /** With a default in words, for one that cannot be written as a value. */
    <T> Key<T> implied(String name, Type<T> type, String words, String description) {
        return add(name, type, description, new Key.Implied(words));
    }

    <T> Key<T> required(String name, Type<T> type, String example, String description) {
        return add(name, type, description, new Key.Required(example));
    }

    /** Its own in the order of their declarations, then those of the groups that it includes. */
    List<Key<?>> list() {
        inUse = true;
        List<Key<?>> all = new ArrayList<>(own);
        included.forEach(group -> all.addAll(group.list()));
        return List.copyOf(all);
    }

    List<String> names() {
        return list().stream().map(Key::name).toList();
    }

    /** The type of a mapping of these keys, which the schema defines under the name. */
    Type<String> mapping(String name) {
        return mapping(name, List.of(), List.of());
    }

    Type<String> mapping(String name, List<Key<?>> exactlyOneOf, List<Key<?>> atLeastOneOf) {
        return Type.of(new Key.Mapping(name, list(), exactlyOneOf, atLeastOneOf));
    }

    private <T> Key<T> add(String name, Type<T> type, String description, Key.IfAbsent ifAbsent) {
        if (inUse) {
            throw new IllegalStateException("Declare '" + name + "' above the first use of its group");
        }
        Key<T> key = new Key<>(name, type.shape(), type.parser(), description, ifAbsent);
        own.add(key);
        return key;
    }
}
