package dev.noalloc.memory.internal.state;

import dev.noalloc.memory.Tag;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.NativeBuffer;
import dev.noalloc.memory.internal.StoredForm;
import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Regions;
import dev.noalloc.memory.internal.block.TagRegistry;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A manager's state as words and a list of where its contents lie, before any of those have been copied. Knowing the whole
 * size first lets a snapshot grow before it is overwritten, and lets a file be written with no copy of the state.
 *
 * <p>It is valid until the heaps change. Its buffer has the words from the start up, and the list from the end down.
 */
public final class Capture extends StateSink implements SavedState, AutoCloseable {
    private static final int WINDOW_BYTES = 2048;

    /** A block up to this size is copied whole, because that is faster than leaving part of it out. */
    public static final int MAX_ALWAYS_WHOLE_BYTES = 256;

    // An entry of the list = [position:48][may follow a gap:1][bytes:15]
    private static final int POSITION_SHIFT = 16;
    private static final long AFTER_GAP = 1 << 15;
    private static final long MAX_ENTRY_BYTES = AFTER_GAP - 1;

    private final Catalog catalog = new Catalog();
    private final NativeBuffer buffer = new NativeBuffer();
    private final Copier copier = new Copier();
    private final byte[] window = new byte[WINDOW_BYTES + Format.HEADER_BYTES + Varints.MAX_BYTES];

    /** By section. */
    private final ArrayList<@Nullable HeapCodec> heaps = new ArrayList<>(1);

    private final TableCopy tables = new TableCopy();
    private int constantCount;

    /** Set while it is the capture of an image. Each position is then an offset in this, the image's buffer. */
    private @Nullable MemorySegment imageBuffer;

    private final SnapshotImage.Cursor cursor = new SnapshotImage.Cursor(false);

    private int inWindow;
    private long flushedBytes;
    private long entries;
    private long contentBytes;
    private int lastType;

    // Contents that follow one another are listed together, once it is known where they end.
    private long runStart;
    private long runEnd;
    private boolean runAfterGap;

    private MemorySegment valueBytes = MemorySegment.NULL;
    private long valuesAt;

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public MemorySegment words() {
        return buffer.segment();
    }

    public void start(Object origin, long frame) {
        catalog.clear();
        catalog.origin = origin;
        catalog.frame = frame;
        startWords(null);
    }

    private void startWords(@Nullable MemorySegment source) {
        imageBuffer = source;
        heaps.clear();
        constantCount = 0;
        valuesAt = 0;
        inWindow = 0;
        flushedBytes = 0;
        entries = 0;
        contentBytes = 0;
        runEnd = runStart;
    }

    /** With {@code forRollback}, the heap may be saved as tables, and the capture cannot be written to a file. */
    public void save(HeapCodec heap, boolean forRollback) {
        Catalog.Section section = catalog.addSection().describe(heap);
        heaps.add(heap);
        heap.allocator().collections.beforeSave();
        begin(section);
        if (forRollback && heap.trySaveAsTables(this)) {
            heap.copyTables(tables.measure());
            section.tableBytes = tables.offset();
            constantCount += tables.constantCount();
        } else {
            heap.save(this);
        }
        endRun();
        end(section);
    }

    /** Starts to put an image into words. Each heap follows by {@link #copy}, or by {@link #save} of a replica. */
    public void startFrom(SnapshotImage image) {
        catalog.startLike(image.catalog());
        startWords(image.words());
    }

    /** Takes a heap that the image has in words already. */
    public void copy(SnapshotImage image, Catalog.Section saved) {
        Catalog.Section section = catalog.addSection();
        section.copyFrom(saved);
        heaps.add(null);
        begin(section);
        copyWords(image, saved);
        cursor.open(image).seek(saved.firstByte);
        for (long left = saved.endByte - saved.firstByte, bytes; left > 0; left -= bytes) {
            bytes = Math.min(left, cursor.bytesInRun());
            list(cursor.pass(bytes), bytes, false);
        }
        cursor.open(null);
        endRun();
        end(section);
    }

