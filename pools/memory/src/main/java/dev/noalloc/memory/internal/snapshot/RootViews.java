package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.HeapAccess;
import dev.noalloc.memory.internal.RootView;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.state.Roots;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the views that the containers' {@code root} methods gave out pointing at their roots.
 *
 * <p>A root that was closed keeps its name, with a stale handle. So a restored state tells a root that it has closed, which stays
 * closed, from one that it never had, which a load makes anew. A rollback and a keyframe make none: one more root would change
 * the checksums of that frame and of all that follow.
 */
public final class RootViews {
    private static final class Entry {
        final String name;

        // As in the call that last made it, or else in the first.
        RootView view;
        HeapAccess heap;

        /** What the name stands for in the state that is being restored. */
        long restored;

        /** Whether that state lacks the root. */
        boolean due;

        /** Whether the present state lacks it, because it is from before the first call, or is a recording's. */
        boolean absent;

        Entry(String name, HeapAccess heap, RootView view) {
            this.name = name;
            this.heap = heap;
            this.view = view;
        }

        boolean suits(@Nullable Header header) {
            return header != null && header.type.fingerprint() == view.type().fingerprint();
        }
    }

    private final HeapContext context;
    private final Roots roots;

    /** In the order of first use, so that a load makes missing roots as the same calls after the load would. */
    private final List<Entry> entries = new ArrayList<>();

    /** Set while a keyframe is loaded. */
    boolean makesNone;

    RootViews(HeapContext context, Roots roots) {
        this.context = context;
        this.roots = roots;
    }

    /** Finds or makes a root in a covered heap. Returns the view that follows it, which is {@code view} only the first time. */
    RootView open(HeapAccess heap, String name, RootView view) {
        Entry entry = new Entry(name, heap, view);
        Header found = headerOf(roots.get(name));
        if (isLive(roots.get(name)) && !entry.suits(found)) {
            throw wrongType(entry, "it is", found == null ? null : found.type);
        }
        for (Entry known : entries) {
            if (known.name.equals(name) && known.view.type().isSameAs(view.type())) {
                entry = known;
            } else if (known.name.equals(name) && isOpen(known)) {
                throw wrongType(entry, "it is", known.view.type());
            }
        }
        if (found == null) {
            make(entry, heap, entry.view.withArgumentsOf(view));
        } else {
            show(entry, roots.get(name));
        }
        if (!entries.contains(entry)) {
            entries.add(entry);
        }
        return entry.view;
    }

    private void make(Entry entry, HeapAccess heap, RootView view) {
        roots.reserve(roots.size() + 1);
        roots.set(entry.name, view.create(heap));
        roots.keep(entry.name);
        entry.view = view;
        entry.heap = heap;
        entry.absent = false;
    }

    /** Gives a name a live handle, or 0, and moves its view there. */
    void set(String name, long handle) {
        for (int i = 0; handle != 0 && i < entries.size(); i++) {
            Entry entry = entries.get(i);
            Header header = headerOf(handle);
            if (entry.name.equals(name) && isOpen(entry) && !entry.suits(header)) {
                throw wrongType(entry, "that handle names", header == null ? null : header.type);
            }
        }
        roots.set(name, handle);
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).name.equals(name)) {
                entries.get(i).absent = false;
                show(entries.get(i), handle);
            }
        }
    }

    // The steps of a restore, in their order

    /** Returns whether the saved state lacks a root that a load is to make. */
    boolean prepare(Roots saved) {
        boolean any = false;
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            entry.restored = saved.get(entry.name);
            entry.due = entry.restored == 0 && isOpen(entry);
            any |= entry.due;
        }
        return any && !makesNone;
    }

    /** Refuses a saved state in which an open root has another type. The function gives the saved heap that a handle names. */
    void checkTypes(LongFunction<@Nullable Allocator> savedHeaps) {
        for (Entry entry : entries) {
            if (entry.restored != 0 && isOpen(entry)) {
                Allocator heap = savedHeaps.apply(entry.restored);
                Header header = headerIn(heap, entry.restored);
                if ((ValueTable.isValue(entry.restored) || (heap != null && heap.isLive(entry.restored)))
                        && !entry.suits(header)) {
                    throw wrongType(entry, "in the snapshot it is", header == null ? null : header.type);
                }
            }
        }
    }

    /** For a load, which makes the collections while it can still be undone. */
    void createMissing() {
        for (Entry entry : entries) {
            if (entry.due) {
                entry.restored = entry.view.create(entry.heap);
            }
        }
    }

    /** Follows a load that was undone. */
    void showAll() {
        entries.forEach(entry -> show(entry, roots.get(entry.name)));
    }

    /** Comes last, once the saved names are in place. */
    void finish() {
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            entry.absent = entry.due && entry.restored == 0;
            if (!entry.due) {
                show(entry, entry.restored);
            } else if (!entry.absent) {
                roots.set(entry.name, entry.restored);
                roots.keep(entry.name);
            }
        }
    }

    // Recordings

    /** Shows an empty collection, in a heap outside the checksums, for each root that the state lacks. */
    public void showPlaceholders(HeapAccess frameHeap) {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).absent) {
                entries.get(i).view.create(frameHeap);
            }
        }
    }

    /** Ends the placeholders, so that the program can go on from the state that was played. */
    public void makeAbsent() {
        entries.stream().filter(entry -> entry.absent).forEach(this::makeIfRoom);
    }

    private void makeIfRoom(Entry entry) {
        try {
            make(entry, entry.heap, entry.view);
        } catch (HeapExhaustedException full) {
            // The state is in place and must stay. The view is stale, and the next root() call reports the full heap.
        }
    }

    /** The handles of the containers' roots, also of those that were loaded and never asked for. Some may be stale. */
    public LongStream handles() {
        return IntStream.range(0, roots.size()).filter(roots::isKept).mapToLong(roots::handle);
    }

    private boolean isOpen(Entry entry) {
        return entry.absent || entry.suits(headerOf(roots.get(entry.name)));
    }

    private void show(Entry entry, long handle) {
        Header header = headerOf(handle);
        if (header != null && entry.suits(header)) {
            entry.view.show(header);
            roots.keep(entry.name);
        }
    }

    private boolean isLive(long handle) {
        Allocator heap = context.find(handle);
        return heap == null ? ValueTable.isValue(handle) : heap.isLive(handle);
    }

    private @Nullable Header headerOf(long handle) {
        return headerIn(context.find(handle), handle);
    }

    private static @Nullable Header headerIn(@Nullable Allocator heap, long handle) {
        return heap != null && heap.collections.contains(handle) ? heap.collections.header(Handles.slot(handle)) : null;
    }

    private static IllegalArgumentException wrongType(Entry entry, String subject, @Nullable CollectionType found) {
        String wanted = entry.view.type().name();
        String actual = found == null ? "no collection" : "a " + found.name();
        return new IllegalArgumentException("root \"" + entry.name + "\" must be a " + wanted + ", but " + subject + " "
                + actual + (actual.equals("a " + wanted) ? " of another struct with that name" : "")
                + "; give each type a root name of its own");
    }
}
