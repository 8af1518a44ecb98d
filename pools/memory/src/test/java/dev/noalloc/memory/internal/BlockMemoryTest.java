package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A confined block is reached by address if the JVM has native access, and any other through its segment. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class BlockMemoryTest {
    private static final long START = 24;

    @Parameter
    boolean confined;

    private final MemorySegment segment = Arena.ofAuto().allocate(128, 8);
    private final BlockMemory block = new BlockMemory();

    @BeforeEach
    void place() {
        block.bytes = 64;
        block.moveTo(new Region(segment), START, confined);
    }

    private ByteBuffer stored() {
        return segment.asSlice(START).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Test
    void onlyAConfinedBlockOfUnder2GiBHasAnAddress() {
        assertThat(block.hasAddress()).isEqualTo(confined && BlockMemory.BY_ADDRESS);

        block.bytes = 1L << 31;
        block.moveTo(block.region, START, confined);

        assertThat(block.hasAddress()).isFalse();
    }

    @Test
    void everyPrimitiveIsLittleEndianAtAnyOffset() {
        block.setByte(1, (byte) 1);
        block.setShort(3, (short) 2);
        block.setChar(5, 'c');
        block.setInt(7, 4);
        block.setLong(11, 5);
        block.setFloat(19, 6);
        block.setDouble(23, 7);

        assertStoredAndReadBack();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGuessOfThePathChangesNoResult(boolean direct) {
        block.setByte(1, direct, (byte) 1);
        block.setShort(3, direct, (short) 2);
        block.setChar(5, direct, 'c');
        block.setInt(7, direct, 4);
        block.setLong(11, direct, 5);
        block.setFloat(19, direct, 6);
        block.setDouble(23, direct, 7);

        assertStoredAndReadBack();
        assertValues(
                block.getByte(1, direct),
                block.getShort(3, direct),
                block.getChar(5, direct),
                block.getInt(7, direct),
                block.getLong(11, direct),
                block.getFloat(19, direct),
                block.getDouble(23, direct));
    }

    private void assertStoredAndReadBack() {
        ByteBuffer bytes = stored();
        assertValues(
                bytes.get(1),
                bytes.getShort(3),
                bytes.getChar(5),
                bytes.getInt(7),
                bytes.getLong(11),
                bytes.getFloat(19),
                bytes.getDouble(23));
        assertValues(
                block.getByte(1),
                block.getShort(3),
                block.getChar(5),
                block.getInt(7),
                block.getLong(11),
                block.getFloat(19),
                block.getDouble(23));
    }

    private static void assertValues(Object... values) {
        assertThat(values).containsExactly((byte) 1, (short) 2, 'c', 4, 5L, 6f, 7d);
    }

    @ParameterizedTest
    @ValueSource(ints = {128, 32})
    void floatsAndDoublesByIndexCountFromTheStartOfTheBlock(int windowBytes) {
        block.moveTo(new Region(segment, windowBytes), START, confined);

        block.setFloatAt(3, 1.5f);
        block.setDoubleAt(3, 2.5);

        assertThat(stored().getFloat(12)).isEqualTo(block.floatAt(3)).isEqualTo(1.5f);
        assertThat(stored().getDouble(24)).isEqualTo(block.doubleAt(3)).isEqualTo(2.5);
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
