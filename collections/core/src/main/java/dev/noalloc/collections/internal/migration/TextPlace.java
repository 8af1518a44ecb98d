package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Sequence;
import dev.noalloc.memory.internal.Bytes;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An inline text. */
final class TextPlace extends LeafPlace {
    /** Where one is missing, it is the other. */
    private final Sequence from;

    private final Sequence to;

    TextPlace(@Nullable Sequence saved, @Nullable Sequence today, String path) {
        super(saved, today, path);
        from = Objects.requireNonNull(saved != null ? saved : today);
        to = today != null ? today : from;
    }

    @Override
    Object getSaved(MemorySegment segment, long at, int stage) {
        return from.text(segment, at);
    }

    @Override
    Object zero(int stage) {
        return "";
    }

    @Override
    void writeSaved(MemorySegment source, long sourceAt, MemorySegment segment, long at) {
        int size = from.size(source, sourceAt);
        if (size > to.count()) {
            throw ItemsPlace.noRoom(path, size + " bytes", to);
        }
        store(source.asSlice(from.itemAt(sourceAt, 0), size), segment, at);
    }

    @Override
    boolean writeGiven(Given given, MemorySegment segment, long at) {
        if (!(given.value() instanceof String text)
                || !StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            return false;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (bytes.length > to.count()) {
            return false;
        }
        store(MemorySegment.ofArray(bytes), segment, at);
        return true;
    }

    private void store(MemorySegment bytes, MemorySegment segment, long at) {
        if (to.isBounded()) {
            segment.set(Bytes.INT, at, (int) bytes.byteSize());
        }
        MemorySegment.copy(bytes, 0, segment, to.itemAt(at, 0), bytes.byteSize());
    }
}
