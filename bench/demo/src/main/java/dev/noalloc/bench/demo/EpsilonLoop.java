package dev.noalloc.bench.demo;

import dev.noalloc.memory.MemoryManager;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The JVM that {@link EpsilonCommand} starts. It warms the game up, fills the Java heap, and plays on. With no room to
 * format text, it reports in binary, and waits after each report so that its memory can be read from outside.
 */
final class EpsilonLoop {
    static final int REPORTS = 10;

    /** What one level change may take. The rest is thrown away, so that no frame can have it. */
    static final int LEVEL_ALLOWANCE_BYTES = 10 << 10;

    /** Of an object, and of an empty array. */
    static final int SMALLEST_OBJECT_BYTES = 16;

    private static final Runtime JVM = Runtime.getRuntime();

    /** Keeps the JIT compiler from leaving an allocation out. */
    static volatile @Nullable Object garbage;

    private final DataOutputStream out = new DataOutputStream(new FileOutputStream(FileDescriptor.out));
    private final FileInputStream in = new FileInputStream(FileDescriptor.in);
    private final Game game;

    private long frames;
    private long allocatingFrames;
    private long frameBytes;
    private long levels;
    private long levelBytes;

    private EpsilonLoop(Game game) {
        this.game = game;
    }

    /** Takes the frames of the warm-up and of the run, the slack in bytes, and whether to plant an allocation. */
    public static void main(String[] args) throws IOException {
        int warmUpFrames = Integer.parseInt(args[0]);
        int frames = Integer.parseInt(args[1]);
        long roomBytes = Long.parseLong(args[2]) + levelChanges(warmUpFrames, frames) * LEVEL_ALLOWANCE_BYTES;
        boolean plant = Boolean.parseBoolean(args[3]);

        MemoryManager memory = Game.newMemory();
        EpsilonLoop loop = new EpsilonLoop(Game.onToolkit(memory));
        loop.play(warmUpFrames, plant);
        // The first report links native methods, which allocates.
        loop.report();
        loop.reset();
        waste(JVM.freeMemory() - roomBytes);
        loop.report();
        for (int part = 1; part <= REPORTS; part++) {
            loop.play((long) frames * part / REPORTS - loop.frames, plant);
            loop.report();
        }
        // Nothing is closed, for lack of room: the command ends this process at the last report, and deletes its files.
    }

    /** How many fall in the frames that follow the warm-up. */
    static long levelChanges(long warmUpFrames, long frames) {
        return Math.ceilDiv(warmUpFrames + frames, Game.FRAMES_PER_LEVEL)
                - Math.ceilDiv(warmUpFrames, Game.FRAMES_PER_LEVEL);
    }

    /** Without thread-local buffers, free memory falls by exactly what any thread allocates. */
    private void play(long count, boolean plant) {
        for (long i = 0; i < count; i++) {
            if (game.isLevelDue()) {
                changeLevel();
            }
            long free = JVM.freeMemory();
            game.runFrame();
            if (plant) {
                garbage = new Object();
            }
            long bytes = free - JVM.freeMemory();
            frames++;
            frameBytes += bytes;
            allocatingFrames += Long.signum(bytes);
        }
    }

    private void changeLevel() {
        long free = JVM.freeMemory();
        game.changeLevel();
        long bytes = free - JVM.freeMemory();
        levels++;
        levelBytes += bytes;
        waste(LEVEL_ALLOWANCE_BYTES - bytes);
    }

    private static void waste(long bytes) {
        if (bytes >= SMALLEST_OBJECT_BYTES) {
            garbage = new long[Math.toIntExact((bytes - SMALLEST_OBJECT_BYTES) / Long.BYTES)];
        }
    }

    private void reset() {
        frames = 0;
        allocatingFrames = 0;
        frameBytes = 0;
        levels = 0;
        levelBytes = 0;
    }

    /** In the order of {@link EpsilonCommand.Progress}. */
    private void report() throws IOException {
        out.writeLong(frames);
        out.writeLong(allocatingFrames);
        out.writeLong(frameBytes);
        out.writeLong(levels);
        out.writeLong(levelBytes);
        out.writeLong(JVM.freeMemory());
        if (in.read() < 0) {
            JVM.halt(1);
        }
    }
}
