package dev.noalloc.bench.jmh.workloads.data;

import dev.noalloc.bench.cli.CommandException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** Opens a file that may be compressed. */
final class Packed {
    private static final Set<String> FORMATS = Set.of(CompressorStreamFactory.GZIP, CompressorStreamFactory.XZ);

    private Packed() {}

    /** Reads UTF-8, and drops a byte-order mark. */
    static String readText(Path file) {
        return new String(read(file), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
    }

    /** Tells gzip and xz from the first bytes, because a browser may unpack a download and keep its name. */
    static byte[] read(Path file) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            String format = formatOf(in);
            if (format == null || !FORMATS.contains(format)) {
                return in.readAllBytes();
            }
            try (InputStream unpacked = new CompressorStreamFactory(true).createCompressorInputStream(format, in)) {
                return unpacked.readAllBytes();
            }
        } catch (EOFException e) {
            throw new CommandException(file + ": the compressed data is cut short", e);
        } catch (IOException e) {
            throw new CommandException(file + ": cannot read: " + CommandException.reason(e), e);
        }
    }

    private static @Nullable String formatOf(InputStream in) {
        try {
            return CompressorStreamFactory.detect(in);
        } catch (CompressorException notCompressed) {
            return null;
        }
    }
}
