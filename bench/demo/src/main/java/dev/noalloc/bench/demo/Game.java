package dev.noalloc.bench.demo;

import dev.noalloc.memory.MemoryManager;
import java.util.Arrays;
import java.util.List;

/** The parts of one version of the game, run in order. A new part goes in both lists, and its heaps in the manager. */
final class Game implements AutoCloseable {
    static final String NETWORK_HEAP = "network";
    static final String WORLD_HEAP = "world";
    static final String ASSETS_HEAP = "assets";
    static final int FRAMES_PER_LEVEL = 2_700;

    private final Runnable endFrame;
    private final Part[] parts;
    private int frame;
    private int levels;

    private Game(Runnable endFrame, Part... parts) {
        this.endFrame = endFrame;
        this.parts = parts;
    }

    static MemoryManager newMemory() {
        return MemoryManager.builder()
                .generalHeap(NETWORK_HEAP, 16L << 20)
                .generalHeap(WORLD_HEAP, 48L << 20)
                .preallocate(WORLD_HEAP)
                .generalHeap(ToolkitHerd.ROUTES_HEAP, ToolkitHerd.ROUTES_BYTES)
                .stackHeap(ASSETS_HEAP, 1L << 20)
                .build();
    }

    static Game onToolkit(MemoryManager memory) {
        return new Game(
                memory::endFrame,
                new ToolkitSparks(),
                new ToolkitPackets(memory.generalHeap(NETWORK_HEAP)),
                new ToolkitLevels(memory, memory.generalHeap(WORLD_HEAP)),
                new ToolkitScenery(memory, ASSETS_HEAP),
                new ToolkitHerd(memory));
    }

    static Game inPlainJava() {
        return new Game(
                () -> {},
                new PlainSparks(),
                new PlainPackets(),
                new PlainLevels(),
                new PlainScenery(),
                new PlainHerd());
    }

    /** The peers end their own frames. */
    static Game of(Match match) {
        return new Game(() -> {}, match);
    }

    boolean isLevelDue() {
        return frame / FRAMES_PER_LEVEL == levels;
    }

    void changeLevel() {
        for (Part part : parts) {
            part.enterLevel(levels);
        }
        levels++;
    }

    void runFrame() {
        runFrame(() -> {});
    }

    void runFrame(Runnable beforeEnd) {
        if (isLevelDue()) {
            changeLevel();
        }
        for (Part part : parts) {
            part.update(frame);
        }
        beforeEnd.run();
        endFrame.run();
        frame++;
    }

    /** One for each part, so that a difference shows where it arose. */
    List<Long> checksums() {
        return Arrays.stream(parts).map(Part::checksum).toList();
    }

    @Override
    public void close() {
        List.of(parts).reversed().forEach(Part::close);
    }
}
