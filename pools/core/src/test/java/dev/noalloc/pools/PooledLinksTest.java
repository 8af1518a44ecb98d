package dev.noalloc.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.IntrusiveLongMap;
import dev.noalloc.intrusive.IntrusiveLongPriorityQueue;
import dev.noalloc.intrusive.IntrusiveLongTree;
import dev.noalloc.intrusive.IntrusiveMap;
import dev.noalloc.intrusive.IntrusiveMpscQueue;
import dev.noalloc.intrusive.IntrusiveTree;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.intrusive.MpscLink;
import dev.noalloc.intrusive.PriorityLink;
import dev.noalloc.intrusive.TreeLink;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PooledLinksTest {
    private static final class Task extends Pooled {
        final ListLink<Task> inList = ListLink.of(this);
        final TreeLink<Task> inTree = TreeLink.of(this);
        final TreeLink<Task> inLongTree = TreeLink.of(this);
        final HashLink<Task> inMap = HashLink.of(this);
        final HashLink<Task> inLongMap = HashLink.of(this);
        final PriorityLink<Task> inQueue = PriorityLink.of(this);
        String name;

        /** Wipes the key of a tree and of a map, which unlinking must therefore not need. */
        @Override
        protected void reset() {
            name = null;
        }
    }

    private Runnable onReadName = () -> {};
    private final ObjectPool<Task> pool = ObjectPool.fixed(3, Task::new);
    private final IntrusiveList<Task> list = new IntrusiveList<>();
    private final IntrusiveTree<Task> tree = new IntrusiveTree<>(Comparator.comparing(this::nameOf));
    private final IntrusiveLongTree<Task> longTree = new IntrusiveLongTree<>();
    private final IntrusiveMap<String, Task> map = new IntrusiveMap<>(4, this::nameOf);
    private final IntrusiveLongMap<Task> longMap = new IntrusiveLongMap<>(4);
    private final IntrusiveLongPriorityQueue<Task> queue = new IntrusiveLongPriorityQueue<>(4);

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

    @Test
    void aReleaseFromAContainersOwnCallbackIsRefusedWhole() {
        Task task = enter(1);
        SharedPool<Task> shared = SharedPool.fixed(1, Task::new);
        Task lent = enter(2, shared.acquire());
        List<Runnable> callers = List.of(
                () -> list.sort(Comparator.comparing(this::nameOf)), () -> tree.get(task), () -> map.get("task 1"));
        List<Runnable> releases = List.of(
                () -> pool.release(task),
                () -> pool.discard(task),
                pool::close,
                () -> shared.release(lent),
                () -> shared.discard(lent));
        for (Runnable caller : callers) {
            for (Runnable release : releases) {
                onReadName = release;
                assertThatIllegalStateException().isThrownBy(caller::run).withMessageContaining("release it once");
                onReadName = () -> {};
                assertEachHolds(2);
                assertThat(List.of(task.name, lent.name)).containsExactly("task 1", "task 2");
                assertThat(List.of(pool.activeCount(), shared.activeCount())).containsOnly(1);
            }
        }
    }

    @Test
    void aComparatorMayReleaseWhatHasLeftItsContainer() {
        Task gone = enter(1);
        Task probe = enter(2);
        gone.inTree.unlink();
        long handle = pool.handleOf(gone);
        onReadName = () -> pool.tryRelease(handle);
        tree.ceiling(probe);
        assertEachHolds(1);
    }

    @Test
    void noContainerAcceptsAnObjectThatIsNotOnLoan() {
        List<Task> made = new ArrayList<>();
        Supplier<Task> factory = () -> {
            made.add(new Task());
            return made.get(made.size() - 1);
        };
        ObjectPool<Task> own = ObjectPool.fixed(3, factory);
        own.release(enter(1, own.acquire()));
        own.discard(enter(2, own.acquire()));
        SharedPool<Task> shared = SharedPool.fixed(3, factory);
        shared.release(enter(3, shared.acquire()));
        shared.discard(enter(4, shared.acquire()));

        for (Task task : made) {
            for (Runnable join : List.<Runnable>of(
                    () -> list.addLast(task.inList),
                    () -> list.moveFirst(task.inList),
                    () -> tree.add(task.inTree),
                    () -> longTree.add(1, task.inLongTree),
                    () -> map.put(task.inMap),
                    () -> longMap.put(1, task.inLongMap),
                    () -> queue.add(1, task.inQueue),
                    () -> new IntrusiveMpscQueue<Task>().tryOffer(MpscLink.of(task)))) {
                assertThatIllegalStateException().isThrownBy(join::run).withMessageContaining("not on loan");
            }
        }
        assertThat(made).hasSize(8);
        assertEachHolds(0);
    }

    @Test
    void aFactoryMayNotLinkItsObject() {
        assertThatIllegalStateException()
                .isThrownBy(() -> ObjectPool.fixed(1, () -> enter(1, new Task())))
                .withMessageContaining("link it after acquiring it");
    }

    @Test
    void linksMadeDuringALoanAreUnlinkedTooAndDoNotPileUp() {
        ObjectPool<Task> single = ObjectPool.fixed(1, Task::new);
        Task task = single.acquire();
        ListLink<Task> kept = ListLink.of(task);
        ListLink<Task> once = ListLink.of(task);
        WeakReference<ListLink<Task>> first = new WeakReference<>(once);
        for (int loan = 0; loan < 20; loan++) {
            list.addLast(once);
            list.addLast(kept);
            single.release(enter(loan, task));
            assertEachHolds(0);
            once = ListLink.of(single.acquire());
        }

        System.gc();
        assertThat(first.get()).isNull();
        single.release(task);
    }

    @Test
    void aLinkForAnotherItemLeavesWithTheObjectThatMadeIt() {
        class Squad extends Pooled {
            final ListLink<String> label = newListLink("squad");

            @Override
            protected void reset() {}
        }
        ObjectPool<Squad> squads = ObjectPool.fixed(1, Squad::new);
        IntrusiveList<String> labels = new IntrusiveList<>();
        IntrusiveList<Squad> marching = new IntrusiveList<>();
        for (int loan = 0; loan < 3; loan++) {
            Squad squad = squads.acquire();
            marching.addLast(ListLink.of(squad));
            labels.addLast(squad.label);
            squads.release(squad);
            assertThat(labels.size() + marching.size()).isZero();
        }
    }

    @Test
    void aCarriedValueThatIsItsOwnLinkIsUnlinked() {
        class Note extends ListLink<Note> {}
        ObjectPool<PooledValue<Note>> notes = ObjectPool.fixed(1, PooledValue.factory(Note::new, note -> {}));
        IntrusiveList<Note> tune = new IntrusiveList<>();
        tune.addLast(notes.acquire().value());

        notes.releaseAll();

        assertThat(tune.size()).isZero();
    }

    private String nameOf(Task task) {
        onReadName.run();
        return task.name;
    }

    private Task enter(int key) {
        return enter(key, pool.acquire());
    }

    private Task enter(int key, Task task) {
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
