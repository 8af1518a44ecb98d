package example;

import dev.noalloc.assets.AssetManager;
import dev.noalloc.memory.MemoryManager;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

public final class Main {
    public static void main(String[] arguments) throws IOException {
        Path archive = Files.createTempFile("assets", ".zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.putNextEntry(new ZipEntry("intro.txt"));
            zip.write("packed".getBytes(StandardCharsets.UTF_8));
        }
        try (MemoryManager memory = MemoryManager.builder().stackHeap("assets", 1 << 20).build();
                AssetManager assets = AssetManager.builder(memory, "assets").source(archive).build()) {
            System.out.println(assets.push("level").load("intro.txt", String.class).get());
        } finally {
            Files.delete(archive);
        }
    }
}
