package dev.noalloc.memory;

import jdk.jfr.FlightRecorder;

/**
 * The gate in front of {@link RecorderEvents}, which is not even loaded until Flight Recorder has started. Until then a
 * call reads one flag, and the runtime need not have the {@code jdk.jfr} module.
 */
final class Events {
    private static final boolean AVAILABLE = ModuleLayer.boot()
            .findModule("jdk.jfr")
            .filter(Events.class.getModule()::canRead)
            .isPresent();

    private Events() {}

    private static boolean on() {
        return AVAILABLE && FlightRecorder.isInitialized();
    }

    static void exhausted(Blocks blocks, long bytes, long alignment) {
        if (on()) {
            RecorderEvents.exhausted(blocks, bytes, alignment);
        }
    }

    static void spilled(FrameBlocks blocks, long bytes) {
        if (on()) {
            RecorderEvents.spilled(blocks, bytes);
        }
    }

    static void regionTaken(String heap, long bytes, long reservedBytes) {
        if (on()) {
            RecorderEvents.regionTaken(heap, bytes, reservedBytes);
        }
    }

    /** Compacts, as an event with a duration. */
    static long compact(GeneralBlocks blocks, long maxBytes) {
        return on() ? RecorderEvents.compact(blocks, maxBytes) : blocks.compactor.compact(maxBytes);
    }

    /** Changes whenever a recording wants statistics; 0 until the first time. */
    static int statsPeriod() {
        return on() ? RecorderEvents.statsPeriod() : 0;
    }

    static void stats(HeapStats stats) {
        RecorderEvents.stats(stats);
    }
}
