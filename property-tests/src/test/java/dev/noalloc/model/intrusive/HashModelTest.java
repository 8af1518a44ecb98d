package dev.noalloc.model.intrusive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.intrusive.IntrusiveLongMap;
import dev.noalloc.intrusive.IntrusiveMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class HashModelTest {
    @Property(seed = "802", tries = 60)
    void bothMapsBehaveLikeAHashMap(@ForAll("steps") List<KeyedModel.Step> steps) {
        new Model().run(steps);
    }

    @Provide
    Arbitrary<List<KeyedModel.Step>> steps() {
        return KeyedModel.steps();
    }

    private static final class Model extends KeyedModel {
        private final IntrusiveMap<Long, Member> map = new IntrusiveMap<>(2, member -> member.key);
        private final IntrusiveLongMap<Member> longMap = IntrusiveLongMap.growable(0);
        private final Map<Long, Member> twin = new HashMap<>();

        @Override
        boolean add(Member member) {
            boolean absent = twin.putIfAbsent(member.key, member) == null;
            assertThat(map.tryPut(member.inMap)).isEqualTo(absent);
            assertThat(longMap.tryPut(member.key, member.inLongMap)).isEqualTo(absent);
            return absent;
        }

        @Override
        void remove(Member member) {
            map.remove(member.inMap);
            longMap.remove(member.inLongMap);
            twin.remove(member.key);
        }

        @Override
        Member take(long key) {
            Member expected = twin.remove(key);
            assertThat(map.removeKey(key)).isSameAs(expected);
            assertThat(longMap.removeKey(key)).isSameAs(expected);
            return expected;
        }

        @Override
        void forEach(boolean longKeyed, Consumer<Member> action) {
            if (longKeyed) {
                longMap.forEach(action);
            } else {
                map.forEach(action);
            }
        }

        @Override
        void clear() {
            map.clear();
            longMap.clear();
            twin.clear();
        }

        @Override
        void compare(long key) {
            map.verify();
            longMap.verify();
            assertThat(twin.size()).isEqualTo(map.size()).isEqualTo(longMap.size());
            assertThat(twin.get(key)).isSameAs(map.get(key)).isSameAs(longMap.get(key));
            assertThat(Set.copyOf(twin.values()))
                    .isEqualTo(Set.copyOf(visited(false)))
                    .isEqualTo(Set.copyOf(visited(true)));
        }
    }
}
