package dev.noalloc.collections;

import dev.noalloc.collections.internal.layout.DenseLayout;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import dev.noalloc.memory.internal.Region;
import java.lang.foreign.Arena;

/** One struct outside every heap, in which to spell out a key. No snapshot, budget or job concerns it. */
final class ScratchStruct extends NativeCollection {
    private final StructType<?> type;

    private ScratchStruct(ManagerAccess manager, StructType<?> type) {
        super(manager, DenseLayout.ofArray(StructType.elementOf(type)));
        this.type = type;
        Gate anyThread = new Gate(true);
        anyThread.admit(Thread.currentThread(), 0);
        Header h = Header.create(manager.noHeader().heap, manager.noHeader().owner, anyThread);
        h.bytes = type.stride();
        // Native, since one segment on the Java heap would slow the accessors that all structs share.
        h.moveTo(new Region(Arena.ofAuto().allocate(type.stride(), type.alignment())), 0);
        h.type = layout.type;
        h.setStamp(1);
        h.capacity = 1;
        h.length = 1;
        point(h);
    }

    /** A view of one zeroed element, which lasts as long as the view does. */
    static <V extends StructView> V newView(ManagerAccess manager, StructType<V> type) {
        return type.newView(new ScratchStruct(manager, type), true);
    }

    @Override
    ScratchStruct twin() {
        return new ScratchStruct(manager, type);
    }

    @Override
    void appendElement(StringBuilder text, int index) {
        text.append(type.newView(this, false).toString(index));
    }
}
