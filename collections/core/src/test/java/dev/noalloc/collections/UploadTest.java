package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.MemoryManager;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The ways in which elements reach a graphics API. */
class UploadTest {
    @Struct
    record Vertex(float x, float y, int color) {}

    @Struct
    @Struct.Align(4)
    record Rgba(byte red, byte green, byte blue, boolean opaque) {}

    private final MemoryManager memory = MemoryManager.create();
    private final NativeList<VertexView> vertices = NativeList.allocate(memory.persistent(), VertexView.TYPE, 3);

    @AfterEach
    void close() {
        vertices.close();
        memory.close();
    }

    @Test
    void structsGoToAndFromFloatsBitForBit() {
        int colorThatIsANaN = 0xFFC0_1234;
        vertices.resize(3);
        vertices.values().set(0, new Vertex(1, 2, colorThatIsANaN));
        float[] floats = {9, 9, 9, 9, 9};
        vertices.readOnly().copyTo(0, floats, 1, 1);
        vertices.copyFrom(2, floats, 1, 1);

        assertThat(floats).startsWith(9, 1, 2).endsWith(9);
        assertThat(vertices.asList(Vertex.class))
                .containsExactly(
                        new Vertex(1, 2, colorThatIsANaN), new Vertex(0, 0, 0), new Vertex(1, 2, colorThatIsANaN));
    }

    @Test
    void aPoolGivesItsLiveElements() {
        NativePool<VertexView> pool = NativePool.allocate(memory.temp(), VertexView.TYPE, 2);
        long first = pool.acquire();
        pool.acquire();
        pool.copyFrom(0, new float[] {1, 2, 0, 3, 4, 0}, 0, 2);
        pool.release(first);
        float[] floats = new float[3];
        pool.readOnly().copyTo(0, floats, 0, pool.size());

        assertThat(floats).containsExactly(3, 4, 0);
    }

    @Test
    void aCopyThatCannotBeWholeIsRefused() {
        vertices.resize(2);
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> vertices.copyFrom(0, new float[] {1, 1, 1, 1, 1}, 0, 2))
                .withMessageContaining("a range of 6 at 0 is outside the source array");
        assertThatIndexOutOfBoundsException().isThrownBy(() -> vertices.copyTo(1, new float[6], 0, 2));
        assertThat(vertices.values().x(0)).isZero();
        assertThatThrownBy(() ->
                        NativeArray.allocate(memory.temp(), DotView.TYPE, 2).copyTo(0, new float[8], 0, 2))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("Dot has 14 bytes");
    }

    @Test
    void aBigEndianBufferIsRefusedAndNothingIsCopied() {
        vertices.resize(1);
        vertices.values().setX(0, 1);
        NativeShortArray shorts = NativeShortArray.allocate(memory.temp(), 1);
        ByteBuffer buffer = ByteBuffer.allocate(12);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> vertices.readOnly().copyTo(0, buffer, 1))
                .withMessageContainingAll("Vertex", "order(ByteOrder.LITTLE_ENDIAN)");
        assertThatIllegalArgumentException().isThrownBy(() -> vertices.copyFrom(0, buffer, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> shorts.copyTo(0, buffer, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> shorts.copyFrom(0, buffer, 1));

        assertThat(buffer).isEqualTo(ByteBuffer.allocate(12));
        vertices.copyTo(0, buffer.order(ByteOrder.LITTLE_ENDIAN), 1);
        assertThat(buffer.getFloat(0)).isEqualTo(1);
    }

    @Test
    void singleBytesHaveNoOrder() {
        NativeByteArray bytes = NativeByteArray.allocate(memory.temp(), 4);
        NativeArray<RgbaView> pixels = NativeArray.allocate(memory.temp(), RgbaView.TYPE, 1);
        pixels.values().set(0, new Rgba((byte) 4, (byte) 3, (byte) 2, true));
        ByteBuffer buffer = ByteBuffer.allocate(4);

        pixels.copyTo(0, buffer, 1);
        bytes.copyFrom(0, buffer.flip(), 4);

        assertThat(bytes.toArray()).containsExactly(4, 3, 2, 1);
    }

    @Test
    void aPinByAddressHoldsTheCollectionInPlaceAndNestsWithOthers() {
        vertices.resize(3);
        assertThat(vertices.pinAddress()).isEqualTo(vertices.pin().address());
        vertices.unpin();
        assertThatIllegalStateException().isThrownBy(vertices::add).withMessageContaining("pinned");
        vertices.unpin();

        assertThat(vertices.add()).isEqualTo(3);
        assertThatIllegalStateException().isThrownBy(vertices::unpin);
    }
}
