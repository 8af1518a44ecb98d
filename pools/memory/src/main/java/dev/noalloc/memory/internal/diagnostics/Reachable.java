package dev.noalloc.memory.internal.diagnostics;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;
import dev.noalloc.memory.internal.StoredForm;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.block.Regions;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * The blocks that some roots lead to, through handles that are stored in elements and in raw blocks. A handle is an ordinary
 * {@code long}, so any eight bytes that equal a live one count.
 */
public final class Reachable {
    private final HeapContext context;
    private final Predicate<Allocator> covered;
    private final Map<Allocator, BitSet> slots = new HashMap<>();
    private final Deque<Long> unread = new ArrayDeque<>();
    private final Spans spans = new Spans();

    /** It follows handles only into the heaps that {@code covered} accepts. */
    public Reachable(HeapContext context, Predicate<Allocator> covered, LongStream roots) {
        this.context = context;
        this.covered = covered;
        roots.forEach(this::reach);
    }

    /** Reads only as far as it must to know, so roots with nothing nested in them are not read. */
    boolean contains(Allocator heap, int slot) {
        BitSet reached = slotsOf(heap);
        while (!reached.get(slot) && !unread.isEmpty()) {
            read(unread.remove());
        }
        return reached.get(slot);
    }

    private BitSet slotsOf(Allocator heap) {
        return slots.computeIfAbsent(heap, key -> new BitSet());
    }

    private void reach(long handle) {
        Allocator heap = context.find(handle);
        if (heap != null
                && covered.test(heap)
                && heap.isLive(handle)
                && !slotsOf(heap).get(Handles.slot(handle))) {
            slotsOf(heap).set(Handles.slot(handle));
            unread.add(handle);
        }
    }

    private void read(long handle) {
        Allocator heap = context.require(handle);
        int slot = Handles.slot(handle);
        Header header = heap.collections.peek(slot);
        StoredForm form = header == null ? null : header.type.form();
        spans.clear();
        if (header != null && form != null) {
            // An element that was removed may still lie beyond these, and must not hide a leak.
            form.spans(header, form.used(header), spans);
        } else {
            spans.add(0, heap.requestedSize(slot));
        }
        for (int i = 0; i < spans.count(); i++) {
            MemorySegment region = heap.regions.segment(heap.position(slot));
            long start = Regions.offset(heap.position(slot)) + spans.offset(i);
            for (long at = start; at <= start + spans.bytes(i) - Long.BYTES; at += Integer.BYTES) {
                reach(region.get(ValueLayout.JAVA_LONG_UNALIGNED, at));
            }
        }
    }
}
