package dev.noalloc.collections.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class Utf8Test {
    /** The ends of each width, alone and after other characters. */
    private static final List<String> TEXTS = List.of(
            "",
            "\0",
            "a",
            "ab",
            "a\u007F",
            "\u0080",
            "a\u07FF",
            "\u0800b",
            "\uD7FF",
            "\uE000",
            "\uFFFF",
            "\uD800\uDC00",
            "a\uDBFF\uDFFFé");

    private final Header block = Header.create(null, null, new Gate(false));

    Utf8Test() {
        block.bytes = 32;
        block.moveTo(new Region(Arena.ofAuto().allocate(32, 8)), 0);
    }

    @Test
    void agreesWithTheJdk() {
        for (String text : TEXTS) {
            byte[] expected = text.getBytes(UTF_8);
            int bytes = Utf8.length(text);
            Utf8.encode(text, block, 3, bytes);
            assertArrayEquals(expected, block.segment.asSlice(3, bytes).toArray(ValueLayout.JAVA_BYTE));
            assertEquals(text, stored(3, bytes));
            for (String other : TEXTS) {
                assertEquals(text.equals(other), Utf8.equal(block, 3, bytes, other));
                assertEquals(
                        Integer.signum(Arrays.compareUnsigned(expected, other.getBytes(UTF_8))),
                        Integer.signum(Utf8.compare(block, 3, bytes, other)));
            }
        }
    }

    @Test
    void anUnpairedSurrogateIsRefusedWithItsPlace() {
        for (String text : List.of("a\uD800", "a\uDC00b", "a\uD800b", "a\uDC00\uD800")) {
            assertEquals(Utf8.UNPAIRED, Utf8.measure(text));
            String message = assertThrows(IllegalArgumentException.class, () -> Utf8.length(text))
                    .getMessage();
            assertTrue(message.contains("at index 1"), message);
        }
    }

    @Test
    void encodingStaysInsideItsRoom() {
        assertThrows(IllegalArgumentException.class, () -> Utf8.encode("aé", block, 0, 2));
        assertEquals(0, block.getShort(1));
        assertThrows(IllegalArgumentException.class, () -> Utf8.encode("a", block, 0, 2));
    }

    @Test
    void malformedBytesReadAsReplacementCharacters() {
        for (String hex : List.of("80", "ff", "c3", "c0af", "e080af", "eda080", "f4908080", "f09f98", "f888808080")) {
            byte[] bytes = HexFormat.of().parseHex(hex);
            for (int i = 0; i < bytes.length; i++) {
                block.setByte(i, bytes[i]);
            }
            assertEquals("\uFFFD".repeat(bytes.length), stored(0, bytes.length), hex);
        }
    }

    private String stored(long at, int bytes) {
        StringBuilder text = new StringBuilder();
        Utf8.append(block, at, bytes, text);
        return text.toString();
    }
}
