package dev.noalloc.pools;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Gives each pool a key, which it XORs into its handles. That takes no bit from the slot or the generation.
 *
 * <p>{@code handle = [generation:32][0][slot:31] ^ [0][hash of the pool's number:31][1][that number, reversed:31]}
 *
 * <p>Slots fill the low half from the bottom, and pool numbers fill it from the top. So under another pool's key a slot is
 * out of range, as long as the larger pool's slots times the count of pools from one to the other stay below
 * 2<sup>30</sup>. Beyond that, the generation would also have to differ by exactly the two hashes. The fixed 1 keeps a
 * handle from being 0.
 */
final class HandleKeys {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;
    private static final long NEVER_ZERO = 1L << 31;
    private static final AtomicLong POOLS = new AtomicLong();

    private HandleKeys() {}

    static long next() {
        long number = POOLS.getAndIncrement();
        long hash = (number * GOLDEN_RATIO) >>> 33;
        return hash << Integer.SIZE | NEVER_ZERO | Integer.reverse((int) number) >>> 1;
    }
}
