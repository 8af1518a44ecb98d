package dev.noalloc.memory.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.range.internal.HandleTable;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WordReaderTest {
    private static ImageReader readerOf(long... words) {
        byte[] bytes = new byte[Varints.MAX_BYTES * (words.length + 1)];
        Catalog.Part part = new Catalog.Part();
        for (long word : words) {
            part.endWord = Varints.put(bytes, (int) part.endWord, word);
        }
        ImageReader reader = new ImageReader(null);
        reader.useWords(MemorySegment.ofArray(bytes), Format.CURRENT);
        reader.open(part);
        return reader;
    }

    private static void assertRefused(String reason, Runnable read) {
        assertThatIllegalStateException().isThrownBy(read::run).withMessageContaining(reason);
    }

    @Test
    void wordsOfEveryLengthAreReadAcrossWindowsAndExactlyToTheEnd() {
        long[] words = LongStream.range(0, 1500).map(i -> (1L << i) - 2).toArray();
        ImageReader reader = readerOf(words);
        assertRefused("left over", reader::close);

        assertThat(LongStream.generate(reader::word).limit(words.length).toArray())
                .isEqualTo(words);

        reader.close();
        assertRefused("ends early", reader::word);
    }

    @Test
    void aCountCannotExceedTheWordsThatAreLeft() {
        assertThat(readerOf(2, 'o', 'k').text()).isEqualTo("ok");
        assertRefused("the length of a text", readerOf(3, 'o', 'k')::text);
        assertRefused("a character", readerOf(1, 1 << 16)::text);
    }

    @Test
    void anAlignmentIsAPowerOfTwoInItsRange() {
        assertThat(readerOf(8).alignment(8, 8)).isEqualTo(8);
        assertRefused("no power of two", () -> readerOf(12).alignment(8, 16));
        assertRefused("an alignment", () -> readerOf(4).alignment(8, 16));
        assertRefused("an alignment", () -> readerOf(32).alignment(8, 16));
    }

    @Test
    void aGenerationAndAFloorAreInTheirRanges() {
        assertRefused("a generation", readerOf(0)::generation);
        assertRefused("the floor", readerOf(HandleTable.MAX_FLOOR + 1L)::floor);
        assertThat(readerOf(HandleTable.MAX_FLOOR).floor()).isEqualTo(HandleTable.MAX_FLOOR);
    }
}
