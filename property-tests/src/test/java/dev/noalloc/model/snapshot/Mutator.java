package dev.noalloc.model.snapshot;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;

/** Damages a file. It knows the framing from docs/file-formats.md alone. */
final class Mutator {
    private static final int PREAMBLE = 12;
    private static final int HEAD = 12;
    private static final int CRC = 4;

    private static final long[] EDGES = {
        0,
        1,
        -1,
        2,
        8,
        64,
        4096,
        1 << 16,
        (1 << 26) - 1,
        1 << 28,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        1L << 32,
        1L << 40,
        1L << 41,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };

    private Mutator() {}

    static byte[] mutate(byte[] original, SplittableRandom random) {
        byte[] bytes = original.clone();
        for (int left = random.nextInt(4) == 0 ? 3 : 1; left > 0; left--) {
            ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            int at = place(bytes, random);
            switch (random.nextInt(7)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> bytes[at] = (byte) random.nextInt();
                case 2 -> file.putInt(at, (int) EDGES[random.nextInt(EDGES.length)]);
                case 3 -> file.putLong(at, EDGES[random.nextInt(EDGES.length)]);
                case 4 ->
                    file.putLong(at, file.getLong(at) + (random.nextBoolean() ? 1 : -1) * (1L << random.nextInt(5)));
                case 5 -> file.putLong(at, file.getLong(place(bytes, random)));
                default -> {
                    int other = place(bytes, random);
                    long word = file.getLong(at);
                    file.putLong(at, file.getLong(other)).putLong(other, word);
                }
            }
        }
        return random.nextInt(16) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 64)) : bytes;
    }

    /** Mostly the start of a number, which in a file of small ones is a byte that follows a zero and is not one. */
    private static int place(byte[] bytes, SplittableRandom random) {
        boolean anywhere = random.nextInt(4) == 0;
        while (true) {
            int at = random.nextInt(2, bytes.length - 2 * Long.BYTES);
            if (anywhere || (bytes[at] != 0 && bytes[at - 1] == 0 && bytes[at - 2] == 0)) {
                return at + (random.nextInt(4) == 0 ? Long.BYTES : 0);
            }
        }
    }

    /** Makes the CRCs fit, as far as the lengths lead. */
    static void repair(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int chunk = PREAMBLE; chunk + HEAD + CRC <= bytes.length; ) {
            seal(file, chunk, HEAD);
            long length = file.getLong(chunk + Integer.BYTES);
            int payload = chunk + HEAD + CRC;
            if (length < 0 || length > bytes.length - payload - CRC) {
                return;
            }
            seal(file, payload, (int) length);
            chunk = payload + (int) length + CRC;
        }
    }

    private static void seal(ByteBuffer file, int start, int length) {
        CRC32C crc = new CRC32C();
        crc.update(file.slice(start, length));
        file.putInt(start + length, (int) crc.getValue());
    }
}
