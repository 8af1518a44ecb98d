package dev.noalloc.soak;

import dev.noalloc.assets.Asset;
import dev.noalloc.assets.AssetLoader;
import dev.noalloc.assets.AssetManager;
import dev.noalloc.assets.AssetScope;
import dev.noalloc.assets.LoadContext;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Levels that come and go at the two ends of a stack, over a scope that lasts, and share assets as they change. Any asset may be reloaded with other contents. */
final class AssetDriver extends Driver {
    private static final int ASSETS = 64;
    private static final int LASTING_ASSET = 2;
    private static final int NONE = -1;

    /** Of one asset: two guards in diagnostic mode, and the padding of its list. */
    private static final int MAX_OVERHEAD_BYTES = 96;

    private record Mesh(int id, int edition, long block, NativeIntList indexes) {}

    private record Level(AssetScope scope, Set<Integer> ids) {}

    private final AssetManager assets;
    private final StackHeap stack;

    /** Has the files that have been edited. The others come from the archive, or else from a source in memory. */
    private final Path patch;

    private final Path archive;
    private final Set<Integer> archived = new TreeSet<>();

    private final Set<Integer> lasting = withDependencies(LASTING_ASSET);

    /** One, or two during a change. */
    private final List<Level> levels = new ArrayList<>();

    /** What the loader has loaded and not been told to unload. During a reload, an asset is in it twice. */
    private final List<Integer> loaded = new ArrayList<>();

    /** By asset: which contents its file has. The executor's threads read it, but only while nothing changes it. */
    private final int[] editions = new int[ASSETS];

    private boolean reloading;
    private int broken = NONE;

