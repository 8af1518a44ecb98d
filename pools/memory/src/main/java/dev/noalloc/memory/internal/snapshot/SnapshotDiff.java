package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.Difference;
import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.Spans;
import dev.noalloc.memory.internal.StoredForm;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.state.Checksum;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.Roots;
import dev.noalloc.memory.internal.state.SnapshotImage;
import dev.noalloc.memory.internal.state.StateSink;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Compares what a checksum covers: not frames, tags, stamps or unused capacity. */
public final class SnapshotDiff {
    private static final long NO_OFFSET = -1;
    private static final Comparator<Long> BY_SLOT =
            Comparator.<Long>comparingInt(Handles::slot).thenComparing(Comparator.naturalOrder());

    @SuppressWarnings("ArrayRecordComponent") // never compared as a record
    private record Value(String table, byte[] bytes) {}

    /** One of the two snapshots. */
    private static final class Side implements AutoCloseable {
        final Source source;
        final List<SavedHeap> heaps;
        final NativeBuffer scratch = new NativeBuffer();

        Side(SnapshotImage image) {
            source = Source.of(image);
            heaps = SavedHeap.readAll(source, true);
        }

        MemorySegment read(SavedHeap heap, int item) {
            return heap.readAndCheck(item, source.contents(), scratch)
                    .asSlice(0, heap.allocator.requestedSize(heap.slot(item)));
        }

        @Override
        public void close() {
            scratch.close();
        }
    }

    private final Side first;
    private final Side second;

    private SnapshotDiff(Side first, Side second) {
        this.first = first;
        this.second = second;
    }

    public static @Nullable Difference first(SnapshotImage a, SnapshotImage b) {
        if (!heaps(a).equals(heaps(b))) {
            throw new SnapshotException(
                    "the snapshots are of different configurations: " + heaps(a) + " against " + heaps(b));
        }
        try (Side first = new Side(a);
                Side second = new Side(b)) {
            return new SnapshotDiff(first, second).find();
        }
    }

    /** Leaves out the budgets, as a checksum does. */
    private static List<String> heaps(SnapshotImage image) {
        return image.catalog().sections().stream()
                .map(section -> section.withoutSize() + " as number " + section.number)
                .toList();
    }

    private @Nullable Difference find() {
        for (int i = 0; i < first.heaps.size(); i++) {
            Difference difference = inHeap(first.heaps.get(i), second.heaps.get(i));
            if (difference != null) {
                return difference;
            }
        }
        Difference difference = inValues();
        return difference != null ? difference : inRoots(first.source.catalog().roots, second.source.catalog().roots);
    }

    // Heaps

    /** Goes in the order of the contents, which is the fast one, and reports the lowest slot that differs. */
    private @Nullable Difference inHeap(SavedHeap a, SavedHeap b) {
        int[] itemOfSlot = new int[Math.max(a.allocator.slots(), b.allocator.slots())];
        Arrays.fill(itemOfSlot, -1);
        Difference found = null;
        for (int item = 0; item < b.items(); item++) {
            int slot = b.slot(item);
            if (slot < a.allocator.slots() && a.allocator.handleOf(slot) == b.allocator.handleOf(slot)) {
                itemOfSlot[slot] = item;
            } else if (precedes(b.allocator.handleOf(slot), found)) {
                found = at(b, item, NO_OFFSET, " is only in the second snapshot");
            }
        }
        for (int item = 0; item < a.items(); item++) {
            int slot = a.slot(item);
            if (precedes(a.allocator.handleOf(slot), found)) {
                Difference difference = itemOfSlot[slot] < 0
                        ? at(a, item, NO_OFFSET, " is only in the first snapshot")
                        : compare(a, item, b, itemOfSlot[slot]);
                found = difference != null ? difference : found;
            }
        }
        return found != null || sumOf(a.codec::save) == sumOf(b.codec::save)
                ? found
                : inAllocator(a.section.name, a.allocator.toString());
    }

    private static boolean precedes(long handle, @Nullable Difference found) {
        return found == null || BY_SLOT.compare(handle, found.handle()) < 0;
    }

    private @Nullable Difference compare(SavedHeap a, int itemA, SavedHeap b, int itemB) {
        Header x = a.header(itemA);
        Header y = b.header(itemB);
        if (x != null && y != null && x.type.fingerprint() != y.type.fingerprint()) {
            return at(a, itemA, NO_OFFSET, " is of another type in the second snapshot: " + y.type.name());
        }
        MemorySegment left = first.read(a, itemA);
        MemorySegment right = second.read(b, itemB);
        boolean sameFields = x == null || y == null || fields(x).equals(fields(y));
        StoredForm form = x == null ? null : x.type.form();
        long offset = x == null || y == null || form == null ? left.mismatch(right) : mismatch(form, x, y);
        if (offset == NO_OFFSET && sameFields) {
            return null;
        }
        String element = x == null || y == null || form == null
                ? null
                : Source.<@Nullable String>ask(x.type, checker -> checker.firstDifference(x, y));
        if (x != null && element != null) {
            String name = first.source.catalog().roots.nameOf(x.handle);
            return new Difference(a.section.name, x.handle, offset, name + element + ", in " + a.describe(x));
        }
        if (x != null && y != null && x.length != y.length) {
            return at(a, itemA, offset, " differs in size: " + x.length + " against " + y.length);
        }
        return x == null || y == null || sameFields
                ? at(a, itemA, offset, bytesDiffer(left, right, offset))
                : at(
                        a,
                        itemA,
                        offset,
                        " differs in its capacity or header words: " + fields(x) + " against " + fields(y));
    }

