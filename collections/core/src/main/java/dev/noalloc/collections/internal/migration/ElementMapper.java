package dev.noalloc.collections.internal.migration;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;

/** Converts saved elements to today's shape, through each patch that the save needs. */
public final class ElementMapper {
    private final Place root;
    private final boolean hasVersionedRules;

    /** The patches that have defaults or converters for this element, and those that have converters. */
    private final BitSet busyPatches = new BitSet();

    private final BitSet convertingPatches = new BitSet();

    /** Throws IllegalArgumentException if a rule would change two types of one name. */
    public ElementMapper(Plan plan, Shape saved, Shape today, Owner owner) {
        root = Place.of(plan, saved, today, owner, today.toString());
        List<Rule> rules = root.rules().toList();
        hasVersionedRules = rules.stream().anyMatch(rule -> rule.patch() > 0);
        for (Rule rule : rules) {
            if (rule.kind() == Kind.CONVERT) {
                convertingPatches.set(rule.patch());
            }
            if (rule.kind() == Kind.CONVERT || rule.kind() == Kind.DEFAULT) {
                busyPatches.set(rule.patch());
            }
        }
    }

    /** Whether an element needs converting even if its layout is the same. */
    public boolean hasVersionedRules() {
        return hasVersionedRules;
    }

    /** Writes to memory that is zero. Throws IllegalArgumentException if data would be lost. */
    public void convert(MemorySegment from, long fromAt, MemorySegment to, long toAt) {
        Object value = root.read(from, fromAt);
        for (int patch = busyPatches.nextSetBit(0); patch >= 0; patch = busyPatches.nextSetBit(patch + 1)) {
            if (convertingPatches.get(patch)) {
                Object before = root.copy(value);
                root.setDefaults(value, patch);
                root.convert(before, value, patch);
            }
            // Also for the structs that a converter has added.
            root.setDefaults(value, patch);
        }
        root.write(value, to, toAt);
    }
}
