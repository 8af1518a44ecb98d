package dev.noalloc.bench.jmh;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.IntrusiveLongMap;
import dev.noalloc.intrusive.IntrusiveLongPriorityQueue;
import dev.noalloc.intrusive.IntrusiveLongTree;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.intrusive.PriorityLink;
import dev.noalloc.intrusive.TreeLink;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.Pooled;
import dev.noalloc.pools.SharedPool;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The other pools and intrusive containers of a program, and their peers from {@code java.util}. Three item types and
 * three loop bodies are more than the JIT compiler inlines at one call.
 */
public final class ObjectPollution {
    private static final int ITEMS = 100;

    /** Enough for each shared method to be profiled. */
    private static final int ROUNDS = 300;

    private abstract static class Item extends Pooled {
        final ListLink<Item> inList = ListLink.of(this);
        final HashLink<Item> inMap = HashLink.of(this);
        final TreeLink<Item> inTree = TreeLink.of(this);
        final PriorityLink<Item> inQueue = PriorityLink.of(this);
        int age;
    }

    private static final class Order extends Item {
        @Override
        protected void reset() {
            age = 0;
        }
    }

    private static final class Timer extends Item {
        @Override
        protected void reset() {
            age = 1;
        }
    }

    private static final class Message extends Item {
        @Override
        protected void reset() {
            age = 2;
        }
    }

    private ObjectPollution() {}

    /** Includes {@link PoolFramePollution}. */
    public static void run() {
        PoolFramePollution.run();
        for (int round = 0; round < ROUNDS; round++) {
            use(Order::new, item -> item.age++);
            use(Timer::new, item -> item.age--);
            use(Message::new, item -> item.age *= 2);
        }
    }

    private static void use(Supplier<Item> factory, Consumer<Item> body) {
        try (ObjectPool<Item> pool = ObjectPool.growable(0, ITEMS, factory);
                SharedPool<Item> shared = SharedPool.fixed(1, factory)) {
            List<Item> items = new ArrayList<>();
            for (int i = 0; i < ITEMS; i++) {
                items.add(pool.acquire());
                shared.release(shared.acquire());
            }
            useOurs(items, body);
            usePeers(items, body);
            pool.releaseAll();
        }
    }

    private static void useOurs(List<Item> items, Consumer<Item> body) {
        IntrusiveList<Item> list = new IntrusiveList<>();
        IntrusiveLongMap<Item> map = IntrusiveLongMap.growable(1);
        IntrusiveLongTree<Item> tree = new IntrusiveLongTree<>();
        IntrusiveLongPriorityQueue<Item> queue = new IntrusiveLongPriorityQueue<>(1);
        for (Item item : items) {
            long key = list.size();
            list.addLast(item.inList);
            map.put(key, item.inMap);
            tree.add(key, item.inTree);
            queue.add(-key, item.inQueue);
        }
        List.of(list, map, tree, queue).forEach(container -> container.forEach(body));
        list.forEach(item -> list.moveLast(item.inList));
    }

    private static void usePeers(List<Item> items, Consumer<Item> body) {
        var set = new LinkedHashSet<Item>();
        var tree = new TreeMap<Integer, Item>();
        var queue = new PriorityQueue<Integer>();
        for (Item item : items) {
            tree.put(set.size(), item);
            queue.add(-set.size());
            set.add(item);
        }
        List.of(items, set, tree.values()).forEach(container -> container.forEach(body));
        items.forEach(item -> tree.remove(-queue.remove()));
        items.forEach(set::remove);
    }
}
