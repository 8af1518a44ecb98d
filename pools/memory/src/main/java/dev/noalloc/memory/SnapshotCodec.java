package dev.noalloc.memory;

import dev.noalloc.memory.internal.CollectionType;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A snapshot as the payload of a chunk. Reading checks every length; the words are left to a {@link Trial}. */
final class SnapshotCodec {
    /** Leaves the counter room to go on within what a tagged block can record. */
    private static final long MAX_FRAME = 1L << 43;

    /** By their number in a file. */
    private static final List<Snapshot.Kind> KINDS =
            List.of(Snapshot.Kind.GENERAL, Snapshot.Kind.STACK, Snapshot.Kind.OPPOSITE);

    private SnapshotCodec() {}

    static void write(Snapshot snapshot, ChunkWriter out) throws IOException {
        out.putLong(snapshot.frame);
        out.putInt(snapshot.sectionCount);
        for (Snapshot.Section section : snapshot.sections.subList(0, snapshot.sectionCount)) {
            out.putText(section.name);
            out.putInt(section.number);
            out.putInt(KINDS.indexOf(section.kind) + (section.guarded ? KINDS.size() : 0));
            out.putLong(section.bytes);
            writeSpan(section, snapshot.gaps, out);
        }
        writeSpan(snapshot.values, snapshot.gaps, out);
        writeTypes(snapshot.types, out);
        writeTags(snapshot, out);
        out.putInt(snapshot.roots.size());
        for (int i = 0; i < snapshot.roots.size(); i++) {
            out.putText(snapshot.roots.name(i));
            out.putLong(snapshot.roots.handle(i));
        }
        for (int i = 0; i < snapshot.values.endWord; i++) {
            out.putLong(snapshot.words[i]);
        }
        long at = 0;
        for (int gap = 0; gap < snapshot.gaps.count(); gap++) {
            out.put(snapshot.data, at, snapshot.gaps.offset(gap) - at);
            at = snapshot.gaps.offset(gap) + snapshot.gaps.bytes(gap);
        }
        out.put(snapshot.data, at, snapshot.values.endByte - at);
    }

    private static void writeSpan(Snapshot.Span span, Gaps gaps, ChunkWriter out) throws IOException {
        out.putInt(span.endWord - span.firstWord);
        out.putLong(span.endByte - span.firstByte - gaps.bytes(span.firstGap, span.endGap));
    }

    private static void writeTypes(List<CollectionType> types, ChunkWriter out) throws IOException {
        out.putInt(types.size());
        for (CollectionType type : types) {
            out.putText(type.name());
            out.putLong(type.fingerprint());
            out.putInt(type.recipe().size());
            for (String part : type.recipe()) {
                out.putText(part);
            }
        }
    }

    private static void writeTags(Snapshot snapshot, ChunkWriter out) throws IOException {
        for (int number = 1; number < snapshot.tagNames.length; number++) {
            String name = snapshot.tagNames[number];
            if (name != null) {
                out.putInt(number);
                out.putText(name);
            }
        }
        out.putInt(0);
    }

    /** Only the frame, which comes first. */
    static long readFrame(ChunkReader in) throws IOException {
        return in.getLong(0, MAX_FRAME, "the frame");
    }

    static Snapshot read(ChunkReader in) throws IOException {
        Snapshot snapshot = new Snapshot();
        snapshot.frame = readFrame(in);
        readSections(snapshot, in);
        readTypes(snapshot.types, in);
        readTags(snapshot, in);
        readRoots(snapshot.roots, in);
        if (snapshot.sizeBytes() != in.remaining()) {
            throw in.damaged("the state has " + in.remaining() + " bytes, not " + snapshot.sizeBytes());
        }
        snapshot.words = new long[snapshot.values.endWord];
        for (int i = 0; i < snapshot.words.length; i++) {
            snapshot.words[i] = in.getLong();
        }
        snapshot.data = Arena.ofAuto().allocate(snapshot.values.endByte, SnapshotWriter.DATA_ALIGNMENT);
        in.get(snapshot.data, snapshot.values.endByte);
        snapshot.complete = true;
        return snapshot;
    }

    private static void readSections(Snapshot snapshot, ChunkReader in) throws IOException {
        snapshot.sectionCount = in.getInt(0, Handles.MAX_HEAPS, "the number of heaps");
        Snapshot.Section previous = new Snapshot.Section();
        for (int i = 0; i < snapshot.sectionCount; i++) {
            Snapshot.Section section = new Snapshot.Section();
            section.name = in.getText();
            section.number = in.getInt(previous.number + 1, Handles.MAX_HEAPS, "a heap's number");
            int kind = in.getInt(0, 2 * KINDS.size() - 1, "a heap's kind");
            section.kind = KINDS.get(kind % KINDS.size());
            section.guarded = kind >= KINDS.size();
            section.bytes = in.getLong(1, Heap.MAX_BYTES, "a heap's size");
            if ((section.kind == Snapshot.Kind.OPPOSITE) != (previous.kind == Snapshot.Kind.STACK)) {
                throw in.damaged("a stack has only one end");
            }
            readSpan(section, previous, in);
            snapshot.sections.add(section);
            previous = section;
        }
        readSpan(snapshot.values, previous, in);
    }

    private static void readSpan(Snapshot.Span span, Snapshot.Span previous, ChunkReader in) throws IOException {
        span.firstWord = previous.endWord;
        span.firstByte = previous.endByte;
        span.endWord = span.firstWord + in.getInt(0, SnapshotWriter.MAX_WORDS - span.firstWord, "a number of words");
        span.endByte = span.firstByte + in.getLong(0, in.remaining(), "the size of some contents");
    }

    private static void readTypes(List<CollectionType> types, ChunkReader in) throws IOException {
        for (int left = in.getCount(16, "the number of types"); left > 0; left--) {
            String name = in.getText();
            long fingerprint = in.getLong();
            List<String> recipe = new ArrayList<>();
            for (int parts = in.getInt(0, CollectionType.MAX_RECIPE, "a recipe's length"); parts > 0; parts--) {
                recipe.add(in.getText());
            }
            types.add(new CollectionType(name, fingerprint, List.copyOf(recipe)));
        }
    }

    private static void readTags(Snapshot snapshot, ChunkReader in) throws IOException {
        for (int number = in.getInt(); number != 0; number = in.getInt()) {
            in.within(number, 1, Tag.MAX_TAGS, "a tag's number");
            if (number >= snapshot.tagNames.length) {
                snapshot.tagNames = Arrays.copyOf(snapshot.tagNames, 2 * Integer.highestOneBit(number));
            }
            snapshot.tagNames[number] = in.getText();
        }
    }

    private static void readRoots(Roots roots, ChunkReader in) throws IOException {
        for (int i = 0, count = in.getCount(12, "the number of roots"); i < count; i++) {
            String name = in.getText();
            long handle = in.getLong();
            if (handle == 0 || (i > 0 && name.compareTo(roots.name(i - 1)) <= 0)) {
                throw in.damaged("root \"" + name + "\" is null or out of order");
            }
            roots.set(name, handle);
        }
    }
}
