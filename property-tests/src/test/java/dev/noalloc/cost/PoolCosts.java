package dev.noalloc.cost;

import static dev.noalloc.cost.CostTable.use;

import dev.noalloc.instrumented.Fixture;
import dev.noalloc.instrumented.InstrumentingLoader.Suite;
import dev.noalloc.instrumented.Item;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.SharedPool;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** The costs of the object pools. */
final class PoolCosts implements Suite {
    /** A pool that has lent out {@code lent}. */
    private record Lender<P>(P it, List<Item> lent) implements Fixture {
        static <P> Lender<P> of(P pool, int count, Function<P, Item> acquire) {
            return new Lender<>(
                    pool,
                    Stream.generate(() -> acquire.apply(pool)).limit(count).toList());
        }

        Item item(int i) {
            return lent.get((lent.size() / 2 + i) % lent.size());
        }
    }

    @Override
    public Stream<DynamicNode> get() {
        return Stream.of(halfLent(), exhausted(), growing(), shared()).map(CostTable::tests);
    }

    private static CostTable<Lender<ObjectPool<Item>>> table(String name, int initialFactor, int maxFactor) {
        return new CostTable<>(
                name,
                n -> Lender.of(
                        ObjectPool.growable(initialFactor * n, maxFactor * n, () -> new Item(0)),
                        n,
                        ObjectPool::acquire));
    }

    private static CostTable<?> halfLent() {
        return table("ObjectPool", 2, 2)
                .constant("acquire", (f, i) -> f.it.acquire())
                .constant("release", (f, i) -> f.it.release(f.item(i)))
                .constant("release by handle", (f, i) -> f.it.release(f.it.handleOf(f.item(i))))
                .constant("get", (f, i) -> f.it.get(f.it.handleOf(f.item(i))))
                .constant("discard", (f, i) -> f.it.discard(f.item(i)))
                .constant(
                        "the counts",
                        (f, i) -> use(f.it.capacity(), f.it.counters().freeCount()))
                .amortised("deferRelease", (f, i) -> f.it.deferRelease(f.item(i)))
                .amortised("deferRelease that lapses", (f, i) -> {
                    for (int repeat = 0; repeat < 4; repeat++) {
                        Item item = f.it.acquire();
                        f.it.deferRelease(item);
                        f.it.release(item);
                    }
                })
                .constant("releaseDeferred of one", (f, i) -> use(f.it.deferRelease(f.item(i)), f.it.releaseDeferred()))
                .linear("forEachActive after a long run of loans", f -> {
                    for (int loan = 0; loan < 4 * f.it.capacity(); loan++) {
                        f.it.release(f.it.acquire());
                    }
                    f.it.forEachActive(item -> {});
                })
                .linear("releaseAll", f -> f.it.releaseAll())
                .linear("forEachActive that releases", f -> f.it.forEachActive(f.it::release))
                .linear("forEachBySlot that releases", f -> f.it.forEachBySlot(f.it::release))
                .linear("a loop by slot", f -> {
                    for (int slot = f.it.firstSlot(); slot >= 0; slot = f.it.nextSlot(slot)) {
                        f.it.atSlot(slot);
                    }
                })
                .linear("verify", f -> f.it.verify())
                .linear("close", f -> {
                    f.it.releaseAll();
                    f.it.close();
                });
    }

    private static CostTable<?> exhausted() {
        return table("an exhausted ObjectPool", 1, 1)
                .constant("tryAcquire", (f, i) -> f.it.tryAcquire())
                .constant("acquireOrRecycleOldest", (f, i) -> f.it.acquireOrRecycleOldest());
    }

    private static CostTable<?> growing() {
        return table("a growing ObjectPool", 0, 8).amortised("acquire", (f, i) -> {
            // Enough calls to span several growths at either size.
            for (int repeat = 0; repeat < 7; repeat++) {
                f.it.acquire();
            }
        });
    }

    private static CostTable<?> shared() {
        return new CostTable<>(
                        "SharedPool",
                        n -> Lender.of(
                                SharedPool.fixed(n + CostTable.CALLS / 2, () -> new Item(0)), n, SharedPool::acquire))
                .constant("tryAcquire, up to a refusal", (f, i) -> f.it.tryAcquire())
                .constant("release", (f, i) -> f.it.release(f.item(i)))
                .constant("discard", (f, i) -> f.it.discard(f.item(i)))
                .linear("the counts", f -> use(f.it.freeCount(), f.it.activeCount()))
                .linear("verify", f -> f.it.verify())
                .linear("close", f -> {
                    f.lent.forEach(f.it::release);
                    f.it.close();
                });
    }
}
