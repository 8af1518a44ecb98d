package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads back what a {@link StateSink} was given, and throws {@link IllegalStateException} at any value out of range. In
 * a <em>trial</em> it fills a heap that has no memory, so that a snapshot is checked by the code that restores it.
 */
final class SnapshotReader {
    private final Snapshot snapshot;

    /** In a trial, the collections met so far, whose headers point into the snapshot's data. */
    private final @Nullable List<Header> trialCollections;

    private int at;
    private int end;
    private long dataAt;
    private long dataEnd;

    SnapshotReader(Snapshot snapshot, boolean trial) {
        this.snapshot = snapshot;
        trialCollections = trial ? new ArrayList<>() : null;
    }

    void open(int section) {
        Snapshot.Section start = snapshot.sections.get(section);
        Snapshot.Section next = section + 1 < snapshot.sectionCount ? snapshot.sections.get(section + 1) : null;
        at = start.firstWord;
        dataAt = start.firstByte;
        end = next == null ? snapshot.wordCount : next.firstWord;
        dataEnd = next == null ? snapshot.dataBytes : next.firstByte;
    }

    void close() {
        invariant(at == end && dataAt == dataEnd, "state is left over", at);
    }

    boolean isTrial() {
        return trialCollections != null;
    }

    List<Header> trialCollections() {
        return trialCollections == null ? List.of() : trialCollections;
    }

    long word() {
        invariant(at < end, "the state ends early", at);
        return snapshot.words[at++];
    }

    long word(long min, long max, String what) {
        long value = word();
        if (value < min || value > max) {
            throw new IllegalStateException(what + " is " + value + ", not from " + min + " to " + max);
        }
        return value;
    }

    /** A number of things that take a word or more each, and so cannot be more than the words left. */
    int count(int max, String what) {
        return (int) word(0, Math.min(max, end - at - 1), what);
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

    /** The counterpart of {@link StateSink#block}; returns whether the block is a collection. */
    boolean block(Blocks blocks, int slot, long position, long bytes) {
        invariant(bytes <= dataEnd - dataAt, "the contents end early", slot);
        int type = (int) word(0, snapshot.types.size(), "a type");
        if (type != 0) {
            header(blocks, slot, snapshot.types.get(type - 1), position, bytes);
        }
        label(blocks, slot, bytes);
        if (!isTrial()) {
            MemorySegment.copy(
                    snapshot.data, dataAt, blocks.regions.segment(position), Regions.offset(position), bytes);
        }
        dataAt += bytes;
        return type != 0;
    }

    private void header(Blocks blocks, int slot, CollectionType type, long position, long bytes) {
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
        if (trialCollections == null) {
            blocks.moved(slot, position);
        } else {
            header.segment = snapshot.data.asSlice(dataAt, bytes).asReadOnly();
            trialCollections.add(header);
        }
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
        // Frames are not rolled back, but another manager may have counted further than this one.
        long birthFrame = Math.min(word(0, Long.MAX_VALUE, "a birth frame"), blocks.manager.currentFrame());
        if (!isTrial()) {
            blocks.decorate(slot);
            blocks.labels.set(slot, blocks.manager.tag(name), bytes, birthFrame);
        }
    }
}
