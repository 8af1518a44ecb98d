package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.StackAccess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs loaders, brings assets into a scope, all or nothing, and takes them out again. */
final class Loading {
    final Settings settings;

    /** Carries every file's bytes to its block. */
    final byte[] chunk = new byte[16 << 10];

    private final AccessGuard owner;
    private final FrameHeap temp;
    private final StackAccess relocatable;

    /** The innermost load in progress. */
    @Nullable
    LoadContext current;

    /** The reload in progress, which then answers every {@link LoadContext#require}. */
    @Nullable
    Reload reload;

    boolean closed;

    /** How many calls that run a loader's code are in progress. */
    private int depth;

    private long versions;

    Loading(Settings settings) {
        this.settings = settings;
        owner = settings.owner;
        temp = settings.temp;
        relocatable = settings.relocatable;
    }

    void checkOpen() {
        owner.checkThread();
        if (closed) {
            throw new IllegalStateException("the asset manager is closed");
        }
    }

    void checkIdle() {
        checkOpen();
        checkNoLoaderRuns();
    }

    void checkNoLoaderRuns() {
        if (depth > 0) {
            throw new IllegalStateException(
                    "a loader may not call a scope or the asset manager; it gets dependencies from require()");
        }
    }

    /** Loads an asset that the user asks for. A reload never drops such a one. */
    <T> Asset<T> request(AssetScope scope, AssetCatalog<T> catalog, String name) {
        Asset<T> asset = load(scope, catalog, name);
        asset.requested = true;
        return asset;
    }

    <T> Asset<T> require(AssetScope scope, AssetCatalog<T> catalog, String name) {
        return reload == null ? load(scope, catalog, name) : reload.require(scope, catalog, name);
    }

    private <T> Asset<T> load(AssetScope scope, AssetCatalog<T> catalog, String name) {
        Asset<T> loaded = catalog.find(name);
        if (loaded != null && scope.sees(loaded)) {
            return loaded;
        }
        int held = scope.assets.size();
        try {
            if (loaded == null) {
                String normal = AssetNames.normalize(name);
                return scope.hold(catalog.add(normal, runLoader(scope, catalog, normal)));
            }
            adopt(scope, loaded);
            return loaded;
        } catch (Throwable e) {
            Failures failures = new Failures();
            unwind(scope, held, failures);
            onStack("rewinding the stack", relocatable::settle, failures);
            failures.suppressIn(e);
            throw e;
        }
    }

    /** Makes a version at the scope's end. If that fails nothing is left of it, but its dependencies are still loaded. */
    @SuppressWarnings("try") // the resources are there to be closed
    <T> Version<T> runLoader(AssetScope scope, AssetCatalog<T> catalog, String name) {
        LoadContext context = new LoadContext(this, scope, catalog, name, current);
        context.checkChain();
        long scratch = temp.openScope();
        T value = null;
        enter(context);
        addDepth(1);
        try {
            try (Undo undo = () -> closeScratch(scratch);
                    OpenStreams streams = context.streams) {
                // What was read for a queue may be older than the edit that a reload is for.
                Fetch<T> fetch = reload == null ? catalog.fetches.remove(name) : null;
                value = fetch == null ? catalog.loader.load(context) : fetch.finish(context);
                Objects.requireNonNull(value, () -> "the loader gave null for " + context);
                context.blocks.seal();
                if (Bridge.get().unpinScope(temp, scratch)) {
                    throw new IllegalStateException("the loader of " + context.path()
                            + " returned with a block of temp() pinned; unpin it first, since it ends now");
                }
            } catch (IOException e) {
                throw new UncheckedIOException("cannot load " + context.path() + ": " + e.getMessage(), e);
            }
            return newVersion(value, List.copyOf(context.dependencies), context.blocks, context.files());
        } catch (Throwable e) {
            Failures failures = new Failures();
            dispose(catalog, name, value, context.blocks, failures);
            failures.attempt("noting the files of " + context, () -> noteFailedFiles(context));
            failures.suppressIn(e);
            throw e;
        } finally {
            addDepth(-1);
            enter(context.dependent);
            if (reload != null && context.streams.stamp != null) {
                reload.noteRead(name, context.streams.stamp);
            }
        }
    }

    /** Tells whatever asked for a failed load which files to watch. */
    private void noteFailedFiles(LoadContext failed) {
        if (failed.dependent != null) {
            failed.addSuspectFilesTo(failed.dependent.failedFiles);
        } else if (reload != null) {
            failed.addSuspectFilesTo(reload.failedFiles);
        }
    }

    <T> Version<T> newVersion(
            T value, List<Asset<?>> dependencies, StackAccess.Group blocks, Map<String, FileStamp> files) {
        return new Version<>(value, dependencies, blocks, files, versions++);
    }

    /** A loader that threw cannot be asked to unpin, and a pin left here would keep every later frame from ending. */
    private void closeScratch(long scratch) {
        Bridge.get().unpinScope(temp, scratch);
        temp.closeScope(scratch);
    }

    /** Shares an asset of the opposite end. Its room here is taken now, so that closing that end cannot fail. */
    private void adopt(AssetScope scope, Asset<?> shared) {
        for (Asset<?> asset : Dependencies.inLoadOrder(List.of(shared), needed -> !scope.sees(needed))) {
            scope.hold(asset);
            asset.reserveAt(scope.end);
        }
    }

    private void enter(@Nullable LoadContext context) {
        current = context;
        relocatable.enter(context == null ? null : context.blocks);
    }

    /** Lets go of all but a scope's first {@code keep} assets, newest first. The caller then settles the stack. */
    void unwind(AssetScope scope, int keep, Failures failures) {
        while (scope.assets.size() > keep) {
            Asset<?> asset = scope.assets.removeLast();
            asset.holders[scope.end] = null;
            if (asset.holders[1 - scope.end] == null) {
                unload(asset, failures);
            } else {
                onStack("moving an asset", () -> asset.version().blocks().leave(scope.end), failures);
            }
        }
    }

    /** Ends an asset for good. */
    <T> void unload(Asset<T> asset, Failures failures) {
        dispose(asset, asset.version(), failures);
        asset.forget();
    }

    <T> void dispose(Asset<T> asset, Version<T> version, Failures failures) {
        dispose(asset.catalog, asset.name(), version.value(), version.blocks(), failures);
    }

    /** Has the loader give up its value, if it made one, and frees the blocks. */
    private <T> void dispose(
            AssetCatalog<T> catalog, String name, @Nullable T value, StackAccess.Group blocks, Failures failures) {
        blocks.seal();
        if (value != null) {
            LoadContext interrupted = current;
            current = null;
            relocatable.enter(blocks);
            failures.attempt("unloading " + catalog.describe(name), () -> guard(() -> catalog.loader.unload(value)));
            enter(interrupted);
        }
        onStack("freeing an asset's blocks", blocks::free, failures);
    }

    /** Takes a step of a clean-up on the stack, unless that has ended with its memory manager. */
    void onStack(String what, Failures.Step step, Failures failures) {
        if (!owner.isClosed()) {
            failures.attempt(what, step);
        }
    }

    /** Runs a loader's code, during which scopes and the manager refuse calls. */
    void guard(Runnable action) {
        addDepth(1);
        try {
            action.run();
        } finally {
            addDepth(-1);
        }
    }

    private void addDepth(int change) {
        depth += change;
        owner.runningLoaders += change;
    }

    private interface Undo extends AutoCloseable {
        @Override
        void close();
    }
}
