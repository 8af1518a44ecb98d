package dev.noalloc.collections.internal.migration;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the fields or constants of a type through the rules that have no version. The save may have been written between
 * any two of those. So this tries each such age, and keeps the ones that explain the saved names best.
 */
final class AgeGuess {
    /**
     * What becomes of one saved member.
     *
     * @param name null if it is dropped
     * @param isCertain false if it depends on an age that the names do not tell
     */
    record Fate(@Nullable String name, boolean isCertain) {}

    /** Decides about a saved member, given each name that it has had. Null drops it. */
    interface Keeper {
        @Nullable
        String lastName(int member, List<String> names);
    }

    private final List<Rule> rules;
    private final List<String> saved;
    private final Predicate<String> survives;

    /** {@code survives} tells whether a name that these rules leave is still of use after them. */
    AgeGuess(List<Rule> rules, List<String> saved, Predicate<String> survives) {
        this.rules = rules;
        this.saved = saved;
        this.survives = survives;
    }

    /** By saved member. The save is known to be older than the rules from {@code newerOrder} on. */
    List<Fate> fates(int newerOrder, boolean mayMerge, Keeper keeper) {
        List<List<@Nullable String>> best = new ArrayList<>();
        long fewestFaults = Long.MAX_VALUE;
        long oldestRules =
                rules.stream().filter(rule -> rule.order() < newerOrder).count();
        for (int age = 0; age <= oldestRules; age++) {
            if (!saved.containsAll(namesGivenBy(rules.subList(0, age)))) {
                continue;
            }
            List<@Nullable String> names = new ArrayList<>();
            for (List<String> history : histories(rules.subList(age, rules.size()))) {
                names.add(keeper.lastName(names.size(), history));
            }
            long faults = faultsOf(names, mayMerge);
            if (faults < fewestFaults) {
                best.clear();
                fewestFaults = faults;
            }
            if (faults == fewestFaults) {
                best.add(names);
            }
        }
        return IntStream.range(0, saved.size())
                .mapToObj(member -> fateOf(member, best))
                .toList();
    }

    private static Fate fateOf(int member, List<List<@Nullable String>> guesses) {
        String name = guesses.getFirst().get(member);
        return new Fate(name, guesses.stream().allMatch(names -> Objects.equals(names.get(member), name)));
    }

    /** The names that a save must have if it was written just after those rules. */
    private static Set<String> namesGivenBy(List<Rule> earlier) {
        Set<String> names = new HashSet<>();
        for (Rule rule : earlier) {
            names.remove(rule.member());
            if (rule.kind() != Kind.DROP_FIELD) {
                names.add((String) rule.value());
            }
        }
        return names;
    }

    /** For each saved member, its own name and each that the rules give it. */
    private List<List<String>> histories(List<Rule> later) {
        List<List<String>> histories = new ArrayList<>();
        saved.forEach(name -> histories.add(new ArrayList<>(List.of(name))));
        List<List<String>> open = new ArrayList<>(histories);
        for (Rule rule : later) {
            if (rule.kind() == Kind.DROP_FIELD) {
                continue;
            }
            String to = (String) rule.value();
            boolean isTaken =
                    open.stream().anyMatch(history -> history.getLast().equals(to));
            List<List<String>> renamed = open.stream()
                    .filter(history -> history.getLast().equals(rule.member()))
                    .toList();
            renamed.forEach(history -> history.add(to));
            // In a swap, the next rule about that name is for the member that has had it until now.
            if (isTaken && survives.test(to)) {
                open.removeAll(renamed);
            }
        }
        return histories;
    }

    /** Two fields with one name are worse than any number that are lost. */
    private long faultsOf(List<@Nullable String> names, boolean mayMerge) {
        List<String> kept = names.stream().filter(Objects::nonNull).toList();
        long lost = kept.stream().filter(survives.negate()).count();
        return mayMerge || Set.copyOf(kept).size() == kept.size() ? lost : lost + saved.size() + 1;
    }

    static String refusal(String member) {
        return "the migration cannot tell whether the save is older or newer than its rules about " + member
                + "; set the manager's saveVersion, and put the rules under since(version)";
    }
}
