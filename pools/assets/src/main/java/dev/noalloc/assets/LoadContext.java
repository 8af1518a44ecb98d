package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.internal.StackAccess;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a loader may use to make one asset. Outside that call, or while a dependency's loader is running, its methods
 * throw {@link IllegalStateException}.
 */
public final class LoadContext implements AssetFile {
    /** How many assets at each end of a long chain an error shows. */
    private static final int SHOWN_AT_EACH_END = 8;

    final AssetScope scope;
    final AssetCatalog<?> catalog;

    /** The load that needs this one. */
    final @Nullable LoadContext dependent;

    final Set<Asset<?>> dependencies = new LinkedHashSet<>();

    /** The files behind each {@link #require} that failed. A change to one of them may let it succeed. */
    final Map<String, FileStamp> failedFiles = new HashMap<>();

    final OpenStreams streams;
    final StackAccess.Group blocks;

    /** The file, if it was read in the background. */
    @Nullable
    Content content;

    private final Loading loading;
    private final String name;

    LoadContext(
            Loading loading, AssetScope scope, AssetCatalog<?> catalog, String name, @Nullable LoadContext dependent) {
        this.loading = loading;
        this.scope = scope;
        this.catalog = catalog;
        this.name = name;
        this.dependent = dependent;
        streams = new OpenStreams(loading.settings.sources, name);
        blocks = loading.settings.relocatable.newGroup(scope.end, catalog.describe(name));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public InputStream open() throws IOException {
        checkCurrent();
        return content != null ? content.open() : streams.open();
    }

    @Override
    public void prefetch(String name, Class<?> type) {
        checkCurrent();
        loading.settings.catalog(type);
        AssetNames.normalizeFromFile(name);
    }

    /**
     * Loads or shares a dependency, which stays loaded for as long as this asset does. It throws as
     * {@link AssetScope#load} does, and a loader that can do without may catch that and go on. A backslash in
     * {@code name} is taken as a slash.
     *
     * <p>A dependency lies above the blocks made so far, so require it before a block that is to grow or be freed.
     */
    public <T> Asset<T> require(String name, Class<T> type) {
        checkCurrent();
        Asset<T> asset = loading.require(scope, loading.settings.catalog(type), AssetNames.normalizeFromFile(name));
        dependencies.add(asset);
        return asset;
    }

    /**
     * A zeroed block of {@link #heap} that lives as long as the asset.
     *
     * @throws dev.noalloc.memory.HeapExhaustedException if the stack has no room
     */
    public long allocate(long bytes, long alignment) {
        return heap().allocate(bytes, alignment);
    }

    /** Reads the whole file into a new block of exactly its size, and throws as {@link #open} and {@link #allocate} do. */
    public long readIntoBlock(long alignment) throws IOException {
        StackHeap heap = loading.settings.stack;
        try (InputStream in = open()) {
            long capacity = in.available();
            long block = heap.allocateUninitialized(capacity, alignment);
            byte[] chunk = loading.chunk;
            long size = 0;
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                if (size + count > capacity) {
                    long room = capacity + heap.freeBytes() - alignment;
                    capacity = Math.max(size + count, Math.min(2 * capacity, room));
                    heap.reallocate(block, capacity);
                }
                heap.copyFrom(block, size, chunk, 0, count);
                size += count;
            }
            heap.reallocate(block, size);
            return block;
        }
    }

    /**
     * The stack, as {@link AssetManager#heap} gives it. Every block or collection made in it during this call belongs to
     * the asset, and lies at its scope's end.
     */
    public Heap heap() {
        checkCurrent();
        return loading.settings.stack;
    }

    /**
     * A heap for working memory. What the loader takes from it is given back as the loader returns or throws, and
     * pins on that are undone. To return with such a pin fails the load with {@link IllegalStateException}.
     */
    public FrameHeap temp() {
        checkCurrent();
        return loading.settings.temp;
    }

    private void checkCurrent() {
        loading.checkOpen();
        if (loading.current != this) {
            throw new IllegalStateException(
                    "the context of " + this + " is valid only while its own loader runs; do not keep or pass it on");
        }
    }

    /** Its own file, if the loader opened that, and the {@link #failedFiles}. */
    Map<String, FileStamp> files() {
        Map<String, FileStamp> files = new HashMap<>(failedFiles);
        if (streams.stamp != null) {
            files.put(name, streams.stamp);
        }
        return Map.copyOf(files);
    }

    /** After a failure, adds each file that may have caused it: its own, and those of all that it has required. */
    void addSuspectFilesTo(Map<String, FileStamp> suspects) {
        files().forEach(suspects::putIfAbsent);
        for (Asset<?> required : Dependencies.inLoadOrder(List.copyOf(dependencies), any -> true)) {
            for (String file : required.version().files().keySet()) {
                suspects.computeIfAbsent(file, loading.settings.sources::stamp);
            }
        }
    }

    /** Refuses a cycle, and a chain that is long enough to threaten the thread's stack. */
    void checkChain() {
        int length = 1;
        for (LoadContext outer = dependent; outer != null; outer = outer.dependent) {
            if (outer.catalog == catalog && outer.name.equals(name)) {
                throw new IllegalStateException("assets depend on each other in a cycle: " + path());
            }
            length++;
        }
        if (length > AssetManager.MAX_DEPTH) {
            throw new IllegalStateException("dependencies are nested more than " + AssetManager.MAX_DEPTH + " deep: "
                    + path() + "; load the deepest ones first, or require them side by side");
        }
    }

    /** From the asset that was asked for to this one. */
    String path() {
        List<String> steps = new ArrayList<>();
        for (LoadContext step = this; step != null; step = step.dependent) {
            steps.add(step.toString());
        }
        int hidden = steps.size() - 2 * SHOWN_AT_EACH_END;
        if (hidden > 1) {
            steps.subList(SHOWN_AT_EACH_END, SHOWN_AT_EACH_END + hidden).clear();
            steps.add(SHOWN_AT_EACH_END, "(" + hidden + " more)");
        }
        return String.join(" -> ", steps.reversed());
    }

    @Override
    public String toString() {
        return catalog.describe(name);
    }
}
