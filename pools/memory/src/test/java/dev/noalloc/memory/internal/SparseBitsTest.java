package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SparseBitsTest {
    @Test
    void findsTheSameMembersAsABitSet() {
        int limit = 3 * 4096;
        SparseBits bits = new SparseBits();
        BitSet model = new BitSet();
        SplittableRandom random = new SplittableRandom(1);
        bits.reserve(limit);

        for (int step = 0; step < 5000; step++) {
            // Few members, so that the set is often empty and whole words are skipped.
            int number = model.isEmpty() || random.nextInt(3) == 0 ? random.nextInt(limit) : model.length() - 1;
            if (random.nextInt(3) == 0) {
                bits.add(number);
                model.set(number);
            } else {
                bits.remove(number);
                model.clear(number);
            }
            assertThat(bits.next(0)).isEqualTo(model.nextSetBit(0));
            assertThat(bits.next(number)).isEqualTo(model.nextSetBit(number));
            assertThat(bits.next(limit)).isEqualTo(SparseBits.NONE);
        }
    }
}