    /** Takes the image's managed values, which have no gaps. */
    public void finishFrom(SnapshotImage image) {
        Catalog.Part saved = image.catalog().values;
        begin(catalog.values);
        copyWords(image, saved);
        cursor.open(image).seek(saved.firstByte);
        valuesAt = cursor.pass(saved.endByte - saved.firstByte);
        cursor.open(null);
        value(image.words(), valuesAt, saved.endByte - saved.firstByte);
        end(catalog.values);
    }

    private void copyWords(SnapshotImage image, Catalog.Part part) {
        flushWindow();
        long bytes = part.endWord - part.firstWord;
        makeRoom(bytes);
        MemorySegment.copy(image.words(), part.firstWord, buffer.segment(), flushedBytes, bytes);
        flushedBytes += bytes;
    }

    /** Follows the last heap. The caller then saves the managed values, and calls {@link #finish}. */
    public void beginValues() {
        begin(catalog.values);
    }

    public void finish(Roots roots) {
        end(catalog.values);
        flushWindow();
        catalog.roots.copyFrom(roots);
    }

    private void begin(Catalog.Part part) {
        part.firstWord = flushedBytes + inWindow;
        part.firstByte = contentBytes;
    }

    private void end(Catalog.Part part) {
        part.endWord = flushedBytes + inWindow;
        part.endByte = contentBytes;
    }

    @Override
    public void word(long value) {
        inWindow = Varints.put(window, inWindow, value);
        if (inWindow > WINDOW_BYTES) {
            flushWindow();
        }
    }

    private void flushWindow() {
        makeRoom(inWindow);
        MemorySegment.copy(window, 0, buffer.segment(), Bytes.BYTE, flushedBytes, inWindow);
        flushedBytes += inWindow;
        inWindow = 0;
    }

    private void makeRoom(long bytes) {
        long needed = flushedBytes + entries * Long.BYTES + bytes;
        if (needed > buffer.capacity()) {
            reserve(needed + needed / 2 + WINDOW_BYTES);
        }
    }

    private void reserve(long bytes) {
        buffer.grow(bytes, flushedBytes, entries * Long.BYTES);
    }

    /** The values of one snapshot lie end to end, in one segment. */
    @Override
    public void value(MemorySegment segment, long offset, long bytes) {
        valueBytes = segment;
        contentBytes += bytes;
    }

    @Override
    public void block(Allocator allocator, int slot, long position, long bytes) {
        Header header = allocator.collections.peek(slot);
        boolean whole = true;
        if (header == null) {
            word(0);
        } else {
            word(numberOf(header.type));
            saveHeader(header);
            whole = saveSpans(header, position);
        }
        Tag tag = allocator.tags.tag(slot);
        word(tag == null ? 0 : TagRegistry.numberOf(tag));
        if (tag != null) {
            catalog.nameTag(TagRegistry.numberOf(tag), tag.name());
            word(allocator.tags.birthFrame(slot));
        }
        if (whole) {
            list(position, bytes, true);
        }
    }

    /** At fixed offsets, which is several times as fast as a word each. A word always follows, and empties the window. */
    private void saveHeader(Header header) {
        int at = inWindow;
        Varints.putFixed(window, at, (long) header.capacity << 32 | header.length);
        Varints.putFixed(window, at + 8, header.word0);
        Varints.putFixed(window, at + 16, header.word1);
        Varints.putFixed(window, at + 24, header.word2);
        Varints.putFixed(window, at + 32, header.word3);
        Varints.putFixed(window, at + 40, header.stamp);
        inWindow = at + Format.HEADER_BYTES;
    }

    /** Returns true, and lists nothing, if the block is better saved whole. */
    private boolean saveSpans(Header header, long position) {
        StoredForm form = header.type.form();
        if (form == null || header.bytes <= MAX_ALWAYS_WHOLE_BYTES || 2L * header.length >= header.capacity) {
            word(END);
            return true;
        }
        int used = form.used(header);
        word(used);
        form.spans(header, used, spans.clear());
        for (int i = 0; i < spans.count(); i++) {
            list(position + spans.offset(i), spans.bytes(i), false);
        }
        return false;
    }

