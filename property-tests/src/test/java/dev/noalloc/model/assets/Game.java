package dev.noalloc.model.assets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.assets.AssetFile;
import dev.noalloc.assets.AssetManager;
import dev.noalloc.assets.DecodingLoader;
import dev.noalloc.assets.LoadContext;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StackHeap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * An asset manager whose meshes are numbered. A mesh's file has one byte for each dependency, and the mesh has a stamped
 * block on either side of them.
 */
final class Game implements AutoCloseable, DecodingLoader<byte[], Game.Mesh> {
    record Mesh(int id, long head, long tail) {}

    final MemoryManager memory;
    final StackHeap stack;
    final AssetManager assets;

    /** A mesh's number for a load, and its complement for an unload. */
    final List<Integer> events = new ArrayList<>();

    /** Runs at each point where a loader can fail. */
    Runnable step = () -> {};

    Runnable afterUnload = () -> {};

    /** Decoded forms that were neither finished nor discarded yet. */
    int waiting;

    Game(long stackBytes, Consumer<AssetManager.Builder> setUp) {
        memory = MemoryManager.builder()
                .temp(4096)
                .stackHeap("assets", stackBytes)
                .build();
        stack = memory.stackHeap("assets");
        AssetManager.Builder builder = AssetManager.builder(memory, "assets").loader(Mesh.class, this);
        setUp.accept(builder);
        assets = builder.build();
    }

    /** A multiple of 16, so that no padding blurs the count of used bytes. */
    static long blockBytes(int id) {
        return 16L * (1 + id * 7 % 11);
    }

    @Override
    public byte[] decode(AssetFile file) throws IOException {
        step.run();
        byte[] needs = file.open().readAllBytes();
        for (byte need : needs) {
            file.prefetch("" + need, Mesh.class);
        }
        waiting++;
        return needs;
    }

    @Override
    public Mesh finish(LoadContext context, byte[] needs) {
        waiting--;
        int id = Integer.parseInt(context.name());
        context.temp().allocate(100, 8);
        long head = stamped(context, id);
        for (byte need : needs) {
            check(context.require("" + need, Mesh.class).get());
            step.run();
        }
        long tail = stamped(context, id);
        events.add(id);
        return new Mesh(id, head, tail);
    }

    private long stamped(LoadContext context, int id) {
        long block = context.allocate(blockBytes(id), 16);
        context.heap().fill(block, 0, blockBytes(id), (byte) (id + 1));
        step.run();
        return block;
    }

    @Override
    public void discard(byte[] needs) {
        waiting--;
    }

    @Override
    public void unload(Mesh mesh) {
        check(mesh);
        events.add(~mesh.id());
        afterUnload.run();
    }

    void check(Mesh mesh) {
        for (long offset = 0; offset < blockBytes(mesh.id()); offset += 15) {
            if (stack.getByte(mesh.head(), offset) != mesh.id() + 1
                    || stack.getByte(mesh.tail(), offset) != mesh.id() + 1) {
                throw new AssertionError(mesh + " was overwritten at " + offset);
            }
        }
    }

    @Override
    public void close() {
        assets.close();
        assertThat(waiting).isZero();
        assertThat(stack.usedBytes() + stack.opposite().usedBytes()).isZero();
        memory.close();
    }
}
