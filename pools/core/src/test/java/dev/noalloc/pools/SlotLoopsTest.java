package dev.noalloc.pools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SlotLoopsTest {
    @Test
    void eachClassOfActionHasALoopClassOfItsOwn() {
        Consumer<Probe> first = probe -> probe.resets++;
        Consumer<Probe> second = probe -> probe.resets--;

        assertTrue(SlotLoops.of(first).getClass().isHidden());
        assertSame(SlotLoops.of(first), SlotLoops.of(first));
        assertNotSame(SlotLoops.of(first).getClass(), SlotLoops.of(second).getClass());
    }

    @Test
    void classesThatShareABucketKeepTheirLoops() {
        // Arrays are a cheap way to more classes than there are buckets.
        List<Object> actions = new ArrayList<>();
        for (int rank = 1; rank <= 130; rank++) {
            actions.add(Array.newInstance(int.class, new int[rank]));
            actions.add(Array.newInstance(long.class, new int[rank]));
        }
        List<SlotLoop> loops = actions.stream().map(SlotLoops::of).toList();

        assertEquals(actions.size(), new HashSet<>(loops).size());
        assertEquals(loops, actions.stream().map(SlotLoops::of).toList());
    }

    @Test
    void withNoClassFileToCopyAllActionsShareTheOriginal() throws Exception {
        URL[] path = {locationOf(SlotLoops.class), locationOf(Pooled.class.getSuperclass())};
        try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader()) {
            @Override
            public @Nullable URL getResource(String name) {
                return null;
            }
        }) {
            Method of = loader.loadClass(SlotLoops.class.getName()).getDeclaredMethod("of", Object.class);
            of.setAccessible(true);
            Object loop = of.invoke(null, "one class");

            assertFalse(loop.getClass().isHidden());
            assertSame(loop, of.invoke(null, 2));
        }
    }

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
