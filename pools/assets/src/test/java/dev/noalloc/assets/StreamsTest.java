package dev.noalloc.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.assets.internal.CheckedEntry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** The streams that loaders and decoders read. */
class StreamsTest {
    private static final byte[] BYTES = {0, -1, 7};

    @Test
    void eachStreamGivesSingleBytesUnsignedAndThenItsEnd() throws IOException {
        CountingStream counted = new CountingStream(streamOf(BYTES));
        try (Content content = contentOf(BYTES)) {
            for (InputStream in : new InputStream[] {counted, content.open(), entry(crcOf(BYTES))}) {
                assertThat(in.available()).isEqualTo(3);
                assertThat(in.read(new byte[1], 0, 0)).isZero();
                assertThat(new int[] {in.read(), in.read(), in.read(), in.read()})
                        .containsExactly(0, 255, 7, -1);
            }
        }
        assertThat(counted.count).isEqualTo(3);
    }

    @Test
    void oneReadCanSpanThePartsOfALargeFile() throws IOException {
        byte[] file = new byte[300 << 10];
        new Random(1).nextBytes(file);
        byte[] read = new byte[file.length];

        try (Content content = contentOf(file)) {
            InputStream in = content.open();
            read[0] = (byte) in.read();
            assertThat(in.read(read, 1, read.length - 1)).isEqualTo(read.length - 1);
        }

        assertThat(Arrays.mismatch(read, file)).isEqualTo(-1);
    }

    @Test
    void contentIsWholeOnlyWithinItsLimitAndIfNotCancelled() throws IOException {
        byte[] large = new byte[256 << 10];

        assertThat(fills(BYTES, 3, false)).isTrue();
        assertThat(fills(BYTES, 2, false)).isFalse();
        assertThat(fills(large, large.length, false)).isTrue();
        assertThat(fills(large, large.length, true)).isFalse();
    }

    @Test
    void aStreamOfContentEndsWithIt() throws IOException {
        InputStream in;
        try (Content content = contentOf(BYTES)) {
            in = content.open();
        }

        assertThatThrownBy(in::read).hasMessage("the stream ended with its loader's call");
    }

    @Test
    void aWrongCrcFailsTheLastReadAndEveryLaterOne() {
        CheckedEntry entry = entry(crcOf(BYTES) + 1);

        assertThatThrownBy(() -> entry.read(new byte[3], 0, 3)).hasMessageContaining("do not match its CRC");
        assertThatThrownBy(entry::read).hasMessageContaining("do not match its CRC");
    }

    @Test
    void closingAnUnreadEntryChecksIt() {
        // Zero is also the CRC of what has been read so far.
        assertThatThrownBy(entry(0)::close).hasMessageContaining("do not match its CRC");
        assertThatThrownBy(new CheckedEntry(streamOf(new byte[0]), "empty", 0, 1)::close)
                .hasMessageContaining("do not match its CRC");
    }

    @Test
    void anAbandonedEntryIsClosedUnchecked() throws IOException {
        AtomicInteger closes = new AtomicInteger();
        InputStream file = new ByteArrayInputStream(BYTES) {
            @Override
            public void close() {
                closes.incrementAndGet();
            }
        };
        CheckedEntry entry = new CheckedEntry(file, "entry", BYTES.length, 0);

        entry.abandon();
        entry.close();

        assertThat(closes).hasValue(1);
    }

    private static boolean fills(byte[] file, long limitBytes, boolean cancelled) throws IOException {
        try (Content content = new Content()) {
            return content.fill(streamOf(file), limitBytes, () -> cancelled);
        }
    }

    private static Content contentOf(byte[] file) throws IOException {
        Content content = new Content();
        content.fill(streamOf(file), Long.MAX_VALUE, () -> false);
        return content;
    }

    private static CheckedEntry entry(long crc) {
        return new CheckedEntry(streamOf(BYTES), "entry", BYTES.length, crc);
    }

    private static InputStream streamOf(byte[] bytes) {
        return new ByteArrayInputStream(bytes);
    }

    private static long crcOf(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return crc.getValue();
    }
}
