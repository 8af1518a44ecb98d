package dev.noalloc.collections.internal;

import dev.noalloc.memory.internal.BlockMemory;
import dev.noalloc.memory.internal.Header;
import java.util.Locale;

/**
 * Converts and compares between a {@link CharSequence} and UTF-8 in a collection's block, without allocating. An
 * {@code at} counts bytes from the start of the block, and the caller has checked that {@code bytes} follow it.
 *
 * <p>A text may be the user's own class, whose methods can do anything. So each call to it is followed by
 * {@link #checkUndisturbed} before the block is touched again.
 */
public final class Utf8 {
    /** What {@link #measure} gives for a text with an unpaired surrogate. */
    public static final long UNPAIRED = -1;

    private static final int MALFORMED = -1;
    private static final char REPLACEMENT = '\uFFFD';

    private Utf8() {}

    /** The length of a text in UTF-8, or {@link #UNPAIRED}. */
    public static long measure(CharSequence text) {
        int chars = text.length();
        int i = 0;
        while (i < chars && text.charAt(i) < 0x80) {
            i++;
        }
        long bytes = i;
        while (i < chars) {
            int codePoint = Character.codePointAt(text, i);
            if (isSurrogate(codePoint)) {
                return UNPAIRED;
            }
            bytes += width(codePoint);
            i += Character.charCount(codePoint);
        }
        return bytes;
    }

    /**
     * The length of a text in UTF-8.
     *
     * @throws IllegalArgumentException if it has an unpaired surrogate, or would take 2 GiB
     */
    public static int length(CharSequence text) {
        long bytes = measure(text);
        if (bytes == UNPAIRED) {
            throw unpaired("the text", text);
        }
        if (bytes > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("the text takes " + bytes + " bytes in UTF-8; split it");
        }
        return (int) bytes;
    }

    /**
     * Writes a text whose {@link #length} is {@code bytes}, and never writes more.
     *
     * @throws IllegalArgumentException if the text has changed since it was measured
     */
    public static void encode(CharSequence text, Header block, long at, int bytes) {
        long state = stateOf(block);
        int chars = text.length();
        checkUndisturbed(block, state);
        int done = 0;
        for (int i = 0; i < chars; ) {
            int codePoint = Character.codePointAt(text, i);
            checkUndisturbed(block, state);
            int width = width(codePoint);
            if (width > bytes - done || isSurrogate(codePoint)) {
                throw changed();
            }
            for (int part = 0; part < width; part++) {
                block.setByte(at + done++, (byte) byteOf(codePoint, width, part));
            }
            i += Character.charCount(codePoint);
        }
        if (done != bytes) {
            throw changed();
        }
    }

    /** Appends the stored text, with U+FFFD for each byte that is no part of a valid sequence. */
    public static void append(BlockMemory block, long at, int bytes, StringBuilder target) {
        for (int done = 0; done < bytes; ) {
            int codePoint = decode(block, at + done, bytes - done);
            if (codePoint == MALFORMED) {
                target.append(REPLACEMENT);
                done++;
                continue;
            }
            // StringBuilder.appendCodePoint allocates an array for a pair.
            if (Character.isBmpCodePoint(codePoint)) {
                target.append((char) codePoint);
            } else {
                target.append(Character.highSurrogate(codePoint)).append(Character.lowSurrogate(codePoint));
            }
            done += width(codePoint);
        }
    }

    /** Whether the stored bytes are the text's UTF-8. A text with an unpaired surrogate equals no valid UTF-8. */
    public static boolean equal(Header block, long at, int bytes, CharSequence text) {
        return compare(block, at, bytes, text) == 0;
    }

