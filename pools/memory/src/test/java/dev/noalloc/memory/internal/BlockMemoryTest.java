package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The build runs this, like all the tests here, on both back ends. */
class BlockMemoryTest {
    private static final long START = 24;

    private final MemorySegment segment = Arena.ofAuto().allocate(128, 8);
    private final BlockMemory block = Blocks.in(new Region(segment), START, 96);

    private ByteBuffer stored() {
        return segment.asSlice(START).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Test
    void nothingOutsideTheBlockIsReached() {
        block.setLong(88, -1);
        List<Runnable> calls = List.of(
                () -> block.getByte(-1),
                () -> block.setByte(96, (byte) 1),
                () -> block.setShort(95, (short) 1),
                () -> block.setInt(93, 1),
                () -> block.setFloat(93, 1),
                () -> block.setLong(89, 1),
                () -> block.setDouble(89, 1),
                () -> block.getLong(Long.MAX_VALUE),
                () -> block.zero(81, 16),
                () -> block.copy(block, 0, 81, 16),
                () -> block.copy(block, 81, 0, 16),
                () -> block.copy(block, 0, 57, 40));

        calls.forEach(call -> assertThatIndexOutOfBoundsException().isThrownBy(call::run));
        assertThat(block.getLong(88)).isEqualTo(-1);
        assertThat(segment.get(Bytes.LONG, START + 96)).isZero();
    }

    @Test
    void everyPrimitiveIsLittleEndianAtAnyOffset() {
        block.setByte(1, (byte) 1);
        block.setShort(3, (short) 2);
        block.setInt(7, 4);
        block.setLong(11, 5);
        block.setFloat(19, 6);
        block.setDouble(23, 7);

        assertStoredAndReadBack();
    }

    private void assertStoredAndReadBack() {
        ByteBuffer bytes = stored();
        assertValues(
                bytes.get(1),
                bytes.getShort(3),
                bytes.getInt(7),
                bytes.getLong(11),
                bytes.getFloat(19),
                bytes.getDouble(23));
        assertValues(
                block.getByte(1),
                block.getShort(3),
                block.getInt(7),
                block.getLong(11),
                block.getFloat(19),
                block.getDouble(23));
    }

    private static void assertValues(Object... values) {
        assertThat(values).containsExactly((byte) 1, (short) 2, 4, 5L, 6f, 7d);
    }

    @ParameterizedTest
    @ValueSource(ints = {128, 32})
    void floatsAndDoublesByIndexCountFromTheStartOfTheBlock(int windowBytes) {
        block.moveTo(new Region(segment, windowBytes), START);

        block.storeFloatAt(3, 1.5f);
        block.storeDoubleAt(3, 2.5);

        assertThat(stored().getFloat(12)).isEqualTo(block.loadFloatAt(3)).isEqualTo(1.5f);
        assertThat(stored().getDouble(24)).isEqualTo(block.loadDoubleAt(3)).isEqualTo(2.5);
    }

    @Test
    void zeroingAndCopyingTouchExactlyTheirBytes() {
        for (int count = 0; count <= 40; count++) {
            byte[] expected = new byte[128];
            Arrays.fill(expected, (byte) -1);
            segment.fill((byte) -1);

            block.zero(3, count);
            Arrays.fill(expected, (int) START + 3, (int) START + 3 + count, (byte) 0);
            assertThat(segment.toArray(Bytes.BYTE)).as("zero %d", count).isEqualTo(expected);

            block.copy(block, 3, 50, count);
            Arrays.fill(expected, (int) START + 50, (int) START + 50 + count, (byte) 0);
            assertThat(segment.toArray(Bytes.BYTE)).as("copy %d", count).isEqualTo(expected);
        }
    }
}
