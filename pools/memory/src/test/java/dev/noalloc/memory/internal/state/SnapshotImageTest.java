package dev.noalloc.memory.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SnapshotImageTest {
    private static final int BLOCK_BYTES = 256;

    /** Before each block. Six blocks leave room for three gaps, and one of 32 bytes is too long. */
    private static final int[] PADDING = {0, 31, 32, 1, 8, 8};

    private static final long CONTENT_BYTES = (long) PADDING.length * BLOCK_BYTES;

    private final SnapshotImage image = new SnapshotImage();
    private final byte[] heap = new byte[2048];
    private final int[] starts = new int[PADDING.length];

    SnapshotImageTest() {
        new Random(1).nextBytes(heap);
        image.reserve(contentsOf(CONTENT_BYTES), CONTENT_BYTES, 0);
        image.start(contentsOf(CONTENT_BYTES), MemorySegment.NULL);
        Copier copier = new Copier();
        MemorySegment source = MemorySegment.ofArray(heap);
        for (int i = 0, end = 0; i < PADDING.length; end = starts[i++] + BLOCK_BYTES) {
            starts[i] = end + PADDING[i];
            image.append(copier, source, starts[i], BLOCK_BYTES, PADDING[i]);
        }
        copier.flush();
    }

    private static Catalog contentsOf(long bytes) {
        Catalog catalog = new Catalog();
        catalog.values.endByte = bytes;
        return catalog;
    }

    @AfterEach
    void close() {
        image.close();
    }

    @Test
    void onlyShortPaddingIsCopiedAndItIsNoPartOfTheSize() {
        assertThat(image.gapCount()).isEqualTo(3);
        assertThat(image.sizeBytes()).isEqualTo(CONTENT_BYTES);
    }

    @Test
    void aCursorFindsEachBlockInAnyOrder() {
        SnapshotImage.Cursor cursor = new SnapshotImage.Cursor(false).open(image);

        for (int block : new int[] {5, 1, 1, 2, 4, 0, 3}) {
            byte[] read = new byte[BLOCK_BYTES];
            cursor.seek((long) block * BLOCK_BYTES);
            cursor.copy(MemorySegment.ofArray(read), 0, BLOCK_BYTES);
            cursor.flush();

            assertThat(read).isEqualTo(Arrays.copyOfRange(heap, starts[block], starts[block] + BLOCK_BYTES));
        }
    }

    @Test
    void aRunEndsAtTheNextGap() {
        SnapshotImage.Cursor cursor = new SnapshotImage.Cursor(false).open(image);

        cursor.seek(6);
        assertThat(cursor.bytesInRun()).isEqualTo(BLOCK_BYTES - 6);
        cursor.seek(BLOCK_BYTES);
        assertThat(cursor.bytesInRun()).isEqualTo(2L * BLOCK_BYTES);
    }

    @Test
    void aRollbackCopiesEachGapBackWithItsBlocks() {
        byte[] restored = new byte[heap.length];
        MemorySegment target = MemorySegment.ofArray(restored);
        SnapshotImage.Cursor cursor = new SnapshotImage.Cursor(true).open(image);

        cursor.seek(0);
        cursor.copy(target, starts[0], BLOCK_BYTES);
        cursor.copy(target, starts[1], BLOCK_BYTES);
        cursor.flush();

        assertThat(Arrays.mismatch(restored, heap)).isEqualTo(starts[1] + BLOCK_BYTES);
    }

    @Test
    void aReusedImageHasRoomToGrowAndPassesItOn() {
        image.reserve(new Catalog(), 100_000, 0);
        MemorySegment buffer = image.words();

        image.reserve(new Catalog(), 110_000, 0);

        assertThat(image.words()).isSameAs(buffer);
        assertThat(buffer.byteSize()).isLessThan(130_000);
        try (SnapshotImage next = new SnapshotImage()) {
            next.reserveLike(image);
            assertThat(next.words().byteSize()).isEqualTo(buffer.byteSize());
        }
    }
}
