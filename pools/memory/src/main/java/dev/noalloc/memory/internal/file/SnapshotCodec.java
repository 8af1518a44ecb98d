package dev.noalloc.memory.internal.file;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.block.Handles;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.Contents;
import dev.noalloc.memory.internal.state.Format;
import dev.noalloc.memory.internal.state.Roots;
import dev.noalloc.memory.internal.state.SavedState;
import dev.noalloc.memory.internal.state.SectionKind;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A snapshot as the payload of a chunk. Reading checks every length; the words are left to a dry run. */
public final class SnapshotCodec {
    /** Half of the largest birth frame that a tag can hold, which leaves room for the frames after a load. */
    private static final long MAX_FRAME = 1L << 43;

    /** Comes before the handle of a container's root. No handle is 0. */
    private static final long KEPT_ROOT = 0;

    private SnapshotCodec() {}

    /** In the version that the state has. It allocates nothing, so nor does a keyframe. */
    static void write(SavedState state, ChunkWriter out) throws IOException {
        Catalog catalog = state.catalog();
        out.putLong(catalog.frame);
        if (catalog.version >= Format.WITH_SAVE_VERSION) {
            out.putInt(catalog.saveVersion);
        }
        out.putInt(catalog.sectionCount());
        for (int i = 0; i < catalog.sectionCount(); i++) {
            Catalog.Section section = catalog.section(i);
            out.putText(section.name);
            out.putInt(section.number);
            out.putInt(section.kind.code(section.guarded));
            out.putLong(section.bytes);
            writePart(section, catalog.version, out);
        }
        writePart(catalog.values, catalog.version, out);
        writeTypes(catalog, out);
        writeTags(catalog, out);
        out.putInt(catalog.roots.size());
        for (int i = 0; i < catalog.roots.size(); i++) {
            out.putText(catalog.roots.name(i));
            if (catalog.roots.isKept(i)) {
                out.putLong(KEPT_ROOT);
            }
            out.putLong(catalog.roots.handle(i));
        }
        out.put(state.words(), 0, catalog.wordBytes());
        state.writeContents(out);
    }

    private static void writePart(Catalog.Part part, int version, ChunkWriter out) throws IOException {
        if (version == Format.FIRST) {
            out.putInt((int) ((part.endWord - part.firstWord) / Long.BYTES));
        } else {
            out.putLong(part.endWord - part.firstWord);
        }
        out.putLong(part.endByte - part.firstByte);
    }

    private static void writeTypes(Catalog catalog, ChunkWriter out) throws IOException {
        out.putInt(catalog.types.size());
        for (int i = 0; i < catalog.types.size(); i++) {
            CollectionType type = catalog.types.get(i);
            out.putText(type.name());
            out.putLong(type.fingerprint());
            if (catalog.version > Format.FIRST) {
                out.putInt(type.version());
            }
            out.putInt(type.recipe().size());
            for (int part = 0; part < type.recipe().size(); part++) {
                out.putText(type.recipe().get(part));
            }
        }
    }

