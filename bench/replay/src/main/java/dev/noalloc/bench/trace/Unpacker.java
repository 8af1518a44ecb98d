package dev.noalloc.bench.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.compress.archivers.ArchiveStreamFactory.ZIP;
import static org.apache.commons.compress.compressors.CompressorStreamFactory.BZIP2;
import static org.apache.commons.compress.compressors.CompressorStreamFactory.GZIP;
import static org.apache.commons.compress.compressors.CompressorStreamFactory.XZ;
import static org.apache.commons.compress.compressors.CompressorStreamFactory.ZSTANDARD;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.ArchiveException;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Opens a file's text, which may be compressed, in a zip, or both. It never seeks, so pipes work. */
final class Unpacker {
    private static final Set<String> COMPRESSED = Set.of(GZIP, BZIP2, XZ);
    private static final int SIGNATURE_BYTES = 12;
    private static final int MAX_MEMORY_KIB = 256 << 10;

    /** Reads every member of a file that is several joined together. */
    private static final CompressorStreamFactory COMPRESSORS = new CompressorStreamFactory(true, MAX_MEMORY_KIB);

    private Unpacker() {}

    static Reader open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return decode(decompress(unzip(buffered(in))));
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** The JDK's reader is used because it checks each entry's CRC. */
    private static InputStream unzip(InputStream in) throws IOException {
        return formatOf(in).equals(ZIP) ? buffered(new OnlyEntry(new ZipInputStream(in, ISO_8859_1))) : in;
    }

    private static InputStream decompress(InputStream in) throws IOException {
        String format = formatOf(in);
        if (format.equals(ZSTANDARD)) {
            throw new IOException("it is compressed with zstd; unpack it, or use gzip, bzip2, xz or zip");
        }
        InputStream text =
                COMPRESSED.contains(format) ? buffered(COMPRESSORS.createCompressorInputStream(format, in)) : in;
        String inner = formatOf(text);
        if (inner.equals(ZIP) || COMPRESSED.contains(inner)) {
            throw new IOException("it holds another packed file; unpack it first");
        }
        return text;
    }

    private static InputStream buffered(InputStream in) {
        return new BufferedInputStream(in, 1 << 16);
    }

    /** The library's name for the format, or an empty text if it knows none. */
    private static String formatOf(InputStream in) throws IOException {
        // The library reports a failed read as an unknown format, so it is given a copy.
        in.mark(SIGNATURE_BYTES);
        InputStream head = new ByteArrayInputStream(in.readNBytes(SIGNATURE_BYTES));
        in.reset();
        try {
            return CompressorStreamFactory.detect(head);
        } catch (CompressorException notCompressed) {
            try {
                return ArchiveStreamFactory.detect(head);
            } catch (ArchiveException notAnArchive) {
                return "";
            }
        }
    }

    private static Reader decode(InputStream in) throws IOException {
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(text, Charset.forName(requireNonNullElse(text.getBOMCharsetName(), UTF_8.name())));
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
