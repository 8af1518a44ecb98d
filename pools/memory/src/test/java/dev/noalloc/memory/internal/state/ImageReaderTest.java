package dev.noalloc.memory.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Spans;
import dev.noalloc.memory.internal.StoredForm;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.general.GeneralAllocator;
import dev.noalloc.memory.range.internal.HandleTable;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The words of a damaged file whose chunks are sound. */
class ImageReaderTest {
    private static final int BLOCK_BYTES = 64;
    private static final long END = StateSink.END;

    private record OneSpan(long offset, long bytes) implements StoredForm {
        @Override
        public int used(Header header) {
            return header.length;
        }

        @Override
        public void spans(Header header, int used, Spans out) {
            out.add(offset, bytes);
        }

        @Override
        public void rebuild(Header header, int used) {}

        @Override
        public void checkHeader(Header header) {
            if (header.length > header.capacity) {
                throw new IllegalStateException("too long");
            }
        }

        @Override
        public void check(Header header) {}

        @Override
        public String firstOddNaN(Header header) {
            return null;
        }
    }

    /** One part of a file. */
    private static final class Words implements SavedState {
        private final byte[] bytes = new byte[256];
        private final Catalog catalog = new Catalog();
        private int end;

        Words add(long... words) {
            for (long word : words) {
                end = Varints.put(bytes, end, word);
            }
            return this;
        }

        /** An untagged collection of the first type, with a capacity of 8. */
        Words collection(int length, long stamp, long used) {
            add(1);
            Varints.putFixed(bytes, end, 8L << 32 | length);
            Varints.putFixed(bytes, end + 40, stamp);
            end += Format.HEADER_BYTES;
            return add(used, 0);
        }

        ImageReader open(StoredForm form, long contentBytes) {
            catalog.values.endWord = end;
            catalog.values.firstByte = 100;
            catalog.values.endByte = 100 + contentBytes;
            ImageReader reader = new ImageReader((slot, offset, used) -> {});
            reader.use(this, List.of(new CollectionType("List", 1, 1, List.of(), form)), null);
            reader.openValues();
            return reader;
        }

        @Override
        public Catalog catalog() {
            return catalog;
        }

        @Override
        public MemorySegment words() {
            return MemorySegment.ofArray(bytes);
        }

        @Override
        public void writeContents(Output out) {
            throw new UnsupportedOperationException();
        }
    }

    private static boolean readBlock(Words words, StoredForm form, long contentBytes) {
        ImageReader reader = words.open(form, contentBytes);
        GeneralAllocator heap = new GeneralAllocator(new HeapContext(0, null), 1, "world", 1 << 20, false);
        heap.handles.issue(heap.handles.nextSlot(), 0);
        boolean isCollection = reader.block(heap, 0, 0, BLOCK_BYTES);
        reader.close();
        return isCollection;
    }

    private static void assertRefused(String reason, Runnable read) {
        assertThatIllegalStateException().isThrownBy(read::run).withMessageContaining(reason);
    }

    @Test
    void theContentsMustBeExactlyThoseOfTheBlocks() {
        assertThat(readBlock(new Words().add(0, 0), null, BLOCK_BYTES)).isFalse();
        assertRefused("the contents end early", () -> readBlock(new Words().add(0, 0), null, BLOCK_BYTES - 1));
        assertRefused("left over", () -> readBlock(new Words().add(0, 0), null, BLOCK_BYTES + 1));
        assertRefused("a size", new Words().add(5).open(null, 4)::value);
    }

    @Test
    void aSavedPartLiesInsideItsCollection() {
        Words words = new Words().collection(1, 1, 1);

        assertThat(readBlock(words, new OneSpan(0, BLOCK_BYTES), BLOCK_BYTES)).isTrue();
        for (OneSpan outside : List.of(new OneSpan(-1, 4), new OneSpan(8, -4), new OneSpan(61, 4))) {
            assertRefused("outside its collection", () -> readBlock(words, outside, 4));
        }
        assertRefused("not saved whole", () -> readBlock(words, null, BLOCK_BYTES));
    }

    @Test
    void aCollectionsHeaderIsChecked() {
        OneSpan form = new OneSpan(0, 4);

        assertRefused("a stamp", () -> readBlock(new Words().collection(1, 0, 1), form, 4));
        assertRefused("too long", () -> readBlock(new Words().collection(9, 1, 1), form, 4));
        assertRefused("that is saved", () -> readBlock(new Words().collection(1, 1, 9), form, 4));
    }

    @Test
    void aTagMustHaveAName() {
        assertRefused("tag 31 has no name", () -> readBlock(new Words().add(0, 31), null, BLOCK_BYTES));
        assertRefused("a tag", () -> readBlock(new Words().add(0, 32), null, BLOCK_BYTES));
    }

    @Test
    void theSlotsPastThoseReachedAscendWithinTheLimit() {
        HandleTable handles = new HandleTable();

        new Words().add(1, 0, 0, 7, 1, 8, END).open(null, 0).generations(handles);

        assertThat(handles.generationOf(1)).isEqualTo(8);
        for (long slot : new long[] {0, HandleTable.MAX_SLOTS}) {
            ImageReader reader = new Words().add(1, 0, 0, 7, slot, 8, END).open(null, 0);
            assertRefused("out of order", () -> reader.generations(handles));
        }
    }

    @Test
    void aFreeSlotIsADeadOneThatHasBeenUsed() {
        HandleTable handles = new HandleTable();
        new Words().add(2, 0, 0, 7, 7, 3, 8, END).open(null, 0).generations(handles);
        handles.revive(1, 0);

        assertThat(ImageReader.deadSlot(handles, 0)).isZero();
        assertThat(ImageReader.deadSlot(handles, 3)).isEqualTo(3);
        for (long slot : new long[] {-2, 1, 2, 4}) {
            assertRefused("a slot is wrong", () -> ImageReader.deadSlot(handles, slot));
        }
    }
}
