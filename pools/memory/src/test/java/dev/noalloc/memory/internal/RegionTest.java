package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Windows of 16 bytes stand for the gigabyte windows of a very large region. */
class RegionTest {
    private final Region region = new Region(Arena.ofAuto().allocate(72, 8), 16);

    @Test
    void copiesCrossWindowsAndMoveOnlyTheBuffersPosition() {
        byte[] bytes = new byte[61];
        new Random(1).nextBytes(bytes);
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(70), ByteBuffer.allocateDirect(70))) {
            region.segment.fill((byte) 0);
            ByteBuffer source = buffer.put(3, bytes).asReadOnlyBuffer().position(3);
            region.copyFrom(11, source, bytes.length);
            assertThat(region.segment.asSlice(11).toArray(Bytes.BYTE)).isEqualTo(bytes);
            assertThat(region.segment.asSlice(0, 11).toArray(Bytes.BYTE)).containsOnly(0);
            assertThat(source.position()).isEqualTo(64);

            region.copyTo(11, buffer.position(9), bytes.length);
            assertThat(buffer.position()).isEqualTo(70);
            assertThat(buffer.slice(9, bytes.length)).isEqualTo(ByteBuffer.wrap(bytes));
        }
    }

    @Test
    void floatsAndDoublesAreReachedWithOrWithoutABuffer() {
        for (Region each : List.of(region, new Region(Arena.ofAuto().allocate(72, 8)))) {
            BlockMemory block = Blocks.in(each, 16, 56);
            block.storeFloatAt(3, 1.5f);
            block.storeDoubleAt(6, -2.5);

            assertThat(each.segment.get(Bytes.FLOAT, 28))
                    .isEqualTo(block.loadFloatAt(3))
                    .isEqualTo(1.5f);
            assertThat(each.segment.get(Bytes.DOUBLE, 64))
                    .isEqualTo(block.loadDoubleAt(6))
                    .isEqualTo(-2.5);
        }
    }
}
