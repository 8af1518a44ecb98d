package dev.noalloc.collections.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.noalloc.collections.Struct;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has structs of its own, whose views nothing else loads. */
class KnownStructsTest {
    private static final String PACKAGE = "dev.noalloc.collections.internal.layout.";
    private static final String REMEDY = "convert it";

    enum Mood {
        GLAD,
        CROSS
    }

    @Struct(view = "Crates")
    @Struct.Align(32)
    record Crate(long id) {}

    @Struct
    record Barrel(int litres) {}

    @Struct
    record Keeper(Mood mood) {}

    @Struct
    record Unused(int x) {}

    /** Records the classes that it is asked for. */
    private static final class Spy extends URLClassLoader {
        final List<String> asked = new ArrayList<>();

        Spy(Path resources) throws IOException {
            super(new URL[] {resources.toUri().toURL()}, KnownStructsTest.class.getClassLoader());
        }

        /** Its own resources hide the real ones. */
        @Override
        public URL getResource(String name) {
            URL own = findResource(name);
            return own != null ? own : super.getResource(name);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            asked.add(name);
            return super.loadClass(name, resolve);
        }
    }

    @TempDir
    Path folder;

    @Test
    void todayLoadsTheSavedViewAndGivesItsTrueAlignment() {
        assertThat(KnownStructs.today("Crate", PACKAGE + "Crates"))
                .singleElement()
                .returns(32, Element::alignment);
    }

    @Test
    void todayFallsBackOnTheDefaultViewOfARenamedStruct() {
        assertThat(KnownStructs.today("Barrel", PACKAGE + "KegView"))
                .map(Element::layoutText)
                .containsExactly("Barrel(int litres @0) of 4 bytes");
    }

    @Test
    void aNameLoadsNoClassWithoutAResourceOrWithoutNeed() throws IOException {
        List<String> asked = classesAskedFor(() -> {
            assertThat(KnownStructs.today("Struct", KnownStructsTest.class.getName()))
                    .isEmpty();
            assertThat(KnownStructs.today("../x", "../services/x")).isEmpty();
            KnownStructs.check("Unused", PACKAGE + "UnusedView", "Unused(int x @0) of 4 bytes", REMEDY);
        });

        assertThat(asked).isEmpty();
    }

    @Test
    void aResourceWithAnEnumIsNotTrusted() throws IOException {
        String stale = "Keeper(Mood{CROSS,GLAD} mood @0) of 4 bytes";
        String running = "Keeper(Mood{GLAD,CROSS} mood @0) of 4 bytes";
        writeResource("KeeperView", stale);

        classesAskedFor(() -> assertThatIllegalArgumentException()
                .isThrownBy(() -> KnownStructs.check("Keeper", PACKAGE + "KeeperView", stale, REMEDY))
                .withMessageContainingAll("has changed: it was " + stale, "is now " + running, REMEDY));
        KnownStructs.check("Keeper", PACKAGE + "KeeperView", running, REMEDY);
    }

    @Test
    void aResourceThatHasOutlivedItsViewVouchesForNoEnum() throws IOException {
        String text = "Ghost(Mood{GLAD} mood @0) of 4 bytes";
        writeResource("GhostView", text);

        classesAskedFor(() -> assertThatIllegalArgumentException()
                .isThrownBy(() -> KnownStructs.check("Ghost", PACKAGE + "GhostView", text, REMEDY))
                .withMessageContainingAll("no struct Ghost", "TYPE"));
    }

    private void writeResource(String view, String text) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("META-INF/noalloc")).resolve(PACKAGE + view), text);
    }

    private List<String> classesAskedFor(Runnable action) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try (Spy spy = new Spy(folder)) {
            thread.setContextClassLoader(spy);
            action.run();
            return spy.asked.stream()
                    .filter(name -> name.startsWith("dev.noalloc"))
                    .toList();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
