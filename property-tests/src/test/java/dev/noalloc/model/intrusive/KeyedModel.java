package dev.noalloc.model.intrusive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Drives a container of keyed items and its {@code java.util} twin through the same steps. */
abstract class KeyedModel {
    enum Kind {
        ADD,
        REMOVE,
        REKEY,
        TAKE,
        LOOP,
        CLEAR
    }

    record Step(Kind kind, long key, int pick) {}

    final List<Member> members = new ArrayList<>();

    /** Adds to both sides, and returns whether the item was accepted. */
    abstract boolean add(Member member);

    abstract void remove(Member member);

    /** Removes without a link, by key or from an end, and returns the item or null. */
    abstract Member take(long key);

    abstract void forEach(boolean longKeyed, Consumer<Member> action);

    abstract void clear();

    /** Verifies the containers, and compares them with the twin, also on searches for {@code key}. */
    abstract void compare(long key);

    /** The share of additions varies, so that some runs grow and others hover around empty. */
    static Arbitrary<List<Step>> steps() {
        Arbitrary<Long> keys = Arbitraries.frequencyOf(
                Tuple.of(6, Arbitraries.longs().between(-20, 20)),
                Tuple.of(2, Arbitraries.longs().between(0, 20).map(i -> i << 32 | i)),
                Tuple.of(2, Arbitraries.longs()));
        return Arbitraries.of(60, 120, 400).flatMap(adds -> {
            Arbitrary<Kind> kinds = Arbitraries.frequency(
                    Tuple.of(adds, Kind.ADD),
                    Tuple.of(30, Kind.REMOVE),
                    Tuple.of(30, Kind.REKEY),
                    Tuple.of(20, Kind.TAKE),
                    Tuple.of(6, Kind.LOOP),
                    Tuple.of(1, Kind.CLEAR));
            return Combinators.combine(kinds, keys, Arbitraries.integers().between(0, 9999))
                    .as(Step::new)
                    .list()
                    .ofMinSize(50)
                    .ofMaxSize(250);
        });
    }

    final void run(List<Step> steps) {
        for (Step step : steps) {
            switch (members.isEmpty() ? Kind.ADD : step.kind()) {
                case ADD -> enter(new Member(step.key()));
                case REMOVE -> leave(pick(step.pick()));
                case REKEY -> rekey(pick(step.pick()), step.key());
                case TAKE -> members.remove(take(step.key()));
                case LOOP -> loopWhileChanging(step);
                case CLEAR -> {
                    clear();
                    members.clear();
                }
            }
            compare(step.key());
        }
    }

    void rekey(Member member, long key) {
        leave(member);
        member.key = key;
        enter(member);
    }

    final List<Member> visited(boolean longKeyed) {
        List<Member> items = new ArrayList<>();
        forEach(longKeyed, items::add);
        return items;
    }

    private void loopWhileChanging(Step step) {
        Set<Member> due = new HashSet<>(members);
        forEach(step.pick() % 2 == 0, member -> {
            assertThat(due.remove(member)).as("%s is due a visit", member).isTrue();
            Member victim = pick(step.pick() + 7 * due.size());
            switch (due.size() % 4) {
                case 0 -> leave(victim);
                case 1 -> rekey(victim, step.key() + due.size());
                case 2 -> enter(new Member(member.key + 1));
                default -> {}
            }
            if (due.size() % 4 < 2) {
                due.remove(victim);
            }
        });
        assertThat(due).isEmpty();
    }

    private Member pick(int pick) {
        return members.get(pick % members.size());
    }

    private void enter(Member member) {
        if (add(member)) {
            members.add(member);
        }
    }

    private void leave(Member member) {
        remove(member);
        members.remove(member);
    }
}
