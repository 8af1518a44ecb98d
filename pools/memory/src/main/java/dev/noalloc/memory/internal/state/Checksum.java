package dev.noalloc.memory.internal.state;

import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Policy;
import dev.noalloc.memory.internal.StoredForm;
import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.Regions;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A 64-bit hash that finds accidents, not attacks. Recordings store its values, so it is part of their format.
 *
 * <p>Each step multiplies two words to 128 bits and folds the halves. Contents go through four independent lanes, which
 * keeps up with memory.
 */
public final class Checksum extends StateSink {
    // The first fractional bits of the square roots of 2, 3, 5, 7 and 11.
    private static final long K0 = 0x6A09E667F3BCC908L;
    private static final long K1 = 0xBB67AE8584CAA73BL;
    private static final long K2 = 0x3C6EF372FE94F82BL;
    private static final long K3 = 0xA54FF53A5F1D36F1L;
    private static final long K4 = 0x510E527FADE682D1L;

    private static final int STRIPE_BYTES = 64;
    private static final int PAIR_BYTES = 16;

    /** Four lanes take longer to start and to fold than one takes for less than this. */
    private static final int MIN_STRIPED_BYTES = 256;

    /** The lanes are folded into the state after so many bytes. */
    private static final int MAX_RUN_BYTES = 1 << 30;

    /** Contents pass through an array: a copy reads memory with wider loads than the loop could. */
    private static final int BUFFER_WORDS = 128;

    private final long[] words = new long[BUFFER_WORDS];
    private long state;

    // The rules of the version, looked up once for each sum.
    private boolean inPairs;
    private boolean onlyUsedBytes;

    /** False for a sum of an allocator's own state. */
    private final boolean withBlocks;

    public Checksum(boolean withBlocks) {
        this.withBlocks = withBlocks;
    }

    public void start() {
        state = K0;
        inPairs = Policy.of(version).sumsInPairs();
        onlyUsedBytes = Policy.of(version).sumsOnlyUsedBytes();
    }

    public long finish() {
        return fold(state ^ K3, K4);
    }

    @Override
    public void word(long value) {
        state = fold(state ^ value, K1) + K2;
    }

    @Override
    public void value(MemorySegment segment, long offset, long bytes) {
        contents(segment, offset, bytes);
    }

    /** Leaves out stamps, which differ between equal histories, and tags, which describe a program and not its state. */
    @Override
    public void block(Allocator allocator, int slot, long position, long bytes) {
        if (withBlocks) {
            block(
                    allocator.collections.peek(slot),
                    allocator.regions.segment(position),
                    Regions.offset(position),
                    bytes);
        }
    }

    /** The header is null for a raw block. */
    void block(@Nullable Header header, MemorySegment segment, long offset, long bytes) {
        if (header == null) {
            word(0);
        } else {
            header(header);
            StoredForm form = header.type.form();
            if (form != null && onlyUsedBytes) {
                form.spans(header, form.used(header), spans.clear());
                for (int i = 0; i < spans.count(); i++) {
                    contents(segment, offset + spans.offset(i), spans.bytes(i));
                }
                return;
            }
        }
        contents(segment, offset, bytes);
    }

    void header(Header header) {
        if (inPairs) {
            long size = (long) header.capacity << 32 | Integer.toUnsignedLong(header.length);
            long lane = step(K1, header.type.fingerprint(), size);
            word(step(step(lane, header.word0, header.word1), header.word2, header.word3));
            return;
        }
        word(header.type.fingerprint());
        word(header.length);
        word(header.capacity);
        word(header.word0);
        word(header.word1);
        word(header.word2);
        word(header.word3);
    }

    /** They follow the parts' checksums in the overall one. */
    public void roots(Roots roots) {
        for (int i = 0; i < roots.size(); i++) {
            text(roots.name(i));
            word(roots.handle(i));
        }
    }

