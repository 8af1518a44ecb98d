package dev.noalloc.assets;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.internal.Bridge;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads assets onto a stack heap in {@linkplain AssetScope scopes} that end in reverse order, so that their memory cannot
 * fragment. Loading and unloading allocate; using what is loaded, and polling {@link #update}, do not.
 *
 * <p>It belongs to its memory manager's thread, and any other gets {@link WrongThreadException}. The stack is left out of
 * snapshots and checksums.
 */
public final class AssetManager implements AutoCloseable {
    /** The longest chain of assets that one load may bring in, counting the one that is asked for. */
    public static final int MAX_DEPTH = 128;

    private final Settings settings;
    private final Loading loading;
    private final OpenScopes scopes;

    /** The files that the last {@link #reloadChanged} found emptied. */
    private Map<String, FileStamp> emptied = Map.of();

    private AssetManager(Builder builder) {
        Map<Class<?>, AssetCatalog<?>> catalogs = new HashMap<>();
        catalogs.put(Blob.class, new AssetCatalog<>(Blob.class, Blob.LOADER));
        catalogs.put(String.class, new AssetCatalog<>(String.class, new TextLoader()));
        builder.catalogs.forEach((type, catalog) -> catalogs.put(type, catalog.get()));
        settings = new Settings(
                builder.stack,
                builder.temp,
                catalogs,
                builder.sources,
                builder.executor,
                builder.readAhead,
                builder.readAheadBytes);
        loading = new Loading(settings);
        scopes = new OpenScopes(loading);
        Bridge.heap(builder.stack).excludeFromSnapshots();
        Bridge.heap(builder.stack.opposite()).excludeFromSnapshots();
    }

    /**
     * Starts a manager over the stack heap of that name.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static Builder builder(MemoryManager memory, String stackName) {
        return new Builder(memory, stackName);
    }

    /** The heap through which every asset's blocks are used, at whichever end they lie. Never throws. */
    public Heap heap() {
        return settings.stack;
    }

    /**
     * Opens a scope on the newest open one, as {@link AssetScope#push} does, or at the bottom if there is none.
     *
     * @throws IllegalStateException if another asset manager has scopes on the stack
     */
    public AssetScope push(String name) {
        loading.checkIdle();
        AssetScope top = scopes.list.last();
        return top == null ? scopes.open(name, null, 0) : top.push(name);
    }

    /** The open scopes, oldest first. Allocates the list. */
    public List<AssetScope> scopes() {
        loading.checkOpen();
        return scopes.list.stream().toList();
    }

    /** The asset of that name and type if an open scope holds it, or null. One hash look-up, and no Java heap. */
    public <T> @Nullable Asset<T> find(String name, Class<T> type) {
        loading.checkOpen();
        return settings.catalog(type).find(name);
    }

    /**
     * Finishes queued assets that have been read, until the budget is spent. It never waits for the executor, and takes no
     * Java heap while there is nothing to finish or to start.
     *
     * <p>An asset with its dependencies is one step, and a call takes at least one step if it can, so it may overrun by
     * one. A large {@link Blob} is copied in many steps. An asset that fails is thrown as from {@link AssetScope#load} and
     * leaves the queue; the next call goes on.
     *
     * @return whether every queue is empty
     */
    public boolean update(long budgetNanos) {
        loading.checkIdle();
        if (budgetNanos < 0) {
            throw new IllegalArgumentException("budgetNanos must not be negative, but is " + budgetNanos);
        }
        long start = System.nanoTime();
        boolean spent = false;
        boolean empty = true;
        for (AssetScope scope = scopes.list.first(); scope != null; scope = scopes.list.after(scope.link)) {
            for (QueuedAsset<?> next = scope.queue.firstIfReady();
                    next != null && !spent;
                    next = scope.queue.firstIfReady()) {
                next.step();
                spent = System.nanoTime() - start >= budgetNanos;
            }
            scope.queue.advanceAll();
            empty &= scope.queuedCount() == 0;
        }
        return empty;
    }

    /**
     * Runs an asset's loader again, and then those of all that depend on it, in whichever scopes they are. Each keeps its
     * {@link Asset} object and gets a new value. The old values are then unloaded, with any dependency that nothing needs
     * any more, and the stack slides together, so other assets' blocks may move. Linear in the loaded assets and their
     * bytes. Allocates.
     *
     * <p>It is all or nothing, so the stack needs room for the old and the new versions at once. If a loader fails, this
     * throws as {@link AssetScope#load} does and every old version stays. A file that changes while it is read fails in
     * that way too.
     *
     * @return the assets that have a new value, each after its dependencies
     * @throws IllegalArgumentException if this manager does not have the asset loaded
     * @throws IllegalStateException with nothing changed, if a job or a pin that no loader left holds an old block; or
     *     afterwards, if an {@code unload} threw
     */
    public List<Asset<?>> reload(Asset<?> asset) {
        loading.checkIdle();
        if (!asset.isLoaded() || settings.catalogs.get(asset.type()) != asset.catalog) {
            throw new IllegalArgumentException("cannot reload " + asset + ": "
                    + (asset.isLoaded() ? "it is another asset manager's" : "it was unloaded; load it again"));
        }
        Failures failures = new Failures();
        settings.sources.beforeReload();
        List<Asset<?>> renewed = new Reload(loading, scopes, List.of(asset), (name, stamp) -> false).run(failures);
        failures.throwIfAny(asset + " is reloaded");
        return renewed;
    }

    /**
     * Does {@link #reload} for each asset whose file in a folder or an archive has changed since it was read. A file that
     * has just been emptied, or that changes while it is read, waits for the next call. It asks the file system about
     * every loaded asset, and allocates, so call it now and then.
     *
     * <p>A file that fails does not keep the others back, and each call tries it again. Its error is thrown after the
     * others are reloaded, and only once for each change of that file or of one that it needs. An asset that a pin or a
     * job holds is refused in each call until it is released. Further errors are suppressed in the first.
     *
     * @return the assets that have a new value
     */
    public List<Asset<?>> reloadChanged() {
        loading.checkIdle();
        ChangedFiles poll = new ChangedFiles(loading, scopes, emptied);
        emptied = poll.emptied;
        return poll.reload();
    }

    /** Walks the scopes, the assets and the stack, and throws {@link IllegalStateException} at a fault. Allocates. */
    public void verify() {
        loading.checkIdle();
        scopes.list.verify();
        scopes.list.forEach(AssetScope::verify);
        boolean anyQueued = scopes.list.stream().anyMatch(scope -> scope.queuedCount() > 0);
        for (AssetCatalog<?> catalog : settings.catalogs.values()) {
            for (Asset<?> asset : catalog.loaded.values()) {
                invariant(asset.links.get(0).isLinked() || asset.links.get(1).isLinked(), "no scope holds " + asset, 0);
            }
            invariant(
                    catalog.fetches.isEmpty() || anyQueued, "reads have outlived their queue", catalog.fetches.size());
        }
        long waitingBytes = settings.readAheadBudget.takenBytes();
        invariant(waitingBytes == 0 || anyQueued, "read-ahead is charged for no file", waitingBytes);
        settings.stack.verify();
        settings.stack.opposite().verify();
    }

    /**
     * Closes every scope, newest first, and then the sources. It throws as {@link AssetScope#close} does. A second call
     * does nothing. If the memory manager was closed first it still does all that, but each {@code unload} finds its
     * blocks gone.
     */
    @Override
    public void close() {
        if (loading.closed) {
            return;
        }
        if (settings.owner.isClosed()) {
            loading.checkNoLoaderRuns();
        } else {
            loading.checkIdle();
            scopes.list.forEach(scope -> scope.checkOwnBlocksNotHeld("close " + scope));
            Asset.checkCanEnd(settings.loadedInOrder(), "close the asset manager");
        }
        Failures failures = new Failures();
        for (AssetScope top = scopes.list.last(); top != null; top = scopes.list.last()) {
            top.end(failures);
        }
        loading.closed = true;
        settings.sources.close(failures);
        failures.throwIfAny("the asset manager is closed");
    }

    /** Declares a manager's sources and loaders. It has loaders for {@link Blob} and UTF-8 {@code String} already. */
    public static final class Builder {
        private final StackHeap stack;
        private final List<Supplier<AssetSource>> sources = new ArrayList<>();
        private final Map<Class<?>, Supplier<AssetCatalog<?>>> catalogs = new HashMap<>();
        private FrameHeap temp;
        private @Nullable Executor executor;
        private int readAhead = 1024;
        private long readAheadBytes = 16 << 20;

        private Builder(MemoryManager memory, String stackName) {
            StackHeap named = memory.stackHeap(stackName);
            boolean low = memory.heaps().indexOf(named) < memory.heaps().indexOf(named.opposite());
            stack = low ? named : named.opposite();
            temp = memory.temp();
        }

        /** Adds a folder, or a zip or jar file. Sources are searched in the order given, so a patch goes first. */
        public Builder source(Path folderOrZip) {
            Objects.requireNonNull(folderOrZip, "folderOrZip");
            sources.add(() -> Sources.at(folderOrZip));
            return this;
        }

        /** Adds any other source, such as {@link AssetSource#classPath}, which the manager will close. */
        public Builder source(AssetSource source) {
            Objects.requireNonNull(source, "source");
            sources.add(() -> source);
            return this;
        }

        /**
         * Sets the loader of a type. It may replace a built-in one.
         *
         * @throws IllegalArgumentException if the type has been given one already
         */
        public <T> Builder loader(Class<T> type, AssetLoader<T> loader) {
            Objects.requireNonNull(type, "type");
            Objects.requireNonNull(loader, "loader");
            if (catalogs.putIfAbsent(type, () -> new AssetCatalog<>(type, loader)) != null) {
                throw new IllegalArgumentException("there is a loader for " + type.getTypeName() + " already");
            }
            return this;
        }

        /** Sets the heap of {@link LoadContext#temp}; {@link MemoryManager#temp} by default. */
        public Builder temp(FrameHeap heap) {
            temp = Objects.requireNonNull(heap, "heap");
            return this;
        }

        /** Sets where queued assets are read and decoded. The manager never shuts it down or interrupts it. */
        public Builder executor(Executor executor) {
            this.executor = Objects.requireNonNull(executor, "executor");
            return this;
        }

        /**
         * Sets how many of a scope's queued assets may be read before they are finished; 1,024 by default. The
         * dependencies that they announce are read too, and do not count. {@link #readAheadBytes} limits their size.
         *
         * @throws IllegalArgumentException if it is less than 1
         */
        public Builder readAhead(int assets) {
            if (assets < 1) {
                throw new IllegalArgumentException("readAhead must be at least 1, but is " + assets);
            }
            readAhead = assets;
            return this;
        }

        /**
         * Sets how many bytes may have been read and wait to be finished, in all scopes together; 16 MiB by default. The
         * first asset of a queue and its dependencies are read whatever their size.
         *
         * @throws IllegalArgumentException if it is negative
         */
        public Builder readAheadBytes(long bytes) {
            if (bytes < 0) {
                throw new IllegalArgumentException("readAheadBytes must not be negative, but is " + bytes);
            }
            readAheadBytes = bytes;
            return this;
        }

        /**
         * Opens the sources.
         *
         * @throws java.io.UncheckedIOException if a path is neither a folder nor a readable archive
         * @throws IllegalStateException if there is no source
         */
        public AssetManager build() {
            if (sources.isEmpty()) {
                throw new IllegalStateException("an asset manager needs a source; give the builder one");
            }
            return new AssetManager(this);
        }
    }
}
