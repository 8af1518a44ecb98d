package dev.noalloc.collections.internal.layout;

import static dev.noalloc.collections.internal.layout.HashIndex.FREE;

import dev.noalloc.collections.internal.Utf8;
import dev.noalloc.memory.internal.Header;

/**
 * The dense entries of a text map, kept in step with its {@link HashIndex}. {@code row = [value:64][head:64][tail:64]}.
 *
 * <p>A key of up to 15 bytes lies in the row, so that comparing it takes two loads. Its {@code head} is its first eight bytes if
 * it has that many, and otherwise 0. Its {@code tail} is the rest, with the length in the top byte. Any longer key has a record in
 * the {@link TextArea}; its {@code head} is the record's offset and its {@code tail} is {@link #IN_AREA}.
 *
 * <p>A search gives the key's index, or -1.
 */
public final class TextEntries {
    /** As the length of a key, says that its source is a {@link CharSequence} and not one of {@link KeyBytes}. */
    public static final int CHARS = -1;

    static final int ROW_BYTES = 3 * Long.BYTES;
    static final int MAX_SHORT_BYTES = 2 * Long.BYTES - 1;
    static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;
    static final long IN_AREA = -1;

    private static final int HEAD = Long.BYTES;
    private static final int TAIL = 2 * Long.BYTES;
    private static final int ABSENT = -1;
    private static final long NOT_ASCII = -1;

    private TextEntries() {}

    /** Where a row starts, and so its value. */
    public static long valueAt(int index) {
        return Element.start(index, ROW_BYTES);
    }

    /** Where a key's bytes start. */
    public static long keyAt(Header h, int index) {
        long tail = tail(h, index);
        if (tail == IN_AREA) {
            return TextArea.textAt(h, head(h, index));
        }
        return valueAt(index) + (tail >>> LENGTH_SHIFT < Long.BYTES ? TAIL : HEAD);
    }

    public static int keyLength(Header h, int index) {
        long tail = tail(h, index);
        return tail == IN_AREA ? TextArea.lengthOf(h, head(h, index)) : (int) (tail >>> LENGTH_SHIFT);
    }

    /** How much of the text area a key of this length takes. */
    public static long areaBytes(int length) {
        return length <= MAX_SHORT_BYTES ? 0 : TextArea.recordBytes(length);
    }

    // Searching

    /** Searches for a {@code String} or a {@code StringBuilder}. With no other class here, {@code charAt} is always inlined. */
    public static int findPlain(Header h, CharSequence key) {
        int length = key.length();
        if (length <= MAX_SHORT_BYTES) {
            int headBytes = length & Long.BYTES;
            long head = headBytes == 0 ? 0 : asciiWord(key, 0, Long.BYTES);
            long rest = asciiWord(key, headBytes, length);
            if ((head | rest) >= 0) {
                return findShort(h, head, tailOf(rest, length));
            }
        }
        return find(h, key);
    }

    /** Up to eight characters as bytes of a little-endian number, or {@link #NOT_ASCII}. */
    private static long asciiWord(CharSequence text, int from, int to) {
        long word = 0;
        int seen = 0;
        for (int i = to - 1; i >= from; i--) {
            char next = text.charAt(i);
            seen |= next;
            word = word << Byte.SIZE | next;
        }
        return seen < 0x80 ? word : NOT_ASCII;
    }

