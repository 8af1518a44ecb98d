import dev.noalloc.assets.AssetManager;
import dev.noalloc.assets.AssetScope;
import dev.noalloc.assets.Blob;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.Tag;
import dev.noalloc.memory.report.MemoryHistory;
import dev.noalloc.memory.report.MemoryReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the heap maps that the tests expect, into the working directory. */
final class Pages {
    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;

    public static void main(String[] arguments) throws IOException {
        game();
        mixed();
        million();
    }

    /** The map has eight rows of 1 MiB: the engine, a hole, a tiny menu in a hole, a texture, and the free end. */
    private static void game() throws IOException {
        MemoryManager memory = MemoryManager.builder()
                .generalHeap("world", 8 * MIB)
                .preallocate("world")
                .stackHeap("levels", MIB)
                .build();
        MemoryHistory history = MemoryHistory.create(memory);
        GeneralHeap world = memory.generalHeap("world");
        world.allocate(MIB, 8, memory.tag("engine"));
        long level = world.allocate(3 * MIB / 2, 8, memory.tag("level"));
        world.allocate(8, 8, memory.tag("menu"));
        long music = world.allocate(MIB / 2, 8, memory.tag("music"));
        world.allocate(MIB, 8, memory.tag("</script><b>texture"));
        memory.stackHeap("levels").allocate(4096, 8);
        for (int frame = 0; frame < 500; frame++) {
            if (frame == 200) {
                // No sample sees this peak.
                world.free(world.allocate(2 * MIB, 8));
            } else if (frame == 300) {
                world.free(level);
                world.free(music);
            }
            memory.temp().allocate(frame == 123 ? 4096 : 256, 8);
            history.sample();
            memory.endFrame();
        }
        write("game", "a game", history, memory);
    }

    /** Three regions, a shared heap with 60 tags, a stack with assets at its opposite end only, and a restore. */
    private static void mixed() throws IOException {
        MemoryManager memory = MemoryManager.builder()
                .generalHeap("world", 64 * MIB)
                .sharedHeap("<i>" + "shared".repeat(12), MIB)
                .excludeFromSnapshots("<i>" + "shared".repeat(12))
                .stackHeap("assets", MIB)
                .stackHeap("both", MIB)
                .stackHeap("idle", MIB)
                .build();
        MemoryHistory history = MemoryHistory.create(memory);
        GeneralHeap world = memory.generalHeap("world");
        long[] chunks = new long[20];
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = world.allocate(MIB - 16 * KIB, 8, memory.tag("level"));
            world.allocate(16 * KIB, 8, memory.tag("save"));
        }
        for (int i : new int[] {1, 6, 7, 14, 15, 16}) {
            world.free(chunks[i]);
        }

        GeneralHeap shared = memory.generalHeap("<i>" + "shared".repeat(12));
        for (int i = 0; i < 60; i++) {
            shared.allocate(8 * (60 - i), 8, memory.tag("tag" + i + (i == 3 ? "long".repeat(30) : "")));
        }
        memory.stackHeap("both").allocate(MIB / 4, 8, memory.tag("low"));
        memory.stackHeap("both").opposite().allocate(MIB / 8, 8, memory.tag("high"));

        Files.write(Files.createDirectories(Path.of("assets")).resolve("town"), new byte[MIB / 4]);
        AssetManager assets =
                AssetManager.builder(memory, "assets").source(Path.of("assets")).build();
        AssetScope cave = assets.push("cave");
        cave.pushOpposite("town").load("town", Blob.class);
        cave.close();

        sample(history, memory, 10);
        try (Snapshot saved = memory.snapshot()) {
            sample(history, memory, 5);
            world.allocate(7 * MIB, 8);
            sample(history, memory, 5);
            memory.restore(saved);
        }
        sample(history, memory, 5);
        write("mixed", "mixed", history, memory);
    }

    /** One block in the middle has a tag of its own. */
    private static void million() throws IOException {
        MemoryManager memory = MemoryManager.builder()
                .generalHeap("world", 32 * MIB)
                .preallocate("world")
                .build();
        MemoryHistory history = MemoryHistory.create(memory);
        Tag[] tags = {memory.tag("sparks"), memory.tag("packets"), memory.tag("needle")};
        GeneralHeap world = memory.generalHeap("world");
        for (int i = 0; i < 1_000_000; i++) {
            world.allocate(16 + 16 * (i % 2), 8, tags[i == 543_210 ? 2 : i % 2]);
            if (i % 200 == 199) {
                sample(history, memory, 1);
            }
        }
        write("million", "a million blocks", history, memory);
    }

    private static void sample(MemoryHistory history, MemoryManager memory, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            history.sample();
            memory.endFrame();
        }
    }

    private static void write(String name, String title, MemoryHistory history, MemoryManager memory)
            throws IOException {
        MemoryReport.of(title, history).writeTo(Path.of(name + ".html"));
        memory.closeWithoutLeakCheck();
    }
}
