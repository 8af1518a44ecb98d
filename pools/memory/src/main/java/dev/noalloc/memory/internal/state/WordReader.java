package dev.noalloc.memory.internal.state;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Checks;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;

/** Reads the words of one part of a snapshot, through a small window. It throws {@link IllegalStateException} at a bad one. */
public abstract sealed class WordReader permits ImageReader, SummingReader {
    private static final int WINDOW_BYTES = 2048;

    private final byte[] window = new byte[WINDOW_BYTES + Format.HEADER_BYTES];

    private MemorySegment words = MemorySegment.NULL;

    /** A mask that turns on the short encoding. Version 1 has none, so there it is 0. */
    private int shortForm;

    /** Where in the words the window starts. */
    private long windowStart;

    private int at;

    /** From here on the window may not hold a whole word. */
    private int safeEnd;

    private long endWord;

    WordReader() {}

    final void useWords(MemorySegment segment, int version) {
        words = segment;
        shortForm = version > Format.FIRST ? -1 : 0;
    }

    final void openWords(Catalog.Part part) {
        windowStart = part.firstWord;
        at = 0;
        safeEnd = 0;
        endWord = part.endWord;
    }

    final long position() {
        return windowStart + at;
    }

    /** Reads a collection's length, capacity, words and stamp. */
    final void readHeader(Header header) {
        long lengthAndCapacity = shortForm != 0 ? 0 : half("a length") | half("a capacity") << 32;
        if (at >= safeEnd) {
            slideWindow();
        }
        if (shortForm != 0) {
            lengthAndCapacity = nextFixed();
        }
        header.length = (int) lengthAndCapacity;
        header.capacity = (int) (lengthAndCapacity >>> 32);
        header.word0 = nextFixed();
        header.word1 = nextFixed();
        header.word2 = nextFixed();
        header.word3 = nextFixed();
        header.stamp = nextFixed();
    }

    private long half(String what) {
        return word(0, Integer.MAX_VALUE, what);
    }

    /** The window has room beyond its safe end for a whole header. */
    private long nextFixed() {
        at += Long.BYTES;
        return Varints.fixed(window, at - Long.BYTES);
    }

    public long word() {
        if (at >= safeEnd) {
            slideWindow();
        }
        byte first = window[at];
        if ((first & shortForm & 1) != 0) {
            at++;
            return ((first & 0xFF) >>> 1) - 1L;
        }
        int length = shortForm == 0 ? Long.BYTES : Varints.length(first);
        at += length;
        return shortForm == 0 ? Varints.fixed(window, at - length) : Varints.get(window, at - length, length);
    }

    /** A last word that is cut short takes its rest from old bytes, and then the next call or {@link ImageReader#close} throws. */
    private void slideWindow() {
        invariant(wordsLeft() > 0, "the state ends early", position());
        windowStart += at;
        at = 0;
        int bytes = (int) Math.min(wordsLeft(), window.length);
        MemorySegment.copy(words, Bytes.BYTE, windowStart, window, 0, bytes);
        safeEnd = Math.min(bytes, WINDOW_BYTES);
    }

    /** In bytes. */
    final long wordsLeft() {
        return endWord - windowStart - at;
    }

    public long word(long min, long max, String what) {
        long value = word();
        if (value < min || value > max) {
            throw new IllegalStateException(Checks.outOfRange(what, value, min, max));
        }
        return value;
    }

    /** A number of things that take a word or more each, and so cannot be more than the words left. */
    public int count(int max, String what) {
        return (int) word(0, Math.min(max, wordsLeft() / (shortForm == 0 ? Long.BYTES : 1) - 1), what);
    }

    public String text() {
        char[] text = new char[count(Integer.MAX_VALUE, "the length of a text")];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) word(0, Character.MAX_VALUE, "a character");
        }
        return new String(text);
    }

    public long alignment(long min, long max) {
        long alignment = word(min, max, "an alignment");
        invariant(Long.bitCount(alignment) == 1, "an alignment is no power of two", alignment);
        return alignment;
    }
}
