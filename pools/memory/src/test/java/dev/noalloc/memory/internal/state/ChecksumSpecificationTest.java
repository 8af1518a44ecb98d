package dev.noalloc.memory.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Holds the checksum to docs/file-formats.md, of which {@link Specified} is a second implementation. */
class ChecksumSpecificationTest {
    private final SplittableRandom random = new SplittableRandom(3);

    private static final class Specified {
        static final long K0 = 0x6A09E667F3BCC908L;
        static final long K1 = 0xBB67AE8584CAA73BL;
        static final long K2 = 0x3C6EF372FE94F82BL;
        static final long K3 = 0xA54FF53A5F1D36F1L;
        static final long K4 = 0x510E527FADE682D1L;

        private long state = K0;

        static long fold(long x, long y) {
            BigInteger product = unsigned(x).multiply(unsigned(y));
            return product.longValue() ^ product.shiftRight(64).longValue();
        }

        static BigInteger unsigned(long value) {
            return new BigInteger(1, ByteBuffer.allocate(8).putLong(value).array());
        }

        static long step(long lane, long a, long b) {
            return lane + fold(a ^ K0, b ^ lane);
        }

        Specified words(long... words) {
            for (long word : words) {
                state = fold(state ^ word, K1) + K2;
            }
            return this;
        }

        long finish() {
            return fold(state ^ K3, K4);
        }

        /** For less than 2^30 bytes. */
        Specified contents(byte[] bytes) {
            ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            if (in.remaining() >= 256) {
                long[] lanes = {K1, K2, K3, K4};
                while (in.remaining() >= 64) {
                    for (int i = 0; i < 4; i++) {
                        lanes[i] = step(lanes[i], in.getLong(), in.getLong());
                    }
                }
                words(lanes);
            }
            return words(rest(in.slice().order(ByteOrder.LITTLE_ENDIAN)));
        }

        static long rest(ByteBuffer in) {
            int n = in.remaining();
            long lane = K2 + n;
            if (n >= 16) {
                for (int at = 0; at < n - 16; at += 16) {
                    lane = step(lane, in.getLong(at), in.getLong(at + 8));
                }
                return step(lane, in.getLong(n - 16), in.getLong(n - 8));
            }
            if (n >= 4) {
                int m = n / 8 * 4;
                return step(lane, pair(in.getInt(0), in.getInt(m)), pair(in.getInt(n - 4 - m), in.getInt(n - 4)));
            }
            long r = 1;
            while (in.hasRemaining()) {
                r = r << 8 | (in.get() & 0xFF);
            }
            return step(lane, 0, r);
        }

        static long pair(int low, int high) {
            return (low & 0xFFFF_FFFFL) | (long) high << 32;
        }
    }

    private byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private static long sumOf(byte[] bytes) {
        Checksum sum = new Checksum(true);
        sum.start();
        sum.contents(MemorySegment.ofArray(bytes), 0, bytes.length);
        return sum.finish();
    }

    @Test
    void contentsOfAnyLengthAreSummedAsSpecified() {
        for (int length = 0; length < 2400; length += length < 400 ? 1 : 37) {
            byte[] bytes = randomBytes(length);

            assertThat(sumOf(bytes))
                    .as("%d bytes", length)
                    .isEqualTo(new Specified().contents(bytes).finish());
        }
    }

    @Test
    void theLengthAndEveryByteCountAmongZeros() {
        Set<Long> sums = new HashSet<>();
        int summed = 0;
        for (int length = 0; length <= 330; length++) {
            byte[] bytes = new byte[length];
            sums.add(sumOf(bytes));
            for (int at = 0; at < length; at++) {
                bytes[at] = (byte) (1 << random.nextInt(8));
                sums.add(sumOf(bytes));
                bytes[at] = 0;
            }
            summed += 1 + length;
        }

        assertThat(sums.size()).isEqualTo(summed);
    }

    @Test
    void aHeapWithABlockAndACollectionIsSummedAsSpecified() {
        MemoryManager memory = MemoryManager.builder().stackHeap("level", 4096).build();
        try {
            StackHeap level = memory.stackHeap("level");
            level.fill(level.allocate(8, 8), 0, 8, (byte) 1);
            Header header = Bridge.heap(level).create(new CollectionType("List", 77), 24, 8);
            header.length = 2;
            header.capacity = 3;
            header.word0 = 10;
            header.word1 = 11;
            header.word2 = 12;
            header.word3 = 13;
            long lane = Specified.step(Specified.K1, 77, Specified.pair(2, 3));

            long specified = new Specified()
                    .words(2, 0, 32)
                    .words(1, 1, 0, 0, 8, 8, 0)
                    .contents(new byte[] {1, 1, 1, 1, 1, 1, 1, 1})
                    .words(1, 1, 8, 8, 8, 24, Specified.step(Specified.step(lane, 10, 11), 12, 13))
                    .contents(new byte[24])
                    .finish();

            assertThat(memory.checksum(level)).isEqualTo(specified);
        } finally {
            memory.closeWithoutLeakCheck();
        }
    }
}
