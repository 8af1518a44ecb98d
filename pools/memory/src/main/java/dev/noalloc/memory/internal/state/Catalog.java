package dev.noalloc.memory.internal.state;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Limits;
import dev.noalloc.memory.internal.Sizes;
import dev.noalloc.memory.internal.block.Handles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a snapshot says of itself: its frame, heaps, types, tags and roots, and where each part's words and contents lie. */
public final class Catalog {
    /** So that a reserved snapshot has room for a few that come later. */
    private static final int FIRST_CAPACITY = 32;

    /** The state of one heap, or of the managed values. Each offset counts bytes, of the words or of the contents. */
    public static class Part {
        public long firstWord;
        public long endWord;
        public long firstByte;
        public long endByte;

        /** Valid if the catalog is {@link #summed}. */
        public long checksum;

        void copyFrom(Part other) {
            firstWord = other.firstWord;
            endWord = other.endWord;
            firstByte = other.firstByte;
            endByte = other.endByte;
        }
    }

    /** One heap. */
    public static final class Section extends Part {
        public String name = "";
        public int number;
        public SectionKind kind = SectionKind.GENERAL;
        public boolean guarded;
        public long bytes;

        /** Not 0 if the heap is saved as tables, which only the manager that saved them can restore. No file has any. */
        public long tableBytes;

        /** Where those start in the image's buffer, and in its list of constants. */
        long tablesAt;

        int firstConstant;

        public boolean hasTables() {
            return tableBytes != 0;
        }

        public Section describe(HeapCodec heap) {
            name = heap.allocator().name;
            number = Handles.heap(heap.allocator().prefix);
            kind = heap.kind();
            guarded = heap.allocator().guardBytes != 0;
            bytes = heap.sizeBytes();
            tableBytes = 0;
            return this;
        }

        void copyFrom(Section other) {
            copyFrom((Part) other);
            name = other.name;
            number = other.number;
            kind = other.kind;
            guarded = other.guarded;
            bytes = other.bytes;
            tableBytes = other.tableBytes;
        }

        /** Whether the heap is declared as this one was, whatever its number. */
        public boolean isDeclaredAs(HeapCodec heap) {
            return name.equals(heap.allocator().name)
                    && kind == heap.kind()
                    && guarded == (heap.allocator().guardBytes != 0)
                    && bytes == heap.sizeBytes();
        }

        private boolean isSameHeapAs(Section other) {
            return name.equals(other.name)
                    && number == other.number
                    && kind == other.kind
                    && guarded == other.guarded
                    && bytes == other.bytes;
        }

        public String withoutSize() {
            return text("");
        }

        @Override
        public String toString() {
            return text(" of " + bytes + " bytes");
        }

        private String text(String size) {
            return kind.noun + " heap \"" + name + "\"" + size + (guarded ? " in diagnostic mode" : "");
        }
    }

    public int version = Format.CURRENT;
    public long frame;

    /** The program's own version of its data. */
    public int saveVersion;

    /** Follows the last section. */
    public final Part values = new Part();

    /** A block's words give its type as an index into this, plus one. */
    public final ArrayList<CollectionType> types = new ArrayList<>(FIRST_CAPACITY);

    /** A block's words give its tag as an index into this; 0 is no tag. */
    public @Nullable String[] tagNames = new String[FIRST_CAPACITY];

    public final Roots roots = new Roots();

    /** Identifies the manager that saved it, which can skip the checks that any other makes. Null if read from a file. */
    public @Nullable Object origin;

    /** Whether the checksums have been computed. Those who share an image hold this catalog's lock to ask. */
    public boolean summed;

    public long checksum;

    /** Only the first {@link #sectionCount} are in use. */
    private final List<Section> sections = new ArrayList<>();

    private int sectionCount;

    public int sectionCount() {
        return sectionCount;
    }

    public Section section(int index) {
        return sections.get(index);
    }

    /** A section, or at {@link #sectionCount} the managed values. */
    public Part part(int index) {
        return index < sectionCount ? sections.get(index) : values;
    }

    /** Allocates the list. */
    public List<Section> sections() {
        return sections.subList(0, sectionCount);
    }

    public Section addSection() {
        reserveSections(sectionCount + 1);
        return sections.get(sectionCount++);
    }

    private void reserveSections(int count) {
        while (sections.size() < count) {
            sections.add(new Section());
        }
    }

    public void nameTag(int number, String name) {
        reserveTags(number + 1);
        tagNames[number] = name;
    }

    private void reserveTags(int count) {
        if (count > tagNames.length) {
            tagNames = Arrays.copyOf(tagNames, Sizes.grown(tagNames.length, count, Limits.MAX_TAGS + 1));
        }
    }

    public long wordBytes() {
        return values.endWord;
    }

    public boolean hasTables() {
        return tableBytes() != 0;
    }

    long tableBytes() {
        long bytes = 0;
        for (int i = 0; i < sectionCount; i++) {
            bytes += section(i).tableBytes;
        }
        return bytes;
    }

    public long contentBytes() {
        return values.endByte;
    }

    void clear() {
        summed = false;
        sectionCount = 0;
        types.clear();
        Arrays.fill(tagNames, null);
    }

    /** Ensures that {@link #copyFrom} will not allocate. */
    void reserveFor(Catalog other) {
        reserveSections(other.sectionCount);
        types.ensureCapacity(other.types.size());
        reserveTags(other.tagNames.length);
        roots.reserve(Math.max(FIRST_CAPACITY / 2, other.roots.size()));
    }

    /** Takes another's sections and origin. */
    public void copyHeapsFrom(Catalog other) {
        origin = other.origin;
        sectionCount = 0;
        for (int i = 0; i < other.sectionCount; i++) {
            addSection().copyFrom(other.section(i));
        }
    }

    public boolean hasSameHeapsAs(Catalog other) {
        boolean same = sectionCount == other.sectionCount;
        for (int i = 0; same && i < sectionCount; i++) {
            same = section(i).isSameHeapAs(other.section(i));
        }
        return same;
    }

    /** Takes all but the other's heaps. */
    void startLike(Catalog other) {
        reserveFor(other);
        copyFrom(other);
        sectionCount = 0;
    }

    void copyFrom(Catalog other) {
        clear();
        version = other.version;
        frame = other.frame;
        saveVersion = other.saveVersion;
        copyHeapsFrom(other);
        values.copyFrom(other.values);
        for (int i = 0; i < other.types.size(); i++) {
            types.add(other.types.get(i));
        }
        System.arraycopy(other.tagNames, 0, tagNames, 0, other.tagNames.length);
        roots.copyFrom(other.roots);
    }
}
