package dev.noalloc.collections;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.RootView;
import java.util.Objects;

/** A view that follows a root, with the arguments that make its collection. */
record Root(NativeCollection view, int capacity, long extraBytes) implements RootView {
    static <C extends NativeCollection> C open(C unbound, Heap heap, String name, int capacity) {
        return open(unbound, heap, name, capacity, 0);
    }

    @SuppressWarnings("unchecked") // an earlier view of the same type has the same class
    static <C extends NativeCollection> C open(C unbound, Heap heap, String name, int capacity, long extraBytes) {
        Objects.requireNonNull(name, "name");
        unbound.checkCapacity(capacity);
        Root root = (Root) unbound.manager.root(Bridge.heap(heap), name, new Root(unbound, capacity, extraBytes));
        return (C) root.view;
    }

    @Override
    public CollectionType type() {
        return view.layout.type;
    }

    @Override
    public long create(HeapAccess heap) {
        return view.open(heap, capacity, extraBytes).handle;
    }

    @Override
    public void show(Header header) {
        view.point(header);
    }

    @Override
    public RootView withArgumentsOf(RootView later) {
        return new Root(view, ((Root) later).capacity, ((Root) later).extraBytes);
    }
}
