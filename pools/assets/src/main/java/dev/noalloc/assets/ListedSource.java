package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A source that can look through its names, and so say why one is missing or whether its file has changed. */
interface ListedSource extends AssetSource {
    /** One of its names that is equal to this one if letter case is ignored, or null. */
    @Nullable
    String findIgnoringCase(String name) throws IOException;

    /** The present state of a file. Null if it has no such file, or does not watch its files. */
    default @Nullable FileStamp stamp(String name) throws IOException {
        return null;
    }

    /** Drops what it remembers of its files, if that may be out of date. */
    default void beforeReload() {}

    /** A likely reason why it does not have that name, with the remedy, or null. */
    default @Nullable String explainAbsence(String name) throws IOException {
        String similar = findIgnoringCase(name);
        return similar == null || similar.equals(name)
                ? null
                : this + " has \"" + similar + "\", which differs in letter case";
    }
}