    /** Searches for any text, which it encodes as it goes. One with an unpaired surrogate is absent. */
    public static int find(Header h, CharSequence key) {
        long state = Utf8.stateOf(h);
        long digest = 0;
        long head = 0;
        long word = 0;
        int length = 0;
        for (int i = 0, chars = key.length(); i < chars; ) {
            int codePoint = Character.codePointAt(key, i);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                return ABSENT;
            }
            for (int part = 0, width = Utf8.width(codePoint); part < width; part++) {
                word |= (long) Utf8.byteOf(codePoint, width, part) << (Byte.SIZE * (length++ & (Long.BYTES - 1)));
                if ((length & (Long.BYTES - 1)) == 0) {
                    digest = HashEntries.absorb(h, digest, word);
                    head = word;
                    word = 0;
                }
            }
            i += Character.charCount(codePoint);
        }
        Utf8.checkUndisturbed(h, state);
        return Integer.compareUnsigned(length, MAX_SHORT_BYTES) <= 0
                ? findShort(h, head, tailOf(word, length))
                : findLong(h, finish(h, digest, tailOf(word, length)), key, 0, CHARS);
    }

    /** Searches for a range of {@link KeyBytes}. */
    public static int find(Header h, Object source, long at, int length) {
        if (length > MAX_SHORT_BYTES) {
            return findLong(h, hash(h, source, at, length), source, at, length);
        }
        int headBytes = length & Long.BYTES;
        long rest = KeyBytes.word(source, at + headBytes, length - headBytes);
        return findShort(h, KeyBytes.word(source, at, headBytes), tailOf(rest, length));
    }

    private static int findShort(Header h, long head, long tail) {
        int hash = finish(h, tail >>> LENGTH_SHIFT < Long.BYTES ? 0 : HashEntries.absorb(h, 0, head), tail);
        long firstProbe = HashIndex.firstProbe(h, hash);
        for (long at = firstProbe; ; at = HashIndex.nextProbe(h, at, firstProbe)) {
            long slot = h.getLong(at);
            int index = HashIndex.index(slot);
            if (slot == FREE || ((int) slot == hash && tail(h, index) == tail && head(h, index) == head)) {
                return index;
            }
        }
    }

    private static int findLong(Header h, int hash, Object source, long sourceAt, int length) {
        long firstProbe = HashIndex.firstProbe(h, hash);
        for (long at = firstProbe; ; at = HashIndex.nextProbe(h, at, firstProbe)) {
            long slot = h.getLong(at);
            int index = HashIndex.index(slot);
            if (slot == FREE || ((int) slot == hash && hasKey(h, index, source, sourceAt, length))) {
                return index;
            }
        }
    }

    private static boolean hasKey(Header h, int index, Object source, long at, int length) {
        int own = keyLength(h, index);
        return length == CHARS
                ? Utf8.equal(h, keyAt(h, index), own, (CharSequence) source)
                : own == length && KeyBytes.equal(h, keyAt(h, index), source, at, length);
    }

    // Changing

    /**
     * Prepares the row after the last for a key of this length, and returns where the caller is to write its bytes. There must
     * be room for both. Nothing that a user can see changes until {@link #commit}.
     */
    public static long stage(Header h, int length) {
        int index = h.length();
        boolean inRow = length <= MAX_SHORT_BYTES;
        setHead(h, index, inRow ? 0 : TextArea.stage(h, index, length));
        h.setLong(valueAt(index) + TAIL, inRow ? tailOf(0, length) : IN_AREA);
        return keyAt(h, index);
    }

    /** Adds the staged key with a value, or returns false if the map has that key. */
    public static boolean commit(Header h, long value) {
        int index = h.length();
        int length = keyLength(h, index);
        if (find(h, h, keyAt(h, index), length) >= 0) {
            return false;
        }
        HashIndex.enter(h, hashAt(h, index), index);
        TextArea.take(h, areaBytes(length));
        h.setLong(valueAt(index), value);
        h.length++;
        return true;
    }

    static void removeAt(Header h, int index) {
        HashIndex.remove(h, hashAt(h, index), index, hashAt(h, h.length() - 1));
        if (tail(h, index) == IN_AREA) {
            TextArea.release(h, head(h, index));
        }
        int last = h.dropLast();
        if (last != index) {
            h.copy(h, valueAt(last), valueAt(index), ROW_BYTES);
            if (tail(h, index) == IN_AREA) {
                TextArea.setOwner(h, head(h, index), index);
            }
        }
    }

    // Hashing. Saved files depend on it, so it must never change.

    static int hashAt(Header h, int index) {
        return hash(h, h, keyAt(h, index), keyLength(h, index));
    }

    private static int hash(Header h, Object source, long at, int length) {
        long digest = 0;
        int done = 0;
        for (; length - done >= Long.BYTES; done += Long.BYTES) {
            digest = HashEntries.absorb(h, digest, KeyBytes.word(source, at + done, Long.BYTES));
        }
        return finish(h, digest, tailOf(KeyBytes.word(source, at + done, length - done), length));
    }

    private static int finish(Header h, long digest, long tail) {
        return (int) (HashEntries.mix(h, digest ^ tail) >>> 32);
    }

    private static long tailOf(long rest, int length) {
        return rest | (long) length << LENGTH_SHIFT;
    }

    static long head(Header h, int index) {
        return h.getLong(valueAt(index) + HEAD);
    }

    static void setHead(Header h, int index, long head) {
        h.setLong(valueAt(index) + HEAD, head);
    }

    static long tail(Header h, int index) {
        return h.getLong(valueAt(index) + TAIL);
    }
}
