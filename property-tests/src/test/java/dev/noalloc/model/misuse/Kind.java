package dev.noalloc.model.misuse;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/** A kind of container: how to make and change one, and those of its calls that run the user's code. */
final class Kind<C extends NativeCollection> {
    static final int SIZE = 24;

    final Function<MemoryManager, C> unbound;
    final BiConsumer<C, Heap> create;

    /** Adds an element, or sets one if the size is fixed. */
    final ObjIntConsumer<C> put;

    final Consumer<C> clear;
    final List<BiConsumer<C, Callbacks>> calls = new ArrayList<>();

    private final String name;

    Kind(
            String name,
            Function<MemoryManager, C> unbound,
            BiConsumer<C, Heap> create,
            ObjIntConsumer<C> put,
            Consumer<C> clear) {
        this.name = name;
        this.unbound = unbound;
        this.create = create;
        this.put = put;
        this.clear = clear;
    }

    /** Points the view at a new collection of {@link #SIZE} elements. */
    C fill(C view, Heap heap) {
        create.accept(view, heap);
        for (int i = 0; i < SIZE; i++) {
            put.accept(view, i);
        }
        return view;
    }

    Kind<C> call(BiConsumer<C, Callbacks> call) {
        calls.add(call);
        return this;
    }

    /** The calls of a struct view whose first element exists. */
    Kind<C> structs(Function<C, GuestView> view) {
        return call((c, user) -> view.apply(c).setName(c.size() - 1, user.text("the näme of a stranger")))
                .call((c, user) -> view.apply(c).compareName(c.size() - 1, user.text("guest 23")))
                .call((c, user) -> user.inAccessors(() -> view.apply(c).set(c.size() - 1, Guest.of(1))));
    }

    <T> Kind<C> collection(Function<C, Collection<T>> view, IntFunction<T> item) {
        List<T> items = List.of(item.apply(1), item.apply(SIZE - 1), item.apply(SIZE), item.apply(SIZE + 1));
        return call((c, user) -> user.inAccessors(() -> view.apply(c).addAll(user.collection(items))))
                .call((c, user) -> view.apply(c).removeAll(user.collection(items)))
                .call((c, user) -> view.apply(c).retainAll(user.collection(items)))
                .call((c, user) -> user.give(view.apply(c).containsAll(user.collection(items))))
                .call((c, user) -> view.apply(c).removeIf(each -> user.give(each.hashCode() % 2 == 0)))
                .call((c, user) -> view.apply(c).iterator().forEachRemaining(each -> user.run()))
                .call((c, user) -> view.apply(c).stream().forEach(each -> user.run()));
    }

    <T> Kind<C> list(Function<C, List<T>> view, IntFunction<T> item) {
        List<T> items = List.of(item.apply(1), item.apply(2), item.apply(3));
        return collection(view::apply, item)
                .collection(c -> view.apply(c).subList(1, c.size()), item)
                .call((c, user) -> user.inAccessors(() -> view.apply(c).addAll(1, user.collection(items))))
                .call((c, user) -> view.apply(c).replaceAll(each -> user.give(item.apply(-1))))
                .call((c, user) -> view.apply(c).sort(Comparator.comparing(each -> user.give(each.toString()))));
    }

    <K, V> Kind<C> map(Function<C, Map<K, V>> view, IntFunction<K> key, V value) {
        return collection(c -> view.apply(c).keySet(), key)
                .call((c, user) -> user.inAccessors(() -> view.apply(c).put(key.apply(SIZE), value)))
                .call((c, user) -> view.apply(c).computeIfAbsent(key.apply(SIZE), k -> user.give(value)))
                .call((c, user) -> view.apply(c).merge(key.apply(SIZE - 1), value, (a, b) -> user.give(value)))
                .call((c, user) -> view.apply(c).replaceAll((k, v) -> user.give(value)));
    }

    @Override
    public String toString() {
        return name;
    }
}
