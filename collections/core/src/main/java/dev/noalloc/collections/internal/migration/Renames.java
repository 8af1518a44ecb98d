package dev.noalloc.collections.internal.migration;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The renames and drops of one patch: of one type's fields or constants, or of types. They apply in order, but for swaps. */
final class Renames {
    final List<Rule> rules;

    /** The rules that lead from a name back to it. A name takes only one of those steps. */
    private final Set<Rule> swaps = new HashSet<>();

    Renames(List<Rule> rules) {
        this.rules = rules;
        for (int first = 0; first < rules.size(); first++) {
            // Rules with no version span many releases, so there a name may go and come back.
            if (rules.get(first).patch() > 0) {
                findSwap(first);
            }
        }
    }

    /** By patch. */
    static List<Renames> byPatch(Plan plan, List<Rule> rules) {
        return IntStream.range(0, plan.lastStage)
                .mapToObj(patch -> new Renames(
                        rules.stream().filter(rule -> rule.patch() == patch).toList()))
                .toList();
    }

    private void findSwap(int first) {
        String start = from(rules.get(first));
        String name = start;
        List<Rule> chain = new ArrayList<>();
        for (Rule rule : rules.subList(first, rules.size())) {
            if (from(rule).equals(name)) {
                chain.add(rule);
                name = to(rule);
                if (start.equals(name)) {
                    swaps.addAll(chain);
                    return;
                }
            }
        }
    }

    static String from(Rule rule) {
        return rule.kind() == Kind.RENAME_STRUCT ? Owner.simpleName(rule.type()) : rule.member();
    }

    /** Null for a drop. */
    static @Nullable String to(Rule rule) {
        return rule.kind() == Kind.DROP_FIELD ? null : Owner.simpleName((String) rule.value());
    }

    boolean isSwap(Rule rule) {
        return swaps.contains(rule);
    }

    /** The rules that act on what has a name before the patch, or just after the rule of that order. */
    List<Rule> trail(String name, int afterOrder) {
        List<Rule> trail = new ArrayList<>();
        String now = name;
        for (Rule rule : rules) {
            if (rule.order() > afterOrder && from(rule).equals(now) && mayFollow(trail, rule)) {
                trail.add(rule);
                now = to(rule);
            }
        }
        return trail;
    }

    private boolean mayFollow(List<Rule> trail, Rule rule) {
        return trail.isEmpty() || !isSwap(rule) || !isSwap(trail.getLast());
    }

    /** Null if it is dropped. */
    @Nullable
    String forward(String name, int afterOrder) {
        List<Rule> trail = trail(name, afterOrder);
        return trail.isEmpty() ? name : to(trail.getLast());
    }

    @Nullable
    String forward(String name) {
        return forward(name, -1);
    }

    /**
     * What had a name after the patch was called before it, or null if that name was something else's. The rules that renamed
     * it are added to {@code trail}, the last one first.
     */
    @Nullable
    String backward(String name, List<Rule> trail) {
        List<Rule> own = new ArrayList<>();
        String now = name;
        for (Rule rule : rules.reversed()) {
            if (now.equals(to(rule)) && mayFollow(own, rule)) {
                own.add(rule);
                trail.add(rule);
                now = from(rule);
            } else if (now.equals(from(rule)) && !isSwap(rule)) {
                return null;
            }
        }
        return now;
    }
}
