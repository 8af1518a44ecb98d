package dev.noalloc.pools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class EmbeddedValueTest {
    private static final class Move {
        final PooledValue<Move> loan;
        int resets;
        int disposals;

        Move(PooledValue<Move> loan) {
            this.loan = loan;
        }

        void reset() {
            resets++;
        }
    }

    @Test
    void aValueIsReleasedOnceThroughTheCarrierThatItKeeps() {
        ObjectPool<PooledValue<Move>> moves =
                ObjectPool.fixed(1, PooledValue.embedding(Move::new, Move::reset, move -> move.disposals++));
        Move move = moves.acquire().value();
        assertSame(move, move.loan.value());
        moves.release(move.loan);
        assertThrows(IllegalStateException.class, () -> moves.release(move.loan));
        moves.close();
        assertEquals(1, move.resets);
        assertEquals(1, move.disposals);
    }

    @Test
    void aValueThatIsBeingMadeCannotBeAskedFor() {
        var factory = PooledValue.<Move>embedding(PooledValue::value, Move::reset);
        var refusal = assertThrows(IllegalStateException.class, () -> ObjectPool.fixed(1, factory));
        assertTrue(String.valueOf(refusal.getMessage()).contains("not on loan"));
    }

    @Test
    void aPoolWithTheLargestMaximumGrows() {
        ObjectPool<PooledValue<Move>> moves =
                ObjectPool.growable(16, Integer.MAX_VALUE, PooledValue.embedding(Move::new, Move::reset));
        for (int i = 0; i < 100; i++) {
            moves.acquire();
        }
        assertEquals(100, moves.capacity());
        assertEquals(Integer.MAX_VALUE, moves.maxCapacity());
        assertThrows(IllegalArgumentException.class, () -> moves.ensureCapacity(Integer.MAX_VALUE));
    }
}
