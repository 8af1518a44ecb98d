package dev.noalloc.bench.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Gets at a file's text, telling gzip, zip and the encoding from the first bytes. It never seeks, so pipes work. */
final class Unpacker {
    private static final int MAGIC_BYTES = 4;
    private static final int MAX_LAYERS = 4;
    private static final Map<String, String> UNSUPPORTED =
            Map.of("fd377a58", "xz", "28b52ffd", "zstd", "425a6839", "bzip2");

    private Unpacker() {}

    static Reader open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return unpack(in, 0);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    private static Reader unpack(InputStream packed, int layers) throws IOException {
        if (layers > MAX_LAYERS) {
            throw new IOException("it is compressed more than " + MAX_LAYERS + " times over; unpack it first");
        }
        var in = new PushbackInputStream(packed, MAGIC_BYTES) {
            // GZIPInputStream looks for a further member only if this is positive, and a pipe cannot tell.
            @Override
            public int available() {
                return 1;
            }
        };
        byte[] first = in.readNBytes(MAGIC_BYTES);
        in.unread(first);
        String magic = HexFormat.of().formatHex(first);
        if (magic.startsWith("1f8b")) {
            return unpack(new GZIPInputStream(in, 1 << 16), layers + 1);
        }
        if (magic.startsWith("504b03") || magic.startsWith("504b05")) {
            return unpack(new OnlyEntry(new ZipInputStream(in, ISO_8859_1)), layers + 1);
        }
        if (UNSUPPORTED.containsKey(magic)) {
            throw new IOException(
                    "it is compressed with " + UNSUPPORTED.get(magic) + "; unpack it, or use gzip or zip");
        }
        return new InputStreamReader(in, magic.startsWith("fffe") || magic.startsWith("feff") ? UTF_16 : UTF_8);
    }

    /** The one file in a zip. A second is an error, since to pick one would be a guess. */
    private static final class OnlyEntry extends InputStream {
        private final ZipInputStream zip;

        OnlyEntry(ZipInputStream zip) throws IOException {
            this.zip = zip;
            if (nextFile() == null) {
                throw new IOException("the zip holds no file");
            }
        }

        @Override
        public int read() throws IOException {
            return checked(zip.read());
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return checked(zip.read(into, offset, length));
        }

        @Override
        public void close() throws IOException {
            zip.close();
        }

        private int checked(int result) throws IOException {
            ZipEntry second = result < 0 ? nextFile() : null;
            if (second != null) {
                throw new IOException("the zip holds a second file, " + Lines.quote(second.getName())
                        + "; unpack it and name the traces to replay");
            }
            return result;
        }

        /** Skips folders and what macOS adds to an archive. */
        private @Nullable ZipEntry nextFile() throws IOException {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                String name = entry.getName();
                if (!entry.isDirectory() && !name.startsWith("__MACOSX/") && !name.endsWith(".DS_Store")) {
                    return entry;
                }
            }
            return null;
        }
    }
}