    AssetDriver(Dice dice, Journal journal, MemoryManager memory, String stackName) {
        super(dice, journal, "assets", "the asset manager");
        stack = memory.stackHeap(stackName);
        try {
            patch = Files.createTempDirectory("noalloc-soak");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        archive = patch.resolve("base.zip");
        writeArchive();
        assets = AssetManager.builder(memory, stackName)
                .source(patch)
                .source(archive)
                .source(file -> new ByteArrayInputStream(file(Integer.parseInt(file))))
                .loader(Mesh.class, new Loader())
                .executor(ForkJoinPool.commonPool())
                .build();
        AssetScope game = assets.push("game");
        game.load(String.valueOf(LASTING_ASSET), Mesh.class);
        levels.add(new Level(game.push("level"), new TreeSet<>()));

        on("load", 12, () -> load(false));
        on("load in the background", 2, () -> load(true));
        on("undo a load that fails", 3, () -> loaded.size() < ASSETS, this::loadBroken);
        on("reload", 2, () -> reload(false));
        on("undo a reload that fails", 1, () -> reload(true));
        on("poll for edits", 1, this::poll);
        on("rebuild the archive", 1, this::rebuildArchive);
        on(
                "open the next level",
                2,
                () -> levels.size() == 1,
                () -> levels.add(new Level(levels.getFirst().scope.pushOpposite("level"), new TreeSet<>())));
        on("close a level", 2, () -> levels.size() == 2, () -> {
            levels.remove(dice.oneIn(4) ? 1 : 0).scope.close();
            check();
        });
    }

    private byte[] file(int id) {
        return contents(id, editions[id]);
    }

    private static byte[] contents(int id, int edition) {
        Dice bytes = new Dice();
        bytes.seed(id + (long) ASSETS * edition);
        return bytes.bytes(bytes.size(16 << 10));
    }

    private static List<Integer> dependencies(int id) {
        return id == 0 ? List.of() : List.of(id / 2, id / 3);
    }

    private static Set<Integer> withDependencies(int id) {
        Set<Integer> all = new TreeSet<>(Set.of(id));
        dependencies(id).forEach(dependency -> all.addAll(withDependencies(dependency)));
        return all;
    }

    private final class Loader implements AssetLoader<Mesh> {
        @Override
        public Mesh load(LoadContext context) throws IOException {
            int id = Integer.parseInt(context.name());
            dependencies(id).forEach(dependency -> context.require(String.valueOf(dependency), Mesh.class));
            long block = context.readIntoBlock(1L << (id % 10));
            NativeIntList indexes = NativeIntList.allocate(context.heap(), 1);
            indexes.resize(id);
            indexes.fill(id);
            if (id == broken) {
                throw new InjectedFailure();
            }
            Expect.that(reloading || !loaded.contains(id), "an asset is loaded once");
            loaded.add(id);
            return new Mesh(id, editions[id], block, indexes);
        }

        @Override
        public void unload(Mesh mesh) {
            checkContents(mesh);
            Expect.that(loaded.remove(/* element */ Integer.valueOf(mesh.id)), "an asset is unloaded once");
            Expect.that(loaded.containsAll(dependencies(mesh.id)), "dependencies unload last");
        }
    }

    private void load(boolean background) {
        Level level = levels.getLast();
        int id = dice.below(ASSETS);
        if (background) {
            var queued = level.scope.enqueue(String.valueOf(id), Mesh.class);
            level.scope.finishQueue();
            checkContents(queued.get());
        } else {
            checkContents(level.scope.load(String.valueOf(id), Mesh.class).get());
        }
        level.ids.addAll(withDependencies(id));
    }

    private void loadBroken() {
        int id = pickMissing(IntStream.range(0, ASSETS).boxed());
        long free = stack.freeBytes();
        broken = pickMissing(withDependencies(id).stream());
        Expect.refusal(InjectedFailure.class, () -> levels.getLast().scope.load(String.valueOf(id), Mesh.class));
        broken = NONE;
        Expect.equal("the stack's free bytes after a failed load", stack.freeBytes(), free);
    }

    private void reload(boolean failing) {
        int id = dice.pick(loaded);
        List<Integer> outdated = loaded.stream()
                .filter(other -> withDependencies(other).contains(id))
                .toList();
        Asset<Mesh> asset = Objects.requireNonNull(assets.find(String.valueOf(id), Mesh.class));
        Mesh old = asset.get();
        editions[id]++;
        write(id, file(id));
        reloading = true;
        if (failing) {
            broken = dice.pick(outdated);
            Expect.refusal(InjectedFailure.class, () -> assets.reload(asset));
            broken = NONE;
            editions[id]--;
            write(id, file(id));
        } else {
            Expect.equal("the number of reloaded assets", assets.reload(asset).size(), outdated.size());
        }
        reloading = false;
        Expect.equal("whether the old version lives", stack.isLive(old.block), failing);
        check();
    }

    /** A poll in the middle of a save, perhaps one that fails for a passing reason, and one that must catch up. */
    private void poll() {
        reloading = true;
        int emptied = dice.pick(loaded);
        write(emptied, new byte[0]);
        assets.reloadChanged();
        check();

        for (int id : List.of(emptied, dice.pick(loaded), dice.pick(loaded))) {
            edit(id);
            write(id, file(id));
        }
        if (dice.oneIn(2)) {
            broken = emptied;
            Expect.refusal(InjectedFailure.class, assets::reloadChanged);
            broken = NONE;
        }
        assets.reloadChanged();
        reloading = false;
        check();
    }

    /** An empty file would wait for another poll. */
    private void edit(int id) {
        do {
            editions[id]++;
        } while (file(id).length == 0);
    }

    /** An asset's next edition is in the archive, and its file leaves the patch. */
    private void rebuildArchive() {
        int id = dice.pick(loaded);
        edit(id);
        archived.add(id);
        writeArchive();
        try {
            Files.deleteIfExists(patch.resolve(String.valueOf(id)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reloading = true;
        assets.reloadChanged();
        reloading = false;
        check();
    }

    private void writeArchive() {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (int id : archived) {
                zip.putNextEntry(new ZipEntry(String.valueOf(id)));
                zip.write(file(id));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(int id, byte[] bytes) {
        try {
            Files.write(patch.resolve(String.valueOf(id)), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int pickMissing(Stream<Integer> ids) {
        return dice.pick(ids.filter(id -> !loaded.contains(id)).toList());
    }

    private void checkContents(Mesh mesh) {
        byte[] found = new byte[(int) stack.sizeOf(mesh.block)];
        stack.copyTo(mesh.block, 0, found, 0, found.length);
        Expect.that(Arrays.equals(found, contents(mesh.id, mesh.edition)), "an asset keeps its bytes");
        Expect.that(stack.addressOf(mesh.block) % (1L << (mesh.id % 10)) == 0, "an asset keeps its alignment");
        Expect.equal("the sum of an asset's list", mesh.indexes.stream().sum(), mesh.id * mesh.id);
    }

    @Override
    void check() {
        assets.verify();
        Set<Integer> held = new TreeSet<>(lasting);
        levels.forEach(level -> held.addAll(level.ids));
        Expect.equal("the set of loaded assets", loaded.stream().sorted().toList(), List.copyOf(held));
        checkNoHoles();
        for (int id = 0; id < ASSETS; id++) {
            Asset<Mesh> asset = assets.find(String.valueOf(id), Mesh.class);
            Expect.equal("whether an asset is found", asset != null, held.contains(id));
            if (held.contains(id)) {
                Mesh mesh = Objects.requireNonNull(asset).get();
                Expect.equal("the edition of an asset", mesh.edition, editions[id]);
                checkContents(mesh);
            }
        }
    }

    /** The stack uses no more than each scope's assets take, with their padding. */
    private void checkNoHoles() {
        long mostBytes = 0;
        for (AssetScope scope : assets.scopes()) {
            for (Asset<?> asset : scope.assets()) {
                Mesh mesh = (Mesh) asset.get();
                long listBytes = (long) Integer.BYTES * mesh.indexes.capacity();
                mostBytes += stack.sizeOf(mesh.block) + (1L << (mesh.id % 10)) + listBytes + MAX_OVERHEAD_BYTES;
            }
        }
        Expect.that(stack.usedBytes() + stack.opposite().usedBytes() <= mostBytes, "the stack has no holes");
    }

    @Override
    void close() {
        assets.close();
        try {
            for (int id = 0; id < ASSETS; id++) {
                Files.deleteIfExists(patch.resolve(String.valueOf(id)));
            }
            Files.delete(archive);
            Files.delete(patch);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Expect.equal("the set of loaded assets", loaded, List.of());
    }
}