    void contents(MemorySegment segment, long offset, long bytes) {
        if (inPairs && bytes < MIN_STRIPED_BYTES) {
            word(pairs(segment, offset, (int) bytes));
        } else {
            longContents(segment, offset, offset + bytes);
        }
    }

    private void longContents(MemorySegment segment, long offset, long end) {
        long at = offset;
        while (end - at >= (inPairs ? MIN_STRIPED_BYTES : STRIPE_BYTES)) {
            int run = (int) Math.min(end - at, MAX_RUN_BYTES) & -STRIPE_BYTES;
            stripes(segment, at, run);
            at += run;
        }
        if (inPairs) {
            word(pairs(segment, at, (int) (end - at)));
        } else {
            singleWords(segment, at, end);
        }
    }

    /** It does not depend on the state, so the processor works on the next block's while it finishes this one. */
    private static long pairs(MemorySegment segment, long offset, int bytes) {
        long lane = K2 + bytes;
        long end = offset + bytes;
        if (bytes < PAIR_BYTES) {
            return bytes < Integer.BYTES
                    ? step(lane, 0, fewBytes(segment, offset, end))
                    : fourInts(lane, segment, offset, bytes);
        }
        // With != it is no counted loop, whose preparation would take longer than these few rounds.
        for (long at = offset, stop = offset + ((bytes - 1) & -PAIR_BYTES); at != stop; at += PAIR_BYTES) {
            lane = step(lane, segment.get(Bytes.LONG, at), segment.get(Bytes.LONG, at + Long.BYTES));
        }
        return step(lane, segment.get(Bytes.LONG, end - PAIR_BYTES), segment.get(Bytes.LONG, end - Long.BYTES));
    }

    /** They overlap, and cover any 4 to 15 bytes with no branch. */
    private static long fourInts(long lane, MemorySegment segment, long offset, int bytes) {
        int inner = bytes >>> 3 << 2;
        long last = offset + bytes - Integer.BYTES;
        return step(lane, twoInts(segment, offset, offset + inner), twoInts(segment, last - inner, last));
    }

    private static long twoInts(MemorySegment segment, long low, long high) {
        return (long) segment.get(Bytes.INT, high) << 32 | Integer.toUnsignedLong(segment.get(Bytes.INT, low));
    }

    private void singleWords(MemorySegment segment, long offset, long end) {
        long at = offset;
        for (; end - at >= Long.BYTES; at += Long.BYTES) {
            word(segment.get(Bytes.LONG, at));
        }
        word(fewBytes(segment, at, end));
    }

    private static long fewBytes(MemorySegment segment, long offset, long end) {
        long word = 1;
        for (long at = offset; at < end; at++) {
            word = word << 8 | Byte.toUnsignedLong(segment.get(Bytes.BYTE, at));
        }
        return word;
    }

    private void stripes(MemorySegment segment, long offset, int bytes) {
        long a = K1;
        long b = K2;
        long c = K3;
        long d = K4;
        long[] words = this.words;
        for (int done = 0; done < bytes; done += BUFFER_WORDS * Long.BYTES) {
            int count = Math.min(BUFFER_WORDS, (bytes - done) / Long.BYTES);
            MemorySegment.copy(segment, Bytes.LONG, offset + done, words, 0, count);
            for (int i = 0; i < count; i += 8) {
                a = step(a, words[i], words[i + 1]);
                b = step(b, words[i + 2], words[i + 3]);
                c = step(c, words[i + 4], words[i + 5]);
                d = step(d, words[i + 6], words[i + 7]);
            }
        }
        word(a);
        word(b);
        word(c);
        word(d);
    }

    /** Adds the lane back, so that a factor of zero cannot erase what came before. */
    private static long step(long lane, long first, long second) {
        return lane + fold(first ^ K0, second ^ lane);
    }

    private static long fold(long x, long y) {
        return (x * y) ^ Math.unsignedMultiplyHigh(x, y);
    }
}
