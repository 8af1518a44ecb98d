package dev.noalloc.memory.internal;

/** A view that follows a root, as the memory manager sees it. */
public interface RootView {
    CollectionType type();

    /** Makes an empty collection, shows it, and returns its handle. */
    long create(HeapAccess heap);

    /** Shows a live collection of its type. */
    void show(Header header);

    /** The same view, which makes its collection with the arguments of a later call for that type. */
    RootView withArgumentsOf(RootView later);
}
