package dev.noalloc.assets.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;

/** Reads a zip through Commons Compress. Any thread may open its entries. */
public final class ZipReader implements Closeable {
    private static final int BUFFER_BYTES = 16 << 10;
    private static final Set<Integer> METHODS =
            Set.of(ZipMethod.STORED.getCode(), ZipMethod.DEFLATED.getCode(), ZipMethod.ENHANCED_DEFLATED.getCode());

    private final Path path;
    private final ArchiveChannel channel;
    private final ZipFile zip;

    /** Throws {@link ZipException} unless the archive's whole directory is there. */
    public ZipReader(Path path) throws IOException {
        this.path = path;
        channel = ArchiveChannel.of(path);
        try {
            zip = readDirectory(channel);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private static ZipFile readDirectory(ArchiveChannel channel) throws IOException {
        channel.addReader();
        try {
            // An entry's own header is read as it is opened, so that damage there spares the other entries.
            ZipFile zip = ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setIgnoreLocalFileHeader(true)
                    .get();
            if (!channel.bounds.hasEntryCount(Collections.list(zip.getEntries()).size())) {
                throw new ZipException("the end record counts " + channel.bounds.entryCount() + " entries");
            }
            return zip;
        } catch (IOException | RuntimeException e) {
            ZipException damaged = new ZipException("its zip directory is damaged");
            damaged.initCause(e);
            throw damaged;
        } finally {
            channel.removeReader();
        }
    }

    public List<ZipArchiveEntry> entries() {
        return Collections.list(zip.getEntries());
    }

    /** An entry's name as the archive spells it. */
    public static String spellingOf(ZipArchiveEntry entry) {
        byte[] raw = entry.getRawName();
        CRC32 crc = new CRC32();
        crc.update(raw);
        if (entry.getExtraField(UnicodePathExtraField.UPATH_ID) instanceof UnicodePathExtraField translation
                && translation.getNameCRC32() == crc.getValue()) {
            return new String(translation.getUnicodeName(), UTF_8);
        }
        return decode(raw);
    }

    /** Many tools write UTF-8 without setting its flag. Text in the old code page is hardly ever valid UTF-8. */
    public static String decode(byte[] name) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(name)).toString();
        } catch (CharacterCodingException e) {
            return new String(name, Charset.forName("IBM437"));
        }
    }

    public String describe(ZipArchiveEntry entry) {
        return "entry \"" + spellingOf(entry) + "\" of archive " + path;
    }

    public CheckedEntry open(ZipArchiveEntry entry) throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new ZipException(describe(entry) + " is encrypted; pack it without a password");
        }
        if (!METHODS.contains(entry.getMethod())) {
            ZipMethod method =
                    Objects.requireNonNullElse(ZipMethod.getMethodByCode(entry.getMethod()), ZipMethod.UNKNOWN);
            throw new ZipException(describe(entry) + " is compressed with method " + entry.getMethod() + " (" + method
                    + "); pack it with Deflate, or store it");
        }
        channel.addReader();
        // Commons Compress locks the channel while it reads an entry's bytes, but not while it reads the header.
        synchronized (channel) {
            try {
                InputStream in = new EntryStream(zip.getInputStream(entry), entry.getSize());
                return new CheckedEntry(in, describe(entry), entry.getSize(), entry.getCrc());
            } catch (IOException | RuntimeException e) {
                channel.removeReader();
                throw CheckedEntry.damaged(describe(entry), "its header is not where the directory says");
            }
        }
    }

    /** Streams that are open may still be read. */
    @Override
    public void close() throws IOException {
        zip.close();
    }

    /** Only its {@link CheckedEntry} closes it, and only once. */
    private final class EntryStream extends BufferedInputStream {
        EntryStream(InputStream in, long sizeBytes) {
            super(in, Math.clamp(sizeBytes, 1, BUFFER_BYTES));
        }

        @Override
        public void close() throws IOException {
            try {
                super.close();
            } finally {
                channel.removeReader();
            }
        }
    }
}
