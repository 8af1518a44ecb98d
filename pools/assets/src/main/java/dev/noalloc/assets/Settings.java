package dev.noalloc.assets;

import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.StackHeap;
import dev.noalloc.memory.internal.AccessGuard;
import dev.noalloc.memory.internal.Bridge;
import dev.noalloc.memory.internal.StackAccess;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an asset manager was built with. None of these fields changes, so decoders may read them on any thread. */
final class Settings {
    final AccessGuard owner;
    final StackHeap stack;
    final StackAccess relocatable;
    final long capacityBytes;
    final FrameHeap temp;
    final Map<Class<?>, AssetCatalog<?>> catalogs;
    final Sources sources;
    final int readAhead;
    final ReadAheadBudget readAheadBudget;

    private final @Nullable Readers readers;

    Settings(
            StackHeap stack,
            FrameHeap temp,
            Map<Class<?>, AssetCatalog<?>> catalogs,
            List<Supplier<AssetSource>> sources,
            @Nullable Executor executor,
            int readAhead,
            long readAheadBytes) {
        this.stack = stack;
        this.temp = temp;
        this.catalogs = catalogs;
        readers = executor == null ? null : new Readers(executor);
        this.readAhead = readAhead;
        readAheadBudget = new ReadAheadBudget(readAheadBytes);
        owner = Bridge.heap(stack).owner();
        relocatable = Bridge.get().stackOf(stack);
        capacityBytes = stack.stats().budgetBytes();
        // Last, because it opens files that nothing would close after a failure.
        this.sources = new Sources(sources);
    }

    @SuppressWarnings("unchecked") // each catalog is filed under its own type
    <T> AssetCatalog<T> catalog(Class<T> type) {
        AssetCatalog<T> catalog = (AssetCatalog<T>) catalogs.get(Objects.requireNonNull(type, "type"));
        if (catalog == null) {
            throw new IllegalArgumentException("there is no loader for " + type.getTypeName()
                    + "; give the builder one, or use one of "
                    + catalogs.keySet().stream()
                            .map(Class::getSimpleName)
                            .sorted()
                            .toList());
        }
        return catalog;
    }

    /** Every loaded asset, each after its dependencies. */
    List<Asset<?>> loadedInOrder() {
        List<Asset<?>> assets = new ArrayList<>();
        catalogs.values().forEach(catalog -> assets.addAll(catalog.loaded.values()));
        assets.sort(Comparator.comparingLong(asset -> asset.version().serial()));
        return assets;
    }

    Readers readers() {
        if (readers == null) {
            throw new IllegalStateException("background loading needs an executor; give the builder one");
        }
        return readers;
    }
}
