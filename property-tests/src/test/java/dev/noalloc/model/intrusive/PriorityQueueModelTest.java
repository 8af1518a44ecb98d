package dev.noalloc.model.intrusive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.intrusive.IntrusiveLongPriorityQueue;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PriorityQueueModelTest {
    @Property(seed = "803", tries = 60)
    void behavesLikeAPriorityQueue(@ForAll("steps") List<KeyedModel.Step> steps) {
        new Model().run(steps);
    }

    @Provide
    Arbitrary<List<KeyedModel.Step>> steps() {
        return KeyedModel.steps();
    }

    private static final class Model extends KeyedModel {
        private final IntrusiveLongPriorityQueue<Member> queue = new IntrusiveLongPriorityQueue<>(0);
        private final PriorityQueue<Member> twin = new PriorityQueue<>(Comparator.comparingLong(member -> member.key));

        @Override
        boolean add(Member member) {
            queue.add(member.key, member.inQueue);
            return twin.add(member);
        }

        @Override
        void remove(Member member) {
            queue.remove(member.inQueue);
            twin.remove(member);
        }

        @Override
        void rekey(Member member, long key) {
            queue.update(key, member.inQueue);
            twin.remove(member);
            member.key = key;
            twin.add(member);
        }

        /** The two may break a tie differently, so the twin gives up the same item. */
        @Override
        Member take(long key) {
            Member polled = queue.pollFirst();
            assertThat(polled.key).isEqualTo(twin.element().key);
            assertThat(twin.remove(polled)).isTrue();
            return polled;
        }

        @Override
        void forEach(boolean longKeyed, Consumer<Member> action) {
            queue.forEach(action);
        }

        @Override
        void clear() {
            queue.clear();
            twin.clear();
        }

        @Override
        void compare(long key) {
            queue.verify();
            assertThat(queue.size()).isEqualTo(twin.size());
            assertThat(Set.copyOf(visited(true))).isEqualTo(Set.copyOf(twin));
            assertThat(twin.stream()
                            .filter(member -> queue.priorityOf(member.inQueue) != member.key)
                            .findAny())
                    .isEmpty();
            if (!twin.isEmpty()) {
                assertThat(queue.firstPriority()).isEqualTo(twin.element().key);
            }
        }
    }
}
