package dev.noalloc.memory.internal;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.jspecify.annotations.Nullable;

/** One piece of native memory, with every view of it made up front, because making one allocates. */
public final class Region {
    public static final Region NONE = new Region(MemorySegment.NULL);

    /** A buffer has an {@code int} index, so a larger region is seen through several. */
    static final int WINDOW_BYTES = 1 << 30;

    public final MemorySegment segment;

    // Null if one window does not cover the region.
    final @Nullable FloatBuffer floats;
    final @Nullable DoubleBuffer doubles;

    private final int windowBytes;
    private final ByteBuffer[] windows;

    public Region(MemorySegment segment) {
        this(segment, WINDOW_BYTES);
    }

    Region(MemorySegment segment, int windowBytes) {
        this.segment = segment;
        this.windowBytes = windowBytes;
        windows = new ByteBuffer[(int) Math.ceilDiv(segment.byteSize(), windowBytes)];
        for (int i = 0; i < windows.length; i++) {
            long start = (long) i * windowBytes;
            windows[i] = segment.asSlice(start, Math.min(windowBytes, segment.byteSize() - start))
                    .asByteBuffer()
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
        floats = windows.length == 1 ? windows[0].asFloatBuffer() : null;
        doubles = windows.length == 1 ? windows[0].asDoubleBuffer() : null;
    }

    /** Takes {@code bytes} from the buffer's position and advances it. The caller has checked both ranges. */
    public void copyFrom(long offset, ByteBuffer source, int bytes) {
        int position = source.position();
        for (int done = 0, step; done < bytes; done += step) {
            int start = (int) ((offset + done) % windowBytes);
            step = Math.min(bytes - done, windowBytes - start);
            windows[(int) ((offset + done) / windowBytes)].put(start, source, position + done, step);
        }
        source.position(position + bytes);
    }

    /** Puts {@code bytes} at the buffer's position and advances it. The caller has checked both ranges. */
    public void copyTo(long offset, ByteBuffer target, int bytes) {
        int position = target.position();
        for (int done = 0, step; done < bytes; done += step) {
            int start = (int) ((offset + done) % windowBytes);
            step = Math.min(bytes - done, windowBytes - start);
            target.put(position + done, windows[(int) ((offset + done) / windowBytes)], start, step);
        }
        target.position(position + bytes);
    }
}