    private static void writeTags(Catalog snapshot, ChunkWriter out) throws IOException {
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

    /** Reads the next chunk into a new image. */
    public static SnapshotImage read(ChunkReader in) throws IOException {
        SnapshotImage image = new SnapshotImage();
        try {
            in.enter(ChunkWriter.STATE);
            MemorySegment memory = readUpToContents(image, in, true);
            in.get(memory, image.contentsAt(), image.catalog().contentBytes());
            return image;
        } catch (IOException | RuntimeException | Error e) {
            image.close();
            throw e;
        }
    }

    /** Reads all of the next chunk into an empty image but the contents, and returns those. */
    public static Contents readWords(SnapshotImage image, ChunkReader in) throws IOException {
        in.enter(ChunkWriter.STATE);
        readUpToContents(image, in, false);
        return in.rest();
    }

    private static MemorySegment readUpToContents(SnapshotImage image, ChunkReader in, boolean roomForContents)
            throws IOException {
        Catalog catalog = image.catalog();
        catalog.version = in.version();
        catalog.frame = readFrame(in);
        catalog.saveVersion =
                in.version() >= Format.WITH_SAVE_VERSION ? in.getInt(0, Integer.MAX_VALUE, "the save version") : 0;
        readSections(catalog, in);
        readTypes(catalog.types, in);
        readTags(catalog, in);
        readRoots(catalog.roots, in);
        if (image.sizeBytes() != in.remaining()) {
            throw in.damaged("the state has " + in.remaining() + " bytes, not " + image.sizeBytes());
        }
        MemorySegment memory = image.allocate(roomForContents);
        in.get(memory, 0, catalog.wordBytes());
        return memory;
    }

    private static void readSections(Catalog snapshot, ChunkReader in) throws IOException {
        Catalog.Section previous = new Catalog.Section();
        Set<Object> namesAndNumbers = new HashSet<>();
        for (int left = in.getInt(0, Handles.MAX_HEAPS, "the number of heaps"); left > 0; left--) {
            Catalog.Section section = snapshot.addSection();
            section.name = in.getText();
            section.number = in.getInt(1, Handles.MAX_HEAPS, "a heap's number");
            if (!namesAndNumbers.add(section.name) || !namesAndNumbers.add(section.number)) {
                throw in.damaged("two heaps have one name or number");
            }
            int code = in.getInt();
            SectionKind kind = SectionKind.ofCode(code);
            if (kind == null) {
                throw in.damaged("a heap's kind is " + code + ", which is unknown");
            }
            section.kind = kind;
            section.guarded = code == kind.code(true);
            section.bytes = in.getLong(1, Limits.MAX_HEAP_BYTES, "a heap's size");
            if ((section.kind == SectionKind.OPPOSITE) != (previous.kind == SectionKind.STACK)) {
                throw in.damaged("a stack has only one end");
            }
            if (section.kind == SectionKind.OPPOSITE && section.bytes != previous.bytes) {
                throw in.damaged("the two ends of a stack have different sizes");
            }
            readPart(section, previous, in);
            previous = section;
        }
        if (previous.kind == SectionKind.STACK) {
            throw in.damaged("a stack has only one end");
        }
        readPart(snapshot.values, previous, in);
    }

    private static void readPart(Catalog.Part part, Catalog.Part previous, ChunkReader in) throws IOException {
        part.firstWord = previous.endWord;
        part.firstByte = previous.endByte;
        part.endWord = part.firstWord
                + (in.version() == Format.FIRST
                        ? (long) Long.BYTES * in.getInt(0, Integer.MAX_VALUE, "a number of words")
                        : in.getLong(0, in.remaining(), "the size of some words"));
        part.endByte = part.firstByte + in.getLong(0, in.remaining(), "the size of some contents");
    }

    private static void readTypes(List<CollectionType> types, ChunkReader in) throws IOException {
        for (int left = in.getCount(16, "the number of types"); left > 0; left--) {
            String name = in.getText();
            long fingerprint = in.getLong();
            int version = in.version() == Format.FIRST ? 1 : in.getInt(1, Integer.MAX_VALUE, "a type's version");
            List<String> recipe = new ArrayList<>();
            for (int parts = in.getInt(0, CollectionType.MAX_RECIPE, "a recipe's length"); parts > 0; parts--) {
                recipe.add(in.getText());
            }
            types.add(new CollectionType(name, fingerprint, version, List.copyOf(recipe), null));
        }
    }

    private static void readTags(Catalog snapshot, ChunkReader in) throws IOException {
        for (int number = in.getInt(); number != 0; number = in.getInt()) {
            in.within(number, 1, Limits.MAX_TAGS, "a tag's number");
            snapshot.nameTag(number, in.getText());
        }
    }

    private static void readRoots(Roots roots, ChunkReader in) throws IOException {
        for (int i = 0, count = in.getCount(12, "the number of roots"); i < count; i++) {
            String name = in.getText();
            long first = in.getLong();
            boolean kept = first == KEPT_ROOT && in.version() >= Format.WITH_KEPT_ROOTS;
            long handle = kept ? in.getLong() : first;
            if (handle == 0 || (i > 0 && name.compareTo(roots.name(i - 1)) <= 0)) {
                throw in.damaged("root \"" + name + "\" is null or out of order");
            }
            roots.set(name, handle);
            if (kept) {
                roots.keep(name);
            }
        }
    }
}
