package dev.noalloc.model.intrusive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.intrusive.IntrusiveLongTree;
import dev.noalloc.intrusive.IntrusiveTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TreeModelTest {
    @Property(seed = "801", tries = 60)
    void bothTreesBehaveLikeATreeMapOfLists(@ForAll("steps") List<KeyedModel.Step> steps) {
        new Model().run(steps);
    }

    @Provide
    Arbitrary<List<KeyedModel.Step>> steps() {
        return KeyedModel.steps();
    }

    private static final class Model extends KeyedModel {
        private final IntrusiveTree<Member> tree = new IntrusiveTree<>(Comparator.comparingLong(member -> member.key));
        private final IntrusiveLongTree<Member> longTree = new IntrusiveLongTree<>();
        private final TreeMap<Long, List<Member>> twin = new TreeMap<>();

        @Override
        boolean add(Member member) {
            tree.add(member.inTree);
            longTree.add(member.key, member.inLongTree);
            return twin.computeIfAbsent(member.key, key -> new ArrayList<>()).add(member);
        }

        @Override
        void remove(Member member) {
            tree.remove(member.inTree);
            longTree.remove(member.inLongTree);
            forget(member);
        }

        @Override
        Member take(long key) {
            boolean low = key % 2 == 0;
            Member expected = low ? first(twin.firstEntry()) : last(twin.lastEntry());
            assertThat(low ? tree.pollFirst() : tree.pollLast()).isSameAs(expected);
            assertThat(low ? longTree.pollFirst() : longTree.pollLast()).isSameAs(expected);
            forget(expected);
            return expected;
        }

        @Override
        void forEach(boolean longKeyed, Consumer<Member> action) {
            if (longKeyed) {
                longTree.forEach(action);
            } else {
                tree.forEach(action);
            }
        }

        @Override
        void clear() {
            tree.clear();
            longTree.clear();
            twin.clear();
        }

        @Override
        void compare(long key) {
            tree.verify();
            longTree.verify();
            assertThat(flatten(twin)).isEqualTo(visited(false)).isEqualTo(visited(true));

            Member at = new Member(key);
            assertThat(Arrays.asList(
                            last(twin.lowerEntry(key)),
                            last(twin.floorEntry(key)),
                            first(twin.subMap(key, true, key, true).firstEntry()),
                            first(twin.ceilingEntry(key)),
                            first(twin.higherEntry(key))))
                    .isEqualTo(Arrays.asList(
                            tree.lower(at), tree.floor(at), tree.get(at), tree.ceiling(at), tree.higher(at)))
                    .isEqualTo(Arrays.asList(
                            longTree.lower(key),
                            longTree.floor(key),
                            longTree.get(key),
                            longTree.ceiling(key),
                            longTree.higher(key)));

            long from = Math.min(key, 3);
            long to = Math.max(key, 3);
            List<Member> range = new ArrayList<>();
            List<Member> longRange = new ArrayList<>();
            tree.forEachInRange(new Member(from), new Member(to), range::add);
            longTree.forEachInRange(from, to, longRange::add);
            assertThat(flatten(twin.subMap(from, to))).isEqualTo(range).isEqualTo(longRange);
        }

        private void forget(Member member) {
            twin.get(member.key).remove(member);
            twin.remove(member.key, List.of());
        }

        private static List<Member> flatten(SortedMap<Long, List<Member>> map) {
            return map.values().stream().flatMap(List::stream).toList();
        }

        private static Member first(Map.Entry<Long, List<Member>> entry) {
            return entry == null ? null : entry.getValue().getFirst();
        }

        private static Member last(Map.Entry<Long, List<Member>> entry) {
            return entry == null ? null : entry.getValue().getLast();
        }
    }
}
