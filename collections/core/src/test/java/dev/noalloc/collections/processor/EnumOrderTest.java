package dev.noalloc.collections.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A layout text has the constants of the running enum, whatever the processor saw. */
@SuppressWarnings("ArrayRecordComponent") // inline arrays are under test
class EnumOrderTest {
    enum Side {
        RED,
        BLUE {
            @Override
            public String toString() {
                return "not its name";
            }
        }
    }

    record Post(Side[] sides) {}

    record Fort(Side side, Post[] posts) {}

    @Test
    void anEnumThatIsCompiledAgainAloneChangesTheText(@TempDir Path output) throws Exception {
        Compiler compiler = new Compiler(output);
        String unit = "import dev.noalloc.collections.Struct;"
                + " @Struct record Unit(Side side, @Struct.Capacity(2) Side[] foes) {}";
        assertThat(compiler.compile(Map.of("Side", "enum Side { RED, BLUE }", "Unit", unit)))
                .isEmpty();
        assertThat(compiler.compile(Map.of("Side", "enum Side { BLUE, GREEN, RED }")))
                .isEmpty();

        URL[] path = {output.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
            Field type = loader.loadClass("UnitView").getField("TYPE");
            type.setAccessible(true);
            assertThat(type.get(null))
                    .hasToString("Unit(Side{BLUE,GREEN,RED} side @0, int foes.size() @4,"
                            + " Side{BLUE,GREEN,RED}[0..2] foes @8) of 16 bytes");
        }
    }
}
