package dev.noalloc.assets.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * An archive's entry, checked against its size and CRC. The check comes with the last byte, since a loader may never read
 * past that. Closing reads whatever is left.
 */
public final class CheckedEntry extends InputStream {
    private final InputStream in;
    private final String description;
    private final long expectedCrc;
    private final CRC32 crc = new CRC32();
    private final byte[] one = new byte[1];
    private long remaining;
    private boolean closed;
    private @Nullable String damage;

    public CheckedEntry(InputStream in, String description, long sizeBytes, long expectedCrc) {
        this.in = in;
        this.description = description;
        this.expectedCrc = expectedCrc;
        remaining = sizeBytes;
    }

    static ZipException damaged(String description, String how) {
        return new ZipException(description + " is damaged: " + how + "; get a good copy of the archive");
    }

    @Override
    public int read() throws IOException {
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        throwIfDamaged();
        int wanted = (int) Math.min(length, remaining);
        if (closed && wanted > 0) {
            throw new IOException("the stream of " + description + " is closed");
        }
        try {
            int count = in.readNBytes(into, offset, wanted);
            crc.update(into, offset, count);
            remaining -= count;
            if (count < wanted) {
                damage = "it ends " + remaining + " bytes early";
            } else if (remaining == 0 && crc.getValue() != expectedCrc) {
                damage = "its bytes do not match its CRC";
            }
        } catch (IOException e) {
            damage = "it cannot be unpacked (" + e.getMessage() + ")";
        }
        throwIfDamaged();
        return wanted == 0 && length > 0 ? -1 : wanted;
    }

    @Override
    public int available() {
        return (int) Math.min(remaining, Integer.MAX_VALUE);
    }

    public void throwIfDamaged() throws ZipException {
        if (damage != null) {
            throw damaged(description, damage);
        }
    }

    /** Closes without the check, for a stream whose bytes nobody has used. */
    public void abandon() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            in.close();
        } catch (IOException ignored) {
            // Nothing was read, so nothing is lost.
        }
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            try (in) {
                if (damage == null && (remaining > 0 || crc.getValue() != expectedCrc)) {
                    transferTo(OutputStream.nullOutputStream());
                }
            } finally {
                closed = true;
            }
        }
    }
}
