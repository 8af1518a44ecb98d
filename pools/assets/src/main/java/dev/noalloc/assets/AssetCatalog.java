package dev.noalloc.assets;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One type's loader, and by name what it has loaded and what is being read for it. */
final class AssetCatalog<T> {
    final Class<T> type;
    final AssetLoader<T> loader;
    final Map<String, Asset<T>> loaded = new HashMap<>();
    final Map<String, Fetch<T>> fetches = new HashMap<>();

    AssetCatalog(Class<T> type, AssetLoader<T> loader) {
        this.type = type;
        this.loader = loader;
    }

    Asset<T> add(String name, Version<T> version) {
        Asset<T> asset = new Asset<>(this, name, version);
        loaded.put(name, asset);
        return asset;
    }

    /** The loaded asset that a name means, however it is spelt. */
    @Nullable
    Asset<T> find(String name) {
        Asset<T> speltAlike = loaded.get(name);
        return speltAlike != null ? speltAlike : loaded.get(AssetNames.normalize(name));
    }

    String describe(String name) {
        return type.getSimpleName() + " \"" + name + "\"";
    }
}