    private int numberOf(CollectionType type) {
        List<CollectionType> types = catalog.types;
        if (lastType >= types.size() || !types.get(lastType).isSameAs(type)) {
            lastType = 0;
            while (lastType < types.size() && !types.get(lastType).isSameAs(type)) {
                lastType++;
            }
            if (lastType == types.size()) {
                types.add(type);
            }
        }
        return lastType + 1;
    }

    private void list(long position, long bytes, boolean afterGap) {
        if (bytes == 0) {
            return;
        }
        if (position != runEnd || runStart == runEnd) {
            endRun();
            runStart = position;
            runAfterGap = afterGap;
        }
        runEnd = position + bytes;
        contentBytes += bytes;
    }

    private void endRun() {
        while (runStart < runEnd) {
            long bytes = Math.min(runEnd - runStart, MAX_ENTRY_BYTES);
            makeRoom(Long.BYTES);
            long entry = runStart << POSITION_SHIFT | (runAfterGap ? AFTER_GAP : 0) | bytes;
            buffer.segment().set(Bytes.LONG, buffer.capacity() - ++entries * Long.BYTES, entry);
            runStart += bytes;
        }
    }

    private long entry(long index) {
        return buffer.segment().get(Bytes.LONG, buffer.capacity() - (index + 1) * Long.BYTES);
    }

    /** Ensures that neither this nor the image will allocate for a state of that size, with about this catalog. */
    public void reserve(SnapshotImage image, long sizeBytes) {
        reserveForState(sizeBytes);
        image.reserveKeeping(catalog, sizeBytes, constantCount);
    }

    /** Takes as much room as the capture that reserved the image, if one did. */
    public void reserveLike(SnapshotImage image) {
        reserveForState(image.reservedBytes);
        catalog.reserveFor(image.catalog());
        heaps.ensureCapacity(image.catalog().sectionCount());
    }

    /** An entry of the list is larger than the contents of a tiny block, but not than its words and contents together. */
    private void reserveForState(long sizeBytes) {
        reserve(2 * sizeBytes + WINDOW_BYTES);
    }

    /** If the image cannot grow, it is as it was. */
    public void copyTo(SnapshotImage image) {
        image.reserve(catalog, catalog.wordBytes() + contentBytes + catalog.tableBytes(), constantCount);
        image.start(catalog, buffer.segment());
        long index = 0;
        for (int i = 0; i < catalog.sectionCount(); i++) {
            Catalog.Section section = catalog.section(i);
            long lastEnd = Long.MAX_VALUE;
            for (long left = section.endByte - section.firstByte; left > 0; ) {
                long entry = entry(index++);
                long position = entry >>> POSITION_SHIFT;
                long bytes = entry & MAX_ENTRY_BYTES;
                long distance = (entry & AFTER_GAP) != 0 ? position - lastEnd : 0;
                image.append(copier, segment(i, position), Regions.offset(position), bytes, distance);
                lastEnd = position + bytes;
                left -= bytes;
            }
        }
        image.append(copier, valueBytes, valuesAt, contentBytes - catalog.values.firstByte, 0);
        copier.flush();
        for (int i = 0; i < catalog.sectionCount(); i++) {
            if (catalog.section(i).hasTables()) {
                image.appendTables(tables, heap(i), image.catalog().section(i));
            }
        }
    }

    private HeapCodec heap(int section) {
        return Objects.requireNonNull(heaps.get(section));
    }

    private MemorySegment segment(int section, long position) {
        return imageBuffer != null
                ? imageBuffer
                : heap(section).allocator().regions.segment(position);
    }

    @Override
    public void writeContents(Output out) throws IOException {
        long index = 0;
        for (int i = 0; i < catalog.sectionCount(); i++) {
            Catalog.Section section = catalog.section(i);
            for (long left = section.endByte - section.firstByte; left > 0; ) {
                long entry = entry(index++);
                long position = entry >>> POSITION_SHIFT;
                out.put(segment(i, position), Regions.offset(position), entry & MAX_ENTRY_BYTES);
                left -= entry & MAX_ENTRY_BYTES;
            }
        }
        out.put(valueBytes, valuesAt, contentBytes - catalog.values.firstByte);
    }

    @Override
    public void close() {
        flushedBytes = 0;
        entries = 0;
        buffer.close();
    }
}
