package dev.noalloc.pools;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * Gives each class of action a loop of its own.
 *
 * <p>The JIT compiler inlines a call that has met only one or two classes, so a loop that all actions share makes an
 * interface call for each object. A copy of {@link BitmapLoop}, loaded as a hidden class, meets one. Where no class can
 * be loaded, as on Android or in a native image, all actions share the original.
 */
final class SlotLoops {
    private static final SlotLoop SHARED = new BitmapLoop();
    private static final int BUCKETS = 256;

    /** Android has no {@code ClassValue}. Entries never change, so a reader needs no lock: at worst it misses one. */
    private static final @Nullable Entry[] TABLE = new Entry[BUCKETS];

    /** Weak, so that the action's class can be unloaded. */
    private static final class Entry extends WeakReference<Class<?>> {
        final SlotLoop loop;
        final @Nullable Entry next;

        Entry(Class<?> type, SlotLoop loop, @Nullable Entry next) {
            super(type);
            this.loop = loop;
            this.next = next;
        }
    }

    private SlotLoops() {}

    /** Allocates the first time that it meets the class of {@code action}, as the first use of a lambda does. */
    static SlotLoop of(Object action) {
        Class<?> type = action.getClass();
        SlotLoop loop = find(type);
        return loop != null ? loop : add(type);
    }

    private static @Nullable SlotLoop find(Class<?> type) {
        for (Entry entry = TABLE[bucketOf(type)]; entry != null; entry = entry.next) {
            if (entry.get() == type) {
                return entry.loop;
            }
        }
        return null;
    }

    private static synchronized SlotLoop add(Class<?> type) {
        SlotLoop loop = find(type);
        if (loop == null) {
            loop = copy();
            int bucket = bucketOf(type);
            TABLE[bucket] = new Entry(type, loop, withoutUnloaded(TABLE[bucket]));
        }
        return loop;
    }

    private static @Nullable Entry withoutUnloaded(@Nullable Entry first) {
        Entry kept = null;
        for (Entry entry = first; entry != null; entry = entry.next) {
            Class<?> type = entry.get();
            if (type != null) {
                kept = new Entry(type, entry.loop, kept);
            }
        }
        return kept;
    }

    private static int bucketOf(Class<?> type) {
        return type.hashCode() & (BUCKETS - 1);
    }

    private static SlotLoop copy() {
        String file = "/" + BitmapLoop.class.getName().replace('.', '/') + ".class";
        try (InputStream in = BitmapLoop.class.getResourceAsStream(file)) {
            return in == null
                    ? SHARED
                    : (SlotLoop)
                            defineHidden(readAll(in)).getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            // The original does the same work, only slower.
            return SHARED;
        }
    }

    /** {@code MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass()}, which Android could not link. */
    private static Class<?> defineHidden(byte[] bytes) throws ReflectiveOperationException {
        Object lookup = Class.forName("java.lang.invoke.MethodHandles")
                .getMethod("lookup")
                .invoke(null);
        Class<?> lookupType = Class.forName("java.lang.invoke.MethodHandles$Lookup");
        Object noOptions = Array.newInstance(Class.forName(lookupType.getName() + "$ClassOption"), 0);
        Object hidden = lookupType
                .getMethod("defineHiddenClass", byte[].class, boolean.class, noOptions.getClass())
                .invoke(lookup, bytes, true, noOptions);
        return (Class<?>) lookupType.getMethod("lookupClass").invoke(hidden);
    }

    /** Android has no {@code readAllBytes} before level 33. */
    private static byte[] readAll(InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] buffer = new byte[1024];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            bytes.write(buffer, 0, count);
        }
        return bytes.toByteArray();
    }
}