    /** The first byte that differs among those that are state in either. */
    private static long mismatch(StoredForm form, Header x, Header y) {
        long lowest = NO_OFFSET;
        for (Header header : List.of(x, y)) {
            Spans spans = new Spans();
            form.spans(header, form.used(header), spans);
            for (int i = 0; i < spans.count() && x.bytes == y.bytes; i++) {
                long start = spans.offset(i);
                long end = start + spans.bytes(i);
                long at = MemorySegment.mismatch(x.segment, start, end, y.segment, start, end);
                if (at >= 0 && (lowest == NO_OFFSET || start + at < lowest)) {
                    lowest = start + at;
                }
            }
        }
        return lowest;
    }

    private static Difference at(SavedHeap heap, int item, long offset, String fault) {
        long handle = heap.allocator.handleOf(heap.slot(item));
        Header header = heap.header(item);
        String subject =
                header != null ? heap.describe(header) : Handles.describe(handle) + " (raw block) of " + heap.allocator;
        return new Difference(heap.section.name, handle, offset, subject + fault);
    }

    private static String bytesDiffer(MemorySegment a, MemorySegment b, long offset) {
        return " differs at offset " + offset + ": " + byteAt(a, offset) + " against " + byteAt(b, offset);
    }

    private static String byteAt(MemorySegment contents, long offset) {
        return offset < contents.byteSize() ? "0x%02x".formatted(contents.get(Bytes.BYTE, offset)) : "its end";
    }

    private static List<Long> fields(Header header) {
        return List.of(
                (long) header.length, (long) header.capacity, header.word0, header.word1, header.word2, header.word3);
    }

    private static long sumOf(Consumer<StateSink> allocatorState) {
        Checksum sum = new Checksum(false);
        sum.start();
        allocatorState.accept(sum);
        return sum.finish();
    }

    private static Difference inAllocator(String name, String subject) {
        return new Difference(
                name,
                0,
                NO_OFFSET,
                "what is live in " + subject + " is equal, but its place or the free lists differ, so the two had"
                        + " different calls to allocate, free or compact");
    }

    // Managed values and roots

    private @Nullable Difference inValues() {
        Map<Long, Value> a = new HashMap<>();
        Map<Long, Value> b = new HashMap<>();
        boolean sameSlots = readValues(first, a) == readValues(second, b);
        Set<Long> handles = new TreeSet<>(BY_SLOT);
        handles.addAll(a.keySet());
        handles.addAll(b.keySet());
        for (long handle : handles) {
            Value x = a.get(handle);
            Value y = b.get(handle);
            long offset = x == null || y == null ? NO_OFFSET : Arrays.mismatch(x.bytes, y.bytes);
            String fault;
            if (x == null || y == null) {
                fault = " is only in the " + (y == null ? "first" : "second") + " snapshot";
            } else if (!x.table.equals(y.table)) {
                fault = " is of another type in the second snapshot: value of \"" + y.table + "\"";
            } else if (offset != NO_OFFSET) {
                fault = bytesDiffer(MemorySegment.ofArray(x.bytes), MemorySegment.ofArray(y.bytes), offset);
            } else {
                continue;
            }
            String subject = ValueTable.describe(handle) + " (value of \"" + Objects.requireNonNullElse(x, y).table
                    + "\") of the managed values";
            return new Difference(ValueTable.NAME, handle, offset, subject + fault);
        }
        return sameSlots ? null : inAllocator(ValueTable.NAME, "the managed values");
    }

    /** Returns a sum of the slots. */
    private static long readValues(Side side, Map<Long, Value> values) {
        ValueReader reader = new ValueReader(new ValueTable());
        try {
            reader.stage(
                    side.source.open(new ImageReader(null)),
                    (handle, name, bytes) -> values.put(handle, new Value(name, bytes)));
        } catch (IllegalStateException e) {
            throw SavedHeap.damaged("table of managed values", e);
        }
        return sumOf(reader::saveStagedSlots);
    }

    private static @Nullable Difference inRoots(Roots a, Roots b) {
        TreeSet<String> names = new TreeSet<>(a.names());
        names.addAll(b.names());
        for (String name : names) {
            if (a.get(name) != b.get(name)) {
                String text = "root \"%s\" differs: 0x%x against 0x%x".formatted(name, a.get(name), b.get(name));
                return new Difference(Roots.NAME, 0, NO_OFFSET, text);
            }
        }
        return null;
    }
}
