package dev.noalloc.soak;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.IntrusiveLongMap;
import dev.noalloc.intrusive.IntrusiveLongPriorityQueue;
import dev.noalloc.intrusive.IntrusiveLongTree;
import dev.noalloc.intrusive.IntrusiveMap;
import dev.noalloc.intrusive.IntrusiveTree;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.intrusive.PriorityLink;
import dev.noalloc.intrusive.TreeLink;
import dev.noalloc.pools.ObjectPool;
import dev.noalloc.pools.PoolExhaustedException;
import dev.noalloc.pools.Pooled;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** An object pool whose objects are each in a list, two trees, two maps and a priority queue. */
final class PoolDriver extends Driver {
    private static final int CAPACITY = 128;
    private static final int DEADLINES = 50;

    private static final class Actor extends Pooled {
        final ListLink<Actor> inLine = ListLink.of(this);
        final TreeLink<Actor> byDeadline = TreeLink.of(this);
        final TreeLink<Actor> byAge = newTreeLink(this);
        final HashLink<Actor> byId = HashLink.of(this);
        final HashLink<Actor> byName = newHashLink(this);
        final PriorityLink<Actor> byUrgency = PriorityLink.of(this);
        long id;
        long deadline;
        boolean stubborn;

        @Override
        protected void reset() {
            if (stubborn) {
                throw new InjectedFailure();
            }
        }

        @Override
        public String toString() {
            return "actor " + id;
        }
    }

    private final ObjectPool<Actor> pool = ObjectPool.growable(8, CAPACITY, Actor::new);
    private final IntrusiveList<Actor> line = new IntrusiveList<>();
    private final IntrusiveList<Actor> guests = new IntrusiveList<>();
    private final IntrusiveLongTree<Actor> deadlines = new IntrusiveLongTree<>();
    private final IntrusiveTree<Actor> ages = new IntrusiveTree<>(Comparator.comparingLong(actor -> actor.id));
    private final IntrusiveLongMap<Actor> ids = IntrusiveLongMap.growable(4);
    private final IntrusiveMap<String, Actor> names = new IntrusiveMap<>(16, Actor::toString);
    private final IntrusiveLongPriorityQueue<Actor> urgent = new IntrusiveLongPriorityQueue<>(4);

    /** Oldest first. */
    private final List<Actor> active = new ArrayList<>();

    /** In the order in which they got their deadlines, which is the line's and breaks the tree's ties. */
    private final List<Actor> arrivals = new ArrayList<>();

    private long lastId;

    PoolDriver(Dice dice, Journal journal) {
        super(dice, journal, "pool", "the object pool");
        on("acquire and link", 40, () -> active.size() < CAPACITY, () -> enlist(pool.acquire()));
        on("refuse when exhausted, then recycle", 8, () -> active.size() == CAPACITY, () -> {
            Expect.refusal(PoolExhaustedException.class, pool::acquire);
            arrivals.remove(active.removeFirst());
            enlist(pool.acquireOrRecycleOldest());
        });
        on(
                "read the counters from another thread",
                1,
                () -> onAnotherThread(
                        () -> Expect.equal("the active count", pool.counters().activeCount(), active.size())));
        onActor("release", 12, actor -> end(actor, pool::release));
        onActor("discard", 1, actor -> end(actor, pool::discard));
        onActor(
                "release later",
                2,
                actor -> end(actor, leaving -> {
                    pool.deferRelease(leaving);
                    Expect.equal("the number of deferred releases", pool.releaseDeferred(), 1);
                }));
        onActor("reschedule", 16, actor -> {
            actor.deadline = dice.below(DEADLINES);
            line.moveLast(actor.inLine);
            deadlines.update(actor.deadline, actor.byDeadline);
            urgent.update(actor.deadline, actor.byUrgency);
            arrivals.remove(actor);
            arrivals.add(actor);
        });
        onActor("refuse a second link", 2, actor -> {
            Expect.refusal(IllegalStateException.class, () -> line.addFirst(actor.inLine));
            Expect.refusal(IllegalStateException.class, () -> deadlines.remove(actor.byAge));
        });
        onActor("join a list by a new link", 2, actor -> guests.addLast(ListLink.of(actor)));
        on("refuse another pool's handle", 1, () -> {
            try (ObjectPool<Actor> other = ObjectPool.fixed(1, Actor::new)) {
                long handle = other.handleOf(other.acquire());
                Expect.refusal(IllegalStateException.class, () -> pool.release(handle));
                active.forEach(
                        actor -> Expect.equal("a foreign handle's object", other.get(pool.handleOf(actor)), null));
                other.release(handle);
            }
        });
        onActor("survive a reset that throws", 2, actor -> {
            actor.stubborn = true;
            Expect.refusal(InjectedFailure.class, () -> pool.release(actor));
            actor.stubborn = false;
        });
        on("release others inside a loop", 2, this::releaseInLoop);
    }

