package dev.noalloc.pools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.IntrusiveLongMap;
import dev.noalloc.intrusive.IntrusiveLongTree;
import dev.noalloc.intrusive.IntrusiveMap;
import dev.noalloc.intrusive.IntrusivePriorityQueue;
import dev.noalloc.intrusive.IntrusiveTree;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.intrusive.PriorityLink;
import dev.noalloc.intrusive.TreeLink;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

class PooledLinksTest {
    private static final class Task extends Pooled {
        final ListLink<Task> inList = newListLink(this);
        final TreeLink<Task> inTree = newTreeLink(this);
        final TreeLink<Task> inLongTree = newTreeLink(this);
        final HashLink<Task> inMap = newHashLink(this);
        final HashLink<Task> inLongMap = newHashLink(this);
        final PriorityLink<Task> inQueue = newPriorityLink(this);
        String name;

        /** Wipes the key of a tree and of a map, which unlinking must therefore not need. */
        @Override
        protected void reset() {
            name = null;
        }
    }

    private final ObjectPool<Task> pool = ObjectPool.fixed(3, Task::new);
    private final IntrusiveList<Task> list = new IntrusiveList<>();
    private final IntrusiveTree<Task> tree = new IntrusiveTree<>(Comparator.comparing(task -> task.name));
    private final IntrusiveLongTree<Task> longTree = new IntrusiveLongTree<>();
    private final IntrusiveMap<String, Task> map = new IntrusiveMap<>(4, task -> task.name);
    private final IntrusiveLongMap<Task> longMap = new IntrusiveLongMap<>(4);
    private final IntrusivePriorityQueue<Task> queue = new IntrusivePriorityQueue<>(4);

    @Test
    void releaseUnlinksAnObjectFromEveryKindOfContainer() {
        Task released = enter(1);
        Task kept = enter(2);
        pool.release(released);
        assertEachHolds(1);
        assertThat(List.of(
                        list.first(), tree.first(), longTree.first(), map.get("task 2"), longMap.get(2), queue.first()))
                .containsOnly(kept);
    }

    @Test
    void aLoopOverOneContainerMayReleaseFromAll() {
        List.of(1, 2, 3).forEach(this::enter);
        map.forEach(pool, (owner, task) -> owner.release(task));
        assertEachHolds(0);
        List.of(1, 2, 3).forEach(this::enter);
        assertEachHolds(3);
    }

    private Task enter(int key) {
        Task task = pool.acquire();
        task.name = "task " + key;
        list.addLast(task.inList);
        tree.add(task.inTree);
        longTree.add(key, task.inLongTree);
        map.put(task.inMap);
        longMap.put(key, task.inLongMap);
        queue.add(key, task.inQueue);
        return task;
    }

    private void assertEachHolds(int count) {
        assertThat(List.of(list.size(), tree.size(), longTree.size(), map.size(), longMap.size(), queue.size()))
                .containsOnly(count);
        list.verify();
        tree.verify();
        longTree.verify();
        map.verify();
        longMap.verify();
        queue.verify();
    }
}
