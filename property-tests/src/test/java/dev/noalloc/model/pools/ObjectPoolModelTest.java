package dev.noalloc.model.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.Pooled;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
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
    private static final int MAX_PICK = 8;

    static final class Spark extends Pooled {
        final ListLink<Spark> inScene = ListLink.of(this);
        int slot;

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
        final int max;
        final ObjectPool<Spark> pool;

        /** The handles of a pool whose slots are all in their first loan. */
        final List<Long> foreign = new ArrayList<>();

        int peak;
        long refusals;

        Model(int max) {
            this.max = max;
            pool = ObjectPool.growable(2, max, () -> {
                Spark spark = new Spark();
                spark.slot = free.size() + active.size();
                free.add(spark);
                return spark;
            });
            ObjectPool<Spark> twin = ObjectPool.fixed(max, Spark::new);
            while (twin.freeCount() > 0) {
                foreign.add(twin.handleOf(twin.acquire()));
            }
        }

        void acquire() {
            Spark spark = pool.tryAcquire();
            if (active.size() == max) {
                assertThat(spark).isNull();
                refusals++;
            } else {
                lent(spark);
            }
        }

        void recycle() {
            if (active.size() == max) {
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
                Spark broken = active.remove(handle);
                pool.discard(broken);
                free.getLast().slot = broken.slot;
                deferred.remove(handle);
            }
        }

        /** Enough calls at once to fill and thin out several words of slots. */
        void burst(int pick) {
            for (int i = 0; i < max / 2; i++) {
                acquire();
            }
            List<Long> handles = List.copyOf(active.keySet());
            for (int i = handles.size() - 1; i >= 0; i -= 1 + pick) {
                pool.release(handles.get(i));
                released(handles.get(i));
            }
        }

        /** The first visit of a loop starts another, of either kind, while {@code depth} lasts. */
        void churnInLoop(boolean bySlot, int pick, int depth) {
            Deque<Long> due = new ArrayDeque<>(bySlot ? handlesBySlot() : active.keySet());
            Long first = due.peek();
            Consumer<Spark> action = spark -> {
                long handle = pool.handleOf(spark);
                assertThat(handle).isEqualTo(due.poll());
                churn(pick);
                if (depth > 0 && first == handle) {
                    churnInLoop(pick % 2 == 0, pick / 2, depth - 1);
                }
                due.retainAll(active.keySet());
            };
            if (bySlot) {
                pool.forEachBySlot(action);
            } else {
                pool.forEachActive(action);
            }
            assertThat(due).isEmpty();
        }

        void churnAtCursor(int pick) {
            int slot = pool.firstSlot();
            for (int last = -1; ; ) {
                int passed = last;
                Long next = handlesBySlot().stream()
                        .filter(handle -> active.get(handle).slot > passed)
                        .findFirst()
                        .orElse(null);
                if (next == null) {
                    break;
                }
                assertThat(pool.atSlot(slot)).isSameAs(active.get(next));
                churn(pick);
                last = slot;
                slot = pool.nextSlot(slot);
            }
            assertThat(slot).isEqualTo(-1);
        }

        void churn(int pick) {
            if (pick % 4 == 3) {
                discard(pick);
            } else {
                release(pick);
            }
            if (pick % 3 != 2) {
                acquire();
            }
        }

        List<Long> handlesBySlot() {
            return active.keySet().stream()
                    .sorted(Comparator.comparingInt(handle -> active.get(handle).slot))
                    .toList();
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

        /** A step of its own, because this loop remembers the order, and must cope with many changes since. */
        void listOldestFirst() {
            List<Spark> visited = new ArrayList<>();
            pool.forEachActive(visited, List::add);
            assertThat(visited).isEqualTo(List.copyOf(active.values()));
        }

        void verify() {
            pool.verify();
            List<Spark> visited = new ArrayList<>();
            pool.forEachBySlot(visited, List::add);
            assertThat(visited)
                    .isEqualTo(handlesBySlot().stream().map(active::get).toList());
            assertThat(scene.stream().toList()).isEqualTo(List.copyOf(active.values()));
            assertThat(issued.stream().map(pool::get).toList())
                    .isEqualTo(issued.stream().map(active::get).toList());
            assertThat(foreign.stream().noneMatch(pool::tryRelease)).isTrue();
            if (!free.isEmpty()) {
                assertThatIllegalStateException().isThrownBy(() -> scene.addLast(free.getLast().inScene));
            }
            assertThat(pool.freeCount()).isEqualTo(free.size());
            assertThat(pool.peakActiveCount()).isEqualTo(peak);
            assertThat(pool.refusalCount()).isEqualTo(refusals);
        }
    }

    @Property(seed = "20240612", tries = 60)
    void behavesLikeADequeAndAnOrderedMap(@ForAll("chains") ActionChain<Model> chain) {
        chain.withInvariant(Model::verify).run().listOldestFirst();
    }

    @Property(seed = "20240613", tries = 8)
    void behavesTheSameWithSeveralWordsOfSlots(@ForAll("largeChains") ActionChain<Model> chain) {
        chain.withInvariant(Model::verify).run().listOldestFirst();
    }

    @Provide
    Arbitrary<ActionChain<Model>> chains() {
        return chainsOf(6);
    }

    @Provide
    Arbitrary<ActionChain<Model>> largeChains() {
        return chainsOf(140);
    }

    private static Arbitrary<ActionChain<Model>> chainsOf(int max) {
        return ActionChain.startWith(() -> new Model(max))
                .withAction(6, step("acquire", (model, pick) -> model.acquire()))
                .withAction(2, step("recycle", (model, pick) -> model.recycle()))
                .withAction(4, step("release", Model::release))
                .withAction(4, step("defer", Model::defer))
                .withAction(1, step("release deferred", (model, pick) -> model.releaseDeferred()))
                .withAction(1, step("discard", Model::discard))
                .withAction(1, step("burst", Model::burst))
                .withAction(3, step("list oldest first", (model, pick) -> model.listOldestFirst()))
                .withAction(1, step("churn oldest first", (model, pick) -> model.churnInLoop(false, pick, pick % 3)))
                .withAction(1, step("churn by slot", (model, pick) -> model.churnInLoop(true, pick, pick % 3)))
                .withAction(1, step("churn at a cursor", Model::churnAtCursor))
                .withMaxTransformations(100);
    }

    private static Action.Independent<Model> step(String name, ObjIntConsumer<Model> step) {
        return () -> Arbitraries.integers()
                .between(0, MAX_PICK)
                .map(pick -> Transformer.mutate(name + " " + pick, model -> step.accept(model, pick)));
    }
}
