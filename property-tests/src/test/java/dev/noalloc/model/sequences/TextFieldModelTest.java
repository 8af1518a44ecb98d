package dev.noalloc.model.sequences;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** A text field against the JDK's encoder, down to the bytes around it. */
class TextFieldModelTest {
    private static final int NEIGHBOUR = -1;

    @Struct
    record Label(int before, @Struct.Text(37) String text, int after) {}

    @Provide
    Arbitrary<List<String>> texts() {
        Arbitrary<Integer> codePoints = Arbitraries.oneOf(
                Arbitraries.integers().between(0, 0x7F),
                Arbitraries.integers().between(0x80, 0xD7FF),
                Arbitraries.integers().between(0xE000, Character.MAX_CODE_POINT));
        return codePoints
                .array(int[].class)
                .ofMaxSize(20)
                .map(points -> new String(points, 0, points.length))
                .list()
                .ofMaxSize(20);
    }

    @Property(seed = "17")
    void itHoldsTheLastTextThatFitted(@ForAll("texts") List<String> texts) {
        try (MemoryManager memory = MemoryManager.builder().temp(1 << 16).build()) {
            NativeArray<LabelView> array = NativeArray.allocate(memory.temp(), LabelView.TYPE, 1);
            LabelView label = array.values();
            String model = "";
            label.set(0, new Label(NEIGHBOUR, model, NEIGHBOUR));
            for (String text : texts) {
                byte[] bytes = text.getBytes(UTF_8);
                assertThat(Integer.signum(label.compareText(0, text)))
                        .isEqualTo(Integer.signum(Arrays.compareUnsigned(model.getBytes(UTF_8), bytes)));
                boolean fits = bytes.length <= LabelView.TEXT_CAPACITY;
                assertThat(label.trySetText(0, text)).isEqualTo(fits);
                model = fits ? text : model;

                ByteBuffer stored = ByteBuffer.allocate(LabelView.TYPE.stride()).order(ByteOrder.LITTLE_ENDIAN);
                array.copyTo(0, stored, 1);
                assertThat(label.text(0)).isEqualTo(model);
                assertThat(stored.array()).isEqualTo(bytesOf(model));
            }
        }
    }

    private static byte[] bytesOf(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return ByteBuffer.allocate(LabelView.TYPE.stride())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(NEIGHBOUR)
                .putInt(bytes.length)
                .put(bytes)
                .putInt(LabelView.TYPE.offsetOf("after"), NEIGHBOUR)
                .array();
    }
}
