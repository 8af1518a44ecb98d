package dev.noalloc.collections.internal.migration;

import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A migration as it applies to one save. A stage is the moment before the patch of the same number, so the save is at stage
 * {@link #firstPatch} and the program at {@link #lastStage}.
 */
public final class Plan {
    final int firstPatch;
    final int lastStage;

    private final List<Rule> rules;

    /** For each rule, the first type that it has changed. */
    private final Map<Integer, TypeHistory> changed = new HashMap<>();

    /** The rules whose field or constant some type has today. */
    private final BitSet suited = new BitSet();

    /** The rules that are about some type of the save, or of what its structs have become. */
    private final BitSet matched = new BitSet();

    /** The drops of saved fields that hold no struct. */
    private final BitSet plainDrops = new BitSet();

    /** The renames and drops whose field or constant some type is known to have had. */
    private final BitSet found = new BitSet();

    /** The patch of the version just after the save's, or -1. Version 0 may stand for any number of releases. */
    private final int patchOfNextVersion;

    private @Nullable String narrowing;

    public Plan(MigrationRules rules, int saveVersion) {
        this.rules = rules.rules();
        firstPatch = rules.firstPatchFor(saveVersion);
        lastStage = rules.versions().size();
        patchOfNextVersion = saveVersion > 0 ? rules.versions().indexOf(saveVersion + 1) : -1;
    }

    Stream<Rule> rules(Kind... kinds) {
        return rules.stream().filter(rule -> Arrays.asList(kinds).contains(rule.kind()));
    }

    /** Notes that a rule changes a type, and throws if it also changes another that has the same name. */
    void changes(Rule rule, TypeHistory type) {
        TypeHistory other = changed.putIfAbsent(rule.order(), type);
        if (other != null && other.isNamesakeOf(type)) {
            throw new IllegalArgumentException("two types are named " + rule.type() + ", and a rule "
                    + (rule.member().isEmpty() ? "" : "about " + rule.member() + " ") + "would change both: " + other
                    + " and " + type + "; qualify the name in that rule with its outer class or package");
        }
    }

    void matches(Rule rule) {
        matched.set(rule.order());
    }

    void dropsNoStruct(Rule drop) {
        plainDrops.set(drop.order());
    }

    /**
     * The rules that the save needs, but whose types neither it nor the migration accounts for. Unless the program has such a
     * type, its name is a mistake. Ask once all types have been matched.
     */
    public List<Rule> strayRules() {
        return rules.stream()
                .filter(rule -> rule.patch() >= firstPatch && rule.kind() != Kind.RENAME_STRUCT)
                .filter(rule -> !matched.get(rule.order()) && !isRenamed(rule) && !mayHaveGone(rule))
                .toList();
    }

    private boolean isRenamed(Rule rule) {
        String name = Owner.simpleName(rule.type());
        return rules(Kind.RENAME_STRUCT).anyMatch(rename -> TypeHistory.mentions(rename, name));
    }

    /** A nested type may have come after the save, and gone again with a field that a later release dropped. */
    private boolean mayHaveGone(Rule rule) {
        return rules(Kind.DROP_FIELD)
                .filter(drop -> drop.patch() > rule.patch() || (rule.patch() == 0 && drop.order() > rule.order()))
                .anyMatch(drop -> !plainDrops.get(drop.order()));
    }

    void suits(Rule rule) {
        suited.set(rule.order());
    }

    /** Whether a rule that does not suit one type is meant for another. Ask once all types have been matched. */
    boolean suitsAnyType(Rule rule) {
        return suited.get(rule.order());
    }

    /** Whether the save has each name that a rule can be about. An older one lacks those that were added after it. */
    boolean isJustBefore(Rule rule) {
        return rule.patch() == patchOfNextVersion;
    }

    void finds(Rule rule) {
        found.set(rule.order());
    }

    /** Ask once all types have been matched. */
    boolean isFoundInAnyType(Rule rule) {
        return found.get(rule.order());
    }

    void narrows(String refusal) {
        narrowing = narrowing == null ? refusal : narrowing;
    }

    /** Null unless a number was narrowed. Ask after the last element, since one that does not fit makes a better message. */
    public @Nullable String narrowing() {
        return narrowing;
    }
}
