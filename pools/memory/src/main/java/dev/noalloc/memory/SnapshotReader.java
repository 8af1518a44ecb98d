package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.range.internal.HandleTable;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reads back what a {@link StateSink} was given, and throws {@link IllegalStateException} at any value out of range. In
 * a {@link Trial} it fills a heap that has no memory, and tells the trial what it met.
 */
final class SnapshotReader {
    private final Snapshot snapshot;
    private final Copier copier = new Copier();
    private final @Nullable Trial trial;

    private int at;
    private int end;
    private long dataAt;
    private int nextGap;
    private int endGap;
    private long dataEnd;

    /** The section's, not the heap's: any manager may host a trial. */
    private int guardBytes;

    /** The trial has been told of the words before this one. */
    private int reported;

    SnapshotReader(Snapshot snapshot, @Nullable Trial trial) {
        this.snapshot = snapshot;
        this.trial = trial;
    }

    void open(Snapshot.Span span) {
        at = span.firstWord;
        end = span.endWord;
        dataAt = span.firstByte;
        dataEnd = span.endByte;
        nextGap = span.firstGap;
        endGap = span.endGap;
        reported = at;
    }

    void openValues() {
        open(snapshot.values);
    }

    void close() {
        invariant(at == end && dataAt == dataEnd, "state is left over", at);
        reportWords();
    }

    /** Replaces all of a heap's state. */
    void load(CoveredHeap heap, Snapshot.Section section) {
        guardBytes = section.guarded ? Guards.GUARD_BYTES : 0;
        Blocks blocks = heap.blocks();
        blocks.labels.clear();
        blocks.headers.condemnAll();
        open(section);
        heap.load(this);
        copier.flush();
        close();
        blocks.headers.closeCondemned();
    }

    boolean isTrial() {
        return trial != null;
    }

    long word() {
        invariant(at < end, "the state ends early", at);
        return snapshot.words[at++];
    }

    long word(long min, long max, String what) {
        long value = word();
        if (value < min || value > max) {
            throw new IllegalStateException(SnapshotException.outOfRange(what, value, min, max));
        }
        return value;
    }

    /** A number of things that take a word or more each, and so cannot be more than the words left. */
    int count(int max, String what) {
        return (int) word(0, Math.min(max, end - at - 1), what);
    }

    String text() {
        char[] text = new char[count(Integer.MAX_VALUE, "the length of a text")];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) word(0, Character.MAX_VALUE, "a character");
        }
        return new String(text);
    }

    long alignment(long min, long max) {
        long alignment = word(min, max, "an alignment");
        invariant(Long.bitCount(alignment) == 1, "an alignment is no power of two", alignment);
        return alignment;
    }

    /** Passes over a list that ends with -1, and returns its length for {@link #fromEnd}. */
    int skipList() {
        int length = 0;
        while (word() != StateSink.END) {
            length++;
        }
        return length;
    }

    /** An entry of the list just skipped, 0 being the last: lists are rebuilt by pushing at the front. */
    long fromEnd(int index) {
        return snapshot.words[at - 2 - index];
    }

    /** Starts a table again, with every slot dead and in no list. */
    void generations(HandleTable handles) {
        handles.clear(count(HandleTable.MAX_SLOTS, "the number of slots"));
        for (int slot = 0; slot < handles.size(); slot++) {
            handles.age(slot, (int) word(1, HandleTable.MAX_GENERATION, "a generation"));
        }
    }

    void freeSlots(HandleTable handles) {
        for (int i = 0, length = skipList(); i < length; i++) {
            handles.revoke(deadSlot(handles, fromEnd(i)));
        }
    }

    static int deadSlot(HandleTable handles, long slot) {
        invariant(slot >= 0 && slot < handles.size() && !handles.isLiveSlot((int) slot), "a slot is wrong", slot);
        return (int) slot;
    }

    /** The serialised form of a managed value. */
    MemorySegment value(long handle, String table) {
        long bytes = word(0, Math.min(dataEnd - dataAt, ValueTable.MAX_BYTES), "a value's size");
        MemorySegment contents = slice(bytes);
        if (trial != null) {
            trial.items.add(new Trial.Item(handle, "value of \"" + table + "\"", contents, null));
        }
        dataAt += bytes;
        return contents;
    }

    /** The counterpart of {@link StateSink#block}; returns whether the block is a collection. */
    boolean block(Blocks blocks, int slot, long position, long bytes) {
        boolean afterGap = bytes > 0 && nextGap < endGap && snapshot.gaps.offset(nextGap) == dataAt;
        long gap = afterGap ? snapshot.gaps.bytes(nextGap++) : 0;
        dataAt += gap;
        invariant(bytes <= dataEnd - dataAt, "the contents end early", slot);
        invariant(bytes >= guardBytes, "a block has no room for its guard", slot);
        reportWords();
        int type = (int) word(0, snapshot.types.size(), "a type");
        Header header = type == 0 ? null : header(blocks, slot, snapshot.types.get(type - 1), bytes - guardBytes);
        label(blocks, slot, bytes - guardBytes);
        if (trial == null) {
            blocks.moved(slot, position);
            MemorySegment segment = blocks.regions.segment(position);
            copier.copy(snapshot.data, dataAt - gap, segment, Regions.offset(position) - gap, gap + bytes);
        } else {
            reportBlock(trial, blocks.handleOf(slot), header, slice(bytes - guardBytes));
        }
        dataAt += bytes;
        return header != null;
    }

    private Header header(Blocks blocks, int slot, CollectionType type, long bytes) {
        blocks.decorate(slot);
        Header header = blocks.headers.revive(slot, blocks.prefix | Handles.COLLECTION | blocks.keyOf(slot), type);
        header.bytes = bytes;
        header.length = (int) word(Integer.MIN_VALUE, Integer.MAX_VALUE, "a length");
        header.capacity = (int) word(Integer.MIN_VALUE, Integer.MAX_VALUE, "a capacity");
        header.word0 = word();
        header.word1 = word();
        header.word2 = word();
        header.word3 = word();
        header.stamp = word(1, Long.MAX_VALUE, "a stamp");
        return header;
    }

    private void label(Blocks blocks, int slot, long bytes) {
        int number = (int) word(0, Math.max(0, snapshot.tagNames.length - 1), "a tag");
        if (number == 0) {
            return;
        }
        String name = snapshot.tagNames[number];
        if (name == null) {
            throw new IllegalStateException("tag " + number + " has no name");
        }
        long birthFrame = word(0, snapshot.frame, "a birth frame");
        if (trial == null) {
            blocks.decorate(slot);
            blocks.labels.set(slot, blocks.manager.tag(name), bytes, birthFrame);
        }
    }

    private MemorySegment slice(long bytes) {
        return snapshot.data.asSlice(dataAt, bytes).asReadOnly();
    }

    private void reportBlock(Trial to, long handle, @Nullable Header header, MemorySegment contents) {
        if (header != null) {
            header.segment = contents;
        }
        to.items.add(new Trial.Item(handle, header == null ? "raw block" : header.type.name(), contents, header));
        reported = at;
    }

    private void reportWords() {
        for (; trial != null && reported < at; reported++) {
            trial.allocatorWords.add(snapshot.words[reported]);
        }
    }
}
