package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.memory.internal.StackAccess;
import java.util.List;
import java.util.Map;

/**
 * What one run of a loader made.
 *
 * @param files by name, the state of its own file and of those behind each dependency that failed; a change to any of
 *     them outdates this version
 * @param serial higher than that of each dependency
 */
record Version<T>(
        T value, List<Asset<?>> dependencies, StackAccess.Group blocks, Map<String, FileStamp> files, long serial) {}
