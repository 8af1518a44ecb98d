package dev.noalloc.model.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.Pooled;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.ObjIntConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;

class ObjectPoolModelTest {
    private static final int MAX = 6;

    static final class Spark extends Pooled {
        final ListLink<Spark> inScene = newListLink(this);

        @Override
        protected void reset() {}
    }

    /** A pool beside a deque of free objects and an ordered map of active ones. */
    static final class Model {
        final Deque<Spark> free = new ArrayDeque<>();
        final SequencedMap<Long, Spark> active = new LinkedHashMap<>();
        final Set<Long> deferred = new LinkedHashSet<>();
        final List<Long> issued = new ArrayList<>(List.of(0L));
        final IntrusiveList<Spark> scene = new IntrusiveList<>();
        final ObjectPool<Spark> pool = ObjectPool.growable(2, MAX, () -> {
            free.add(new Spark());
            return free.getLast();
        });
        int peak;
        long refusals;

        void acquire() {
            Spark spark = pool.tryAcquire();
            if (active.size() == MAX) {
                assertThat(spark).isNull();
                refusals++;
            } else {
                lent(spark);
            }
        }

        void recycle() {
            if (active.size() == MAX) {
                released(active.firstEntry().getKey());
            }
            lent(pool.acquireOrRecycleOldest());
        }

        /** Picks among the latest handles, so about half are stale. */
        void withHandle(int pick, LongConsumer call, LongConsumer effect) {
            long handle = issued.get(issued.size() - 1 - pick % issued.size());
            if (active.containsKey(handle)) {
                call.accept(handle);
                effect.accept(handle);
            } else {
                assertThatIllegalStateException().isThrownBy(() -> call.accept(handle));
            }
        }

        void release(int pick) {
            withHandle(pick, pool::release, this::released);
        }

        void defer(int pick) {
            withHandle(
                    pick,
                    handle -> assertThat(pool.deferRelease(handle)).isNotEqualTo(deferred.contains(handle)),
                    deferred::add);
        }

        void releaseDeferred() {
            assertThat(pool.releaseDeferred()).isEqualTo(deferred.size());
            List.copyOf(deferred).forEach(this::released);
        }

        void discard(int pick) {
            if (!active.isEmpty()) {
                long handle = List.copyOf(active.keySet()).get(pick % active.size());
                pool.discard(active.remove(handle));
                deferred.remove(handle);
            }
        }

        void churnInLoop(int pick) {
            Deque<Long> due = new ArrayDeque<>(active.keySet());
            pool.forEachActive(spark -> {
                assertThat(pool.handleOf(spark)).isEqualTo(due.poll());
                release(pick);
                acquire();
                due.retainAll(active.keySet());
            });
            assertThat(due).isEmpty();
        }

        void lent(Spark spark) {
            assertThat(spark).isSameAs(free.remove());
            long handle = pool.handleOf(spark);
            assertThat(issued.contains(handle)).isFalse();
            issued.add(handle);
            active.put(handle, spark);
            scene.addLast(spark.inScene);
            peak = Math.max(peak, active.size());
        }

        void released(long handle) {
            free.add(active.remove(handle));
            deferred.remove(handle);
        }

        void verify() {
            pool.verify();
            List<Spark> visited = new ArrayList<>();
            pool.forEachActive(visited, List::add);
            assertThat(visited)
                    .isEqualTo(List.copyOf(active.values()))
                    .isEqualTo(scene.stream().toList());
            assertThat(issued.stream().map(pool::get).toList())
                    .isEqualTo(issued.stream().map(active::get).toList());
            assertThat(pool.freeCount()).isEqualTo(free.size());
            assertThat(pool.peakActiveCount()).isEqualTo(peak);
            assertThat(pool.refusalCount()).isEqualTo(refusals);
        }
    }

    @Property(seed = "20240612", tries = 60)
    void behavesLikeADequeAndAnOrderedMap(@ForAll("chains") ActionChain<Model> chain) {
        chain.withInvariant(Model::verify).run();
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return ActionChain.startWith(Model::new)
                .withAction(6, step("acquire", (model, pick) -> model.acquire()))
                .withAction(2, step("recycle", (model, pick) -> model.recycle()))
                .withAction(4, step("release", Model::release))
                .withAction(4, step("defer", Model::defer))
                .withAction(1, step("release deferred", (model, pick) -> model.releaseDeferred()))
                .withAction(1, step("discard", Model::discard))
                .withAction(1, step("churn in a loop", Model::churnInLoop))
                .withMaxTransformations(100);
    }

    private static Action.Independent<Model> step(String name, ObjIntConsumer<Model> step) {
        return () -> Arbitraries.integers()
                .between(0, MAX + 2)
                .map(pick -> Transformer.mutate(name + " " + pick, model -> step.accept(model, pick)));
    }
}
