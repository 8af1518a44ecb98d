package dev.noalloc.model.misuse;

import static dev.noalloc.model.misuse.Kind.SIZE;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeBitSet;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntIntMap;
import dev.noalloc.collections.NativeIntIntMultiMap;
import dev.noalloc.collections.NativeIntLinkedList;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeIntPriorityQueue;
import dev.noalloc.collections.NativeIntQueue;
import dev.noalloc.collections.NativeIntSet;
import dev.noalloc.collections.NativeLinkedList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.NativeMap;
import dev.noalloc.collections.NativePool;
import dev.noalloc.collections.NativeQueue;
import dev.noalloc.collections.NativeSet;
import dev.noalloc.collections.NativeTextLongMap;
import java.util.List;

/** One container from each template. */
final class Kinds {
    static final List<Kind<?>> ALL = List.of(
            new Kind<NativeIntArray>(
                            "int array",
                            NativeIntArray::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.set(i % SIZE, i),
                            c -> c.fill(0))
                    .call((c, user) -> c.forEach(user, (u, value) -> u.run()))
                    .call((c, user) -> c.sort(user, (u, a, b) -> u.give(b - a)))
                    .list(c -> c.asList(), i -> i),
            new Kind<NativeIntList>(
                            "int list",
                            NativeIntList::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            NativeIntList::add,
                            NativeIntList::clear)
                    .call((c, user) -> c.forEach(user, (u, value) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, value) -> u.give(value % 2 == 0)))
                    .call((c, user) -> c.sort(user, (u, a, b) -> u.give(b - a)))
                    .list(c -> c.asList(), i -> i),
            new Kind<NativeIntQueue>(
                            "int queue",
                            NativeIntQueue::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            NativeIntQueue::addFirst,
                            NativeIntQueue::clear)
                    .call((c, user) -> c.forEach(user, (u, value) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, value) -> u.give(value % 2 == 0)))
                    .list(c -> c.asList(), i -> i),
            new Kind<NativeIntLinkedList>(
                            "int linked list",
                            NativeIntLinkedList::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            NativeIntLinkedList::addFirst,
                            NativeIntLinkedList::clear)
                    .call((c, user) -> c.forEach(user, (u, value) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, value) -> u.give(value % 2 == 0)))
                    .list(c -> c.asList(), i -> i),
            new Kind<NativeArray<GuestView>>(
                            "array",
                            memory -> NativeArray.unbound(memory, GuestView.TYPE),
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.values().set(i % SIZE, Guest.of(i)),
                            c -> c.fill(c.values(), 0))
                    .call((c, user) -> c.forEach(user, (u, v, i) -> v.setId(i, u.give(-1))))
                    .call((c, user) -> c.sort(user, (u, v, a, b) -> u.give(Long.compare(v.id(b), v.id(a)))))
                    .call((c, user) -> c.binarySearch(user, (u, v, i) -> u.give(-1)))
                    .structs(c -> c.values())
                    .list(c -> c.asList(Guest.class), Guest::of),
            new Kind<NativeList<GuestView>>(
                            "list",
                            memory -> NativeList.unbound(memory, GuestView.TYPE),
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.values().set(c.add(), Guest.of(i)),
                            NativeList::clear)
                    .call((c, user) -> c.forEach(user, (u, v, i) -> v.setId(i, u.give(-1))))
                    .call((c, user) -> c.removeIf(user, (u, v, i) -> u.give(i % 2 == 0)))
                    .call((c, user) -> c.sort(user, (u, v, a, b) -> u.give(Long.compare(v.id(b), v.id(a)))))
                    .call((c, user) -> c.binarySearch(user, (u, v, i) -> u.give(-1)))
                    .structs(c -> c.values())
                    .list(c -> c.asList(Guest.class), Guest::of),
            new Kind<NativeQueue<GuestView>>(
                            "queue",
                            memory -> NativeQueue.unbound(memory, GuestView.TYPE),
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.values().set(c.addFirst(), Guest.of(i)),
                            NativeQueue::clear)
                    .call((c, user) -> c.forEach(user, (u, v, i) -> v.setId(i, u.give(-1))))
                    .call((c, user) -> c.removeIf(user, (u, v, i) -> u.give(i % 2 == 0)))
                    .structs(c -> c.values())
                    .list(c -> c.asList(Guest.class), Guest::of),
            new Kind<NativeLinkedList<GuestView>>(
                            "linked list",
                            memory -> NativeLinkedList.unbound(memory, GuestView.TYPE),
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.values().set(c.index(c.addFirst()), Guest.of(i)),
                            NativeLinkedList::clear)
                    .call((c, user) -> c.forEach(user, (u, v, i) -> v.setId(i, u.give(-1))))
                    .call((c, user) -> c.removeIf(user, (u, v, i) -> u.give(i % 2 == 0)))
                    .structs(c -> c.values())
                    .list(c -> c.asList(Guest.class), Guest::of),
            new Kind<NativePool<GuestView>>(
                            "pool",
                            memory -> NativePool.unbound(memory, GuestView.TYPE),
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.values().set(c.indexOf(c.acquire()), Guest.of(i)),
                            NativePool::clear)
                    .call((c, user) -> c.forEach(user, (u, v, i) -> v.setId(i, u.give(-1))))
                    .call((c, user) -> c.removeIf(user, (u, v, i) -> u.give(i % 2 == 0)))
                    .structs(c -> c.values())
                    .list(c -> c.asList(Guest.class), Guest::of),
            new Kind<NativeBitSet>(
                            "bit set",
                            NativeBitSet::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.set(i % SIZE),
                            c -> c.clear())
                    .call((c, user) -> c.forEach(user, (u, value) -> u.run())),
            new Kind<NativeIntPriorityQueue>(
                            "priority queue",
                            NativeIntPriorityQueue::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.add(i, -i),
                            NativeIntPriorityQueue::clear)
                    .call((c, user) -> c.forEach(user, (u, value) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, value) -> u.give(value % 2 == 0))),
            new Kind<NativeIntSet>(
                            "int set",
                            NativeIntSet::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            NativeIntSet::tryAdd,
                            NativeIntSet::clear)
                    .call((c, user) -> c.forEach(user, (u, value) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, value) -> u.give(value % 2 == 0)))
                    .collection(NativeIntSet::asSet, i -> i),
            new Kind<NativeIntIntMap>(
                            "int map",
                            NativeIntIntMap::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.put(i, i),
                            NativeIntIntMap::clear)
                    .call((c, user) -> c.forEach(user, (u, key, value) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, key, value) -> u.give(value % 2 == 0)))
                    .map(NativeIntIntMap::asMap, i -> i, -1),
            new Kind<NativeIntIntMultiMap>(
                            "multimap",
                            NativeIntIntMultiMap::unbound,
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.add(i % 3, i),
                            NativeIntIntMultiMap::clear)
                    .call((c, user) -> c.forEach(user, (u, key, value) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, key, value) -> u.give(value % 2 == 0)))
                    .call((c, user) -> c.forEachValue(1, user, (u, value) -> u.run())),
            new Kind<NativeSet<GuestView>>(
                            "set",
                            memory -> NativeSet.unbound(memory, GuestView.TYPE),
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.tryAdd(key(c.scratchKey(), i), 0),
                            NativeSet::clear)
                    .call((c, user) -> c.forEach(user, (u, keys, i) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, v, i) -> u.give(i % 2 == 0)))
                    .call((c, user) -> c.keys().compareName(0, user.text("guest 0")))
                    .call((c, user) -> c.scratchKey().setName(0, user.text("a stranger")))
                    .collection(c -> c.asSet(Guest.class), Guest::of),
            new Kind<NativeMap<GuestView, GuestView>>(
                            "map",
                            memory -> NativeMap.unbound(memory, GuestView.TYPE, GuestView.TYPE),
                            (c, heap) -> c.create(heap, SIZE),
                            (c, i) -> c.getOrAdd(key(c.scratchKey(), i), 0),
                            NativeMap::clear)
                    .call((c, user) -> c.forEach(user, (u, keys, values, i) -> values.setId(i, u.give(-1))))
                    .call((c, user) -> c.removeIf(user, (u, keys, values, i) -> u.give(i % 2 == 0)))
                    .structs(c -> c.values())
                    .map(c -> c.asMap(Guest.class, Guest.class), Guest::of, Guest.of(-1)),
            new Kind<NativeTextLongMap>(
                            "text map",
                            NativeTextLongMap::unbound,
                            (c, heap) -> c.create(heap, SIZE, 0),
                            (c, i) -> c.put(text(i), i),
                            NativeTextLongMap::clear)
                    .call((c, user) -> c.forEach(user, (u, map, i) -> u.run()))
                    .call((c, user) -> c.removeIf(user, (u, map, i) -> u.give(i % 2 == 0)))
                    .call((c, user) -> c.put(user.text(text(SIZE)), -1))
                    .call((c, user) -> c.put(user.text("short"), -1))
                    .call((c, user) -> c.addTo(user.text(text(1)), -1))
                    .call((c, user) -> c.remove(user.text(text(SIZE - 1))))
                    .map(NativeTextLongMap::asMap, Kinds::text, -1L));

    private Kinds() {}

    private static GuestView key(GuestView scratch, int id) {
        scratch.set(0, Guest.of(id));
        return scratch;
    }

    private static String text(int id) {
        return "a key too long for its entry " + id;
    }
}
