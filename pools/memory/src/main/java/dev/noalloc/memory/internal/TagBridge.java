package dev.noalloc.memory.internal;

import dev.noalloc.memory.Tag;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Leads to the constructor and the number of {@link Tag}, which so need not be public. */
public abstract class TagBridge {
    private static @Nullable TagBridge instance;

    /** Called once, as {@link Tag} is initialised. */
    public static void install(TagBridge bridge) {
        instance = bridge;
    }

    public static TagBridge get() {
        if (instance == null) {
            try {
                MethodHandles.lookup().ensureInitialized(Tag.class);
            } catch (IllegalAccessException e) {
                throw new LinkageError("Tag is not accessible", e);
            }
        }
        return Objects.requireNonNull(instance);
    }

    public abstract Tag newTag(int number, String name);

    /** From 1, in the order in which the manager's tags were first used. */
    public abstract int numberOf(Tag tag);
}
