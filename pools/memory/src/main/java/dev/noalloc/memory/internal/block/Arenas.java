package dev.noalloc.memory.internal.block;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arenas of one heap's regions. It refers to nothing else of the heap, so a cleaner can keep it. */
public final class Arenas {
    private record Piece(Arena arena, long bytes) {}

    private final @Nullable Piece[] byRegion = new Piece[Regions.MAX_REGIONS];

    /** The heap has given these up, but a channel or a native call was still using them. */
    private final List<Piece> inUse = new ArrayList<>();

    private int count;
    private long bytes;

    Arenas() {}

    boolean has(int region) {
        return byRegion[region] != null;
    }

    void put(int region, Arena arena, long regionBytes) {
        byRegion[region] = new Piece(arena, regionBytes);
        count++;
        bytes += regionBytes;
    }

    /** Never fails: memory that is still in use is freed by a later call. */
    void close(int region) {
        closeUnused();
        Piece piece = byRegion[region];
        if (piece != null && !tryClose(piece)) {
            inUse.add(piece);
        }
        byRegion[region] = null;
    }

    /** Returns false if a channel or a native call still uses some of the memory. */
    public boolean closeAll() {
        for (int region = 0; region < byRegion.length; region++) {
            if (has(region)) {
                close(region);
            }
        }
        closeUnused();
        return inUse.isEmpty();
    }

    private void closeUnused() {
        if (!inUse.isEmpty()) {
            inUse.removeIf(this::tryClose);
        }
    }

    private boolean tryClose(Piece piece) {
        try {
            piece.arena.close();
        } catch (IllegalStateException stillInUse) {
            return false;
        }
        count--;
        bytes -= piece.bytes;
        return true;
    }

    /** How many have not been freed. */
    int count() {
        return count;
    }

    /** The memory that has not been freed. */
    public long bytes() {
        return bytes;
    }
}
