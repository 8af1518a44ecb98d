package dev.noalloc.memory.internal;

import dev.noalloc.memory.ElementConverter;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a {@code Migration} has been told, for the collections module, which carries it out. A patch is the rules of one
 * save version. Patch 0 has those with no version.
 *
 * @param versions by patch, rising from 0
 */
public record MigrationRules(List<Integer> versions, List<Rule> rules) {
    public static final MigrationRules NONE = new MigrationRules(List.of(0), List.of());

    public enum Kind {
        RENAME_STRUCT,
        RENAME_FIELD,
        RENAME_CONSTANT,
        DROP_FIELD,
        DEFAULT,
        CONVERT
    }

    /**
     * One call of the builder.
     *
     * @param order its index among all the rules
     * @param type a struct's or an enum's name, simple or qualified
     * @param member a field's or a constant's name; empty if the rule is about the whole type
     * @param value the new name, the default value or the {@link ElementConverter}
     */
    public record Rule(int patch, int order, Kind kind, String type, String member, Object value) {}

    public MigrationRules since(int version) {
        return version == lastVersion() ? this : new MigrationRules(append(versions, version), rules);
    }

    public MigrationRules with(Kind kind, String type, String member, Object value) {
        return new MigrationRules(
                versions, append(rules, new Rule(versions.size() - 1, rules.size(), kind, type, member, value)));
    }

    public int lastVersion() {
        return versions.getLast();
    }

    /** The first patch that a save needs. The rules with no version are older than the first that have one. */
    public int firstPatchFor(int saveVersion) {
        int reached = (int)
                versions.stream().filter(version -> version <= saveVersion).count();
        return reached == 1 ? 0 : reached;
    }

    private static <T> List<T> append(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