    private void onActor(String action, int weight, Consumer<Actor> body) {
        on(action, weight, () -> !active.isEmpty(), () -> body.accept(dice.pick(active)));
    }

    private void enlist(Actor actor) {
        actor.id = ++lastId;
        actor.deadline = dice.below(DEADLINES);
        line.addLast(actor.inLine);
        deadlines.add(actor.deadline, actor.byDeadline);
        ages.add(actor.byAge);
        ids.put(actor.id, actor.byId);
        names.put(actor.byName);
        urgent.add(actor.deadline, actor.byUrgency);
        active.add(actor);
        arrivals.add(actor);
    }

    private void end(Actor actor, Consumer<Actor> how) {
        long handle = pool.handleOf(actor);
        how.accept(actor);
        active.remove(actor);
        arrivals.remove(actor);
        Expect.equal("a released handle's object", pool.get(handle), null);
        Expect.refusal(IllegalStateException.class, () -> pool.release(handle));
        Expect.refusal(IllegalStateException.class, () -> line.addLast(actor.inLine));
        Expect.refusal(IllegalStateException.class, () -> ids.put(actor.id, actor.byId));
        Expect.that(guests.stream().allMatch(pool::isActive), "a released object is in no list");
    }

    private void releaseInLoop() {
        List<Consumer<Consumer<Actor>>> loops =
                List.of(pool::forEachActive, line::forEach, deadlines::forEach, ids::forEach, urgent::forEach);
        List<Actor> unvisited = new ArrayList<>(active);
        dice.pick(loops).accept(actor -> {
            Expect.that(unvisited.remove(actor), "a loop visits only survivors, and each once");
            if (dice.oneIn(16)) {
                Actor victim = dice.oneIn(2) ? actor : dice.pick(active);
                unvisited.remove(victim);
                end(victim, pool::release);
            }
        });
        Expect.equal("what a loop left out", unvisited, List.of());
    }

    private static List<Actor> visits(Consumer<Consumer<Actor>> loop) {
        List<Actor> visited = new ArrayList<>();
        loop.accept(visited::add);
        return visited;
    }

    @Override
    void check() {
        List.<Runnable>of(
                        pool::verify,
                        line::verify,
                        deadlines::verify,
                        ages::verify,
                        ids::verify,
                        names::verify,
                        urgent::verify)
                .forEach(Runnable::run);
        List<Actor> due = arrivals.stream()
                .sorted(Comparator.comparingLong(actor -> actor.deadline))
                .toList();
        Expect.equal("the pool's order", visits(pool::forEachActive), active);
        Expect.equal("the list's order", visits(line::forEach), arrivals);
        Expect.equal("the order by deadline", visits(deadlines::forEach), due);
        Expect.equal("the order by age", visits(ages::forEach), active);
        for (int size : List.of(ids.size(), names.size(), urgent.size())) {
            Expect.equal("a container's size", size, active.size());
        }
        for (Actor actor : active) {
            Expect.equal("the actor of an id", ids.get(actor.id), actor);
            Expect.equal("the actor of a name", names.get(actor.toString()), actor);
        }
        if (!due.isEmpty()) {
            Expect.equal("the first priority", urgent.firstPriority(), due.getFirst().deadline);
        }
    }

    @Override
    void close() {
        pool.releaseAll();
        pool.close();
    }
}
