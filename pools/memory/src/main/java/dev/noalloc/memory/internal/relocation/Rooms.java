package dev.noalloc.memory.internal.relocation;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.memory.internal.bump.BumpTable;
import dev.noalloc.memory.internal.bump.StackAllocator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Places the rooms of one end of a stack, among the user's own blocks and marks.
 *
 * <p>Rooms have no rows in the end's table. They lie above a {@link BumpTable#FREED} row, which the user can neither
 * free nor rewind past. That row is a scope's fence, or else a <em>cover</em> that is there for the rooms alone.
 *
 * <p>Rooms usually come and go in stack order. Once they have not, each {@link #settle} slides them down over the gaps.
 * A held block and the user's own cannot slide, so a hole may stay below one. New rooms fill those holes first.
 */
final class Rooms {
    /** Bounds in bytes from this end of the stack. */
    private static final class Span {
        long base;
        final long top;

        Span(long base, long top) {
            this.base = base;
            this.top = top;
        }
    }

    private final StackAllocator end;
    private final BumpTable table;
    private final int number;

    /** Oldest first. Until the end is out of order, that is also lowest first. */
    private final IntrusiveList<Room> rooms = new IntrusiveList<>();

    /** Lowest first. Each is filled from its base. */
    private final List<Span> holes = new ArrayList<>();

    private boolean outOfOrder;

    Rooms(StackAllocator end) {
        this.end = end;
        table = end.table;
        number = end.downward ? 1 : 0;
    }

    int count() {
        return rooms.size();
    }

    void markOutOfOrder() {
        outOfOrder = true;
    }

    /** The bytes in holes, which only a block that fits in one can use. */
    long holeBytes() {
        return holes.stream().mapToLong(hole -> hole.top - hole.base).sum();
    }

    boolean isNewest(RelocatableBlock block) {
        Room newest = rooms.last();
        return newest != null && newest.block == block;
    }

    /** False if there is no room. */
    boolean add(Room room, long bytes, long alignment) {
        if (!place(room, bytes, alignment)) {
            return false;
        }
        rooms.addLast(room.link);
        return true;
    }

    void removeRoomOf(RelocatableBlock block) {
        Room room = block.rooms[number];
        if (room != null) {
            rooms.remove(room.link);
            block.rooms[number] = null;
        }
    }

    /** Makes a room's bytes free at once, if the top or a hole begins where it ends. */
    void giveBack(Room room) {
        moveBoundary(room.top, room.base);
    }

    /** Finds another place for a room, which may overlap its old one. False, with nothing changed, if there is none. */
    boolean resize(Room room, long bytes, long alignment) {
        boolean given = moveBoundary(room.top, room.base);
        if (place(room, bytes, alignment)) {
            return true;
        }
        if (given) {
            moveBoundary(room.base, room.top);
        }
        return false;
    }

    private boolean moveBoundary(long from, long to) {
        for (Span hole : holes) {
            if (hole.base == from && Math.max(from, to) <= hole.top) {
                hole.base = to;
                return true;
            }
        }
        boolean atTop = table.top == from && isCovered();
        if (atTop) {
            table.top = to;
        }
        return atTop;
    }

    private boolean place(Room room, long bytes, long alignment) {
        if (bytes == 0) {
            room.makeEmpty();
            return true;
        }
        for (Span hole : holes) {
            if (placeIn(hole, room, bytes, alignment)) {
                return true;
            }
        }
        long position = end.fit(table.top, bytes, alignment);
        if (position == StackAllocator.NO_ROOM || !cover()) {
            return false;
        }
        room.position = position;
        room.base = table.top;
        end.occupy(position, bytes);
        room.top = table.top;
        return true;
    }

    private boolean placeIn(Span hole, Room room, long bytes, long alignment) {
        long position = end.fit(hole.base, bytes, alignment);
        if (position == StackAllocator.NO_ROOM || end.topAfter(position, bytes) > hole.top) {
            return false;
        }
        room.position = position;
        room.base = hole.base;
        room.top = end.topAfter(position, bytes);
        hole.base = room.top;
        return true;
    }

    private boolean isCovered() {
        return table.last != BumpTable.NONE && table.kind(table.last) == BumpTable.FREED;
    }

    /** False if the table has no row left. */
    private boolean cover() {
        return isCovered() || end.take(BumpTable.FREED, 0, 1) != BumpTable.NONE;
    }

    /** Lowers the top to the highest room, or to the user's highest block. */
    void settle() {
        holes.clear();
        outOfOrder &= !rooms.isEmpty();
        long highest = outOfOrder ? slideDown() : topOfNewest();
        while (isCovered() && !table.isFence(table.last) && highest <= table.previousTop(table.last)) {
            end.pop(table.last);
        }
        long floor = floor();
        if (highest > floor && !cover()) {
            throw end.outOfRows();
        }
        table.top = Math.max(floor, highest);
    }

    private long topOfNewest() {
        Room room = rooms.last();
        while (room != null && room.top == 0) {
            room = rooms.before(room.link);
        }
        return room == null ? 0 : room.top;
    }

    /** Where the user's highest block or mark ends. */
    private long floor() {
        long floor = table.top;
        for (int row = table.last; row != BumpTable.NONE && table.kind(row) == BumpTable.FREED; ) {
            floor = table.previousTop(row);
            row = table.below(row);
        }
        return floor;
    }

    /**
     * Moves each room that can move to the lowest gap that fits it, and returns the highest room's top. The lowest
     * room goes first, and at worst fits in its own gap, so no copy overwrites a room that has yet to move.
     */
    private long slideDown() {
        List<Room> movable = new ArrayList<>();
        List<Span> fixed = userSpans();
        long highest = 0;
        for (Room room : rooms) {
            if (room.block.size() == 0) {
                room.makeEmpty();
            } else if (room.block.liesIn(room) && room.block.isHeld()) {
                room.top = end.topAfter(room.position, room.block.size());
                room.base = room.top - room.block.size();
                fixed.add(new Span(room.base, room.top));
                highest = Math.max(highest, room.top);
            } else {
                movable.add(room);
            }
        }
        List<Span> gaps = gapsAround(fixed);
        movable.sort(Comparator.comparingLong(room -> room.top));
        for (Room room : movable) {
            slide(room, gaps);
            highest = Math.max(highest, room.top);
        }
        gaps.removeLast();
        gaps.removeIf(gap -> gap.base == gap.top);
        holes.addAll(gaps);
        return highest;
    }

    private void slide(Room room, List<Span> gaps) {
        RelocatableBlock block = room.block;
        int gap = 0;
        while (!placeIn(gaps.get(gap), room, block.size(), block.alignment())) {
            gap++;
        }
        if (block.liesIn(room)) {
            block.moveTo(room.position);
        }
    }

    /** What each run of the user's own rows takes. */
    private List<Span> userSpans() {
        List<Span> spans = new ArrayList<>();
        long top = table.top;
        for (int row = table.last; row != BumpTable.NONE; row = table.below(row)) {
            long base = table.kind(row) == BumpTable.MARK ? table.position(row) : table.previousTop(row);
            if (table.kind(row) != BumpTable.FREED) {
                spans.add(new Span(base, top));
            }
            top = base;
        }
        return spans;
    }

    /** Lowest first. The last has no upper bound. */
    private static List<Span> gapsAround(List<Span> fixed) {
        fixed.removeIf(span -> span.base == span.top);
        fixed.sort(Comparator.comparingLong(span -> span.base));
        List<Span> gaps = new ArrayList<>();
        long base = 0;
        for (Span span : fixed) {
            if (span.base > base) {
                gaps.add(new Span(base, span.base));
            }
            base = span.top;
        }
        gaps.add(new Span(base, Long.MAX_VALUE));
        return gaps;
    }

    void verify() {
        rooms.verify();
        List<Span> spans = userSpans();
        spans.addAll(holes);
        for (Room room : rooms) {
            RelocatableBlock block = room.block;
            long top = end.topAfter(room.position, block.size());
            invariant(block.rooms[number] == room, "a room outlived its block", block.slot);
            boolean inside = top <= room.top && top - block.size() >= room.base;
            invariant(inside || block.size() == 0, "a block leaves its room", block.slot);
            invariant(room.top <= table.top, "a room lies above the top", block.slot);
            spans.add(new Span(room.base, room.top));
        }
        spans.removeIf(span -> span.base == span.top);
        spans.sort(Comparator.comparingLong(span -> span.base));
        long top = 0;
        for (Span span : spans) {
            invariant(span.base >= top && span.top <= table.top, "a room overlaps something else", span.base);
            top = span.top;
        }
    }
}