    /** Negative if the stored text comes first in the order of unsigned bytes, which is that of code points. */
    public static int compare(Header block, long at, int bytes, CharSequence text) {
        long state = stateOf(block);
        int chars = text.length();
        checkUndisturbed(block, state);
        int done = 0;
        for (int ascii = Math.min(chars, bytes); done < ascii; done++) {
            char next = text.charAt(done);
            checkUndisturbed(block, state);
            if (next >= 0x80 || block.getByte(at + done) != next) {
                break;
            }
        }
        for (int i = done; i < chars; ) {
            int codePoint = Character.codePointAt(text, i);
            checkUndisturbed(block, state);
            int width = width(codePoint);
            for (int part = 0; part < width; part++) {
                if (done == bytes) {
                    return -1;
                }
                int difference = Byte.toUnsignedInt(block.getByte(at + done++)) - byteOf(codePoint, width, part);
                if (difference != 0) {
                    return difference;
                }
            }
            i += Character.charCount(codePoint);
        }
        return bytes - done;
    }

    /** The same order, between two texts of one block. */
    public static int compare(BlockMemory block, long at, int bytes, long otherAt, int otherBytes) {
        for (int i = 0; i < Math.min(bytes, otherBytes); i++) {
            int difference = Byte.compareUnsigned(block.getByte(at + i), block.getByte(otherAt + i));
            if (difference != 0) {
                return difference;
            }
        }
        return bytes - otherBytes;
    }

    /** Whether a text is of one of the JDK's final classes, whose methods run no code of the user's. */
    public static boolean isPlain(CharSequence text) {
        return text instanceof StringBuilder || text instanceof String;
    }

    /** Changes when the collection ends, is claimed, or is no longer the calling thread's. */
    public static long stateOf(Header block) {
        return block.faults(block.key) * 31 + block.key;
    }

    /** Throws if {@link #stateOf} has changed. */
    public static void checkUndisturbed(Header block, long state) {
        if (stateOf(block) != state) {
            throw new IllegalStateException("a method of a CharSequence closed or gave away the " + block.type.name()
                    + " that was reading it; do that after the call");
        }
    }

    /** How many bytes a code point takes. */
    public static int width(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }

    /** Byte number {@code part} of a code point of that {@link #width}, from 0 to 255. */
    public static int byteOf(int codePoint, int width, int part) {
        if (width == 1) {
            return codePoint;
        }
        int bits = codePoint >>> (6 * (width - 1 - part));
        return part == 0 ? ((0xFF00 >>> width) & 0xFF) | bits : 0x80 | (bits & 0x3F);
    }

    /** The refusal of a text that {@link #measure} found {@link #UNPAIRED}; {@code subject} starts the message. */
    public static IllegalArgumentException unpaired(String subject, CharSequence text) {
        int index = 0;
        while (index < text.length() && !isSurrogate(Character.codePointAt(text, index))) {
            index += Character.charCount(Character.codePointAt(text, index));
        }
        if (index == text.length()) {
            return changed();
        }
        return new IllegalArgumentException(String.format(
                Locale.ROOT,
                "%s has the unpaired surrogate U+%04X at index %d, which UTF-8 cannot store; cut text only between code points",
                subject,
                (int) text.charAt(index),
                index));
    }

    /** The code point that starts at {@code at}, or {@link #MALFORMED}. */
    private static int decode(BlockMemory block, long at, int bytesLeft) {
        int lead = block.getByte(at);
        if (lead >= 0) {
            return lead;
        }
        int width = Integer.numberOfLeadingZeros(~lead << 24);
        if (width < 2 || width > 4 || width > bytesLeft) {
            return MALFORMED;
        }
        int codePoint = lead & (0x7F >>> width);
        for (int part = 1; part < width; part++) {
            int next = block.getByte(at + part);
            if ((next & 0xC0) != 0x80) {
                return MALFORMED;
            }
            codePoint = (codePoint << 6) | (next & 0x3F);
        }
        boolean shortest = width(codePoint) == width;
        return shortest && codePoint <= Character.MAX_CODE_POINT && !isSurrogate(codePoint) ? codePoint : MALFORMED;
    }

    private static boolean isSurrogate(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }

    private static IllegalArgumentException changed() {
        return new IllegalArgumentException("the text changed while it was being stored; keep other threads off it");
    }
}
