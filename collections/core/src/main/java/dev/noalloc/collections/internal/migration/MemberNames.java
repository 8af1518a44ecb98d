package dev.noalloc.collections.internal.migration;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the names of one type's fields or constants from stage to stage. */
final class MemberNames {
    private final TypeHistory type;
    private final Plan plan;

    /** Null if the type has gone. */
    private final @Nullable List<String> today;

    /** The rules that lead to a name which the type lacks, from one that it still has. They may be a namesake's. */
    private final List<Rule> misfits = new ArrayList<>();

    /** The rules about a name that the type has never had. They too may be a namesake's. */
    private final List<Rule> strays = new ArrayList<>();

    private final List<Renames> patches;

    MemberNames(TypeHistory type, @Nullable List<String> today, Kind... kinds) {
        this.type = type;
        this.today = today;
        plan = type.plan;
        List<Rule> rules = new ArrayList<>(type.rules(kinds));
        List<Renames> all = Renames.byPatch(plan, rules);
        for (Rule rule : rules) {
            if (today == null || rule.kind() == Kind.DROP_FIELD || !type.needs(rule)) {
                continue;
            }
            String to = (String) rule.value();
            String next = all.get(rule.patch()).forward(to, rule.order());
            if (today.contains(to) || next == null || survives(all, next, rule.patch() + 1)) {
                plan.suits(rule);
            } else if (today.contains(rule.member())) {
                misfits.add(rule);
            }
        }
        rules.removeAll(misfits);
        patches = Renames.byPatch(plan, rules);
    }

    Renames patch(int patch) {
        return patches.get(patch);
    }

    /** The rules that the save needs. */
    Stream<Rule> needed() {
        return Stream.concat(misfits.stream(), patches.stream().flatMap(patch -> patch.rules.stream()))
                .filter(type::needs);
    }

    /** Throws if a rule starts from or leads to a name that no type has. */
    void checkRules() {
        for (Rule rule : strays) {
            if (!plan.isFoundInAnyType(rule)) {
                throw new IllegalArgumentException("rule " + (rule.order() + 1) + " is about " + rule.type() + "."
                        + rule.member() + ", and " + type + " has no such name, in the save or today; correct that"
                        + " rule, or qualify the type's name in it if it is about another type");
            }
        }
        for (Rule rule : misfits) {
            if (!plan.suitsAnyType(rule)) {
                throw new IllegalArgumentException("the migration renames " + rule.type() + "." + rule.member() + " to "
                        + rule.value() + ", and " + type + " has no such name; correct that rule, or qualify the"
                        + " type's name in it if it is about another type");
            }
        }
    }

    /** Today's name for what had a name at a stage, or null if a rule drops it. */
    @Nullable
    String forward(String name, int stage) {
        return forward(patches, name, stage, plan.lastStage);
    }

    @Nullable
    String forward(String name, int stage, int laterStage) {
        return forward(patches, name, stage, laterStage);
    }

    private static @Nullable String forward(List<Renames> patches, String name, int stage, int laterStage) {
        String now = name;
        for (int patch = stage; patch < laterStage && now != null; patch++) {
            now = patches.get(patch).forward(now);
        }
        return now;
    }

    private boolean survives(List<Renames> renames, String name, int stage) {
        String last = forward(renames, name, stage, plan.lastStage);
        return last == null || today == null || today.contains(last);
    }

    /** By stage, the names of what has a name at one of them. Null where it does not exist, and at stage 0. */
    @Nullable
    String[] history(String name, int stage) {
        @Nullable String[] names = new String[plan.lastStage + 1];
        for (int later = stage; later <= plan.lastStage; later++) {
            names[later] = forward(name, stage, later);
        }
        String earlier = name;
        for (int patch = stage - 1; patch > 0 && earlier != null; patch--) {
            earlier = patches.get(patch).backward(earlier, new ArrayList<>());
            names[patch] = earlier;
        }
        return names;
    }

    /**
     * One saved member.
     *
     * @param names by stage
     * @param isCertain false if those depend on an age that rules with no version cannot tell
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Saved(@Nullable String[] names, boolean isCertain) {}

    List<Saved> follow(List<String> saved, boolean mayMerge, AgeGuess.Keeper keeper) {
        List<AgeGuess.Fate> fates = type.needsPatch(0)
                ? new AgeGuess(patch(0).rules, saved, name -> survives(patches, name, 1))
                        .fates(type.orderOfFirstRename(), mayMerge, keeper)
                : saved.stream().map(name -> new AgeGuess.Fate(name, true)).toList();
        List<Saved> members = new ArrayList<>();
        for (AgeGuess.Fate fate : fates) {
            @Nullable
            String[] names = fate.name() == null
                    ? new String[plan.lastStage + 1]
                    : history(fate.name(), Math.max(1, plan.firstPatch));
            names[plan.firstPatch] = saved.get(members.size());
            members.add(new Saved(names, fate.isCertain()));
            noteChanges(names);
        }
        if (!saved.isEmpty()) {
            findStrays(saved);
        }
        return members;
    }

    private void findStrays(List<String> saved) {
        for (Rule rule : needed().filter(plan::isJustBefore).toList()) {
            if (saved.contains(rule.member())
                    || (today != null && today.contains(rule.member()))
                    || isIntroduced(rule)) {
                plan.finds(rule);
            } else {
                strays.add(rule);
            }
        }
    }

    /** Whether an earlier rename or default has the name that a rule is about. */
    private boolean isIntroduced(Rule rule) {
        return plan.rules(Kind.RENAME_FIELD, Kind.RENAME_CONSTANT, Kind.DEFAULT)
                .filter(earlier -> earlier.order() < rule.order())
                .map(earlier -> earlier.kind() == Kind.DEFAULT
                        ? Step.of(earlier.member()).field()
                        : earlier.value())
                .anyMatch(rule.member()::equals);
    }

    private void noteChanges(@Nullable String[] names) {
        needed().filter(rule -> today != null && !misfits.contains(rule))
                .filter(rule -> rule.member().equals(names[rule.patch()])
                        && !rule.member().equals(names[rule.patch() + 1]))
                .forEach(rule -> plan.changes(rule, type));
    }
}
