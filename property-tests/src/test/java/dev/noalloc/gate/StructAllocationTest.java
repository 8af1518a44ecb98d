package dev.noalloc.gate;

import static dev.noalloc.gate.AllocationGate.assertNoAllocation;

import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.MemoryManager;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("allocation")
@SuppressWarnings("ArrayRecordComponent") // inline arrays are under test
class StructAllocationTest {
    enum Stance {
        IDLE,
        ALERT
    }

    @Struct
    record Stamp(boolean set, byte b, short s, char c, long l, float f, double d) {}

    @Struct
    record Guard(
            Stance stance,
            Stamp seen,
            @Struct.Length(2) int[] post,
            @Struct.Capacity(2) Stamp[] log) {}

    @Test
    void everyAccessorButThoseThatReturnACopy() {
        Stamp stamp = new Stamp(true, (byte) 1, (short) 2, 'c', 3, 4, 5);
        Guard guard = new Guard(Stance.ALERT, stamp, new int[2], new Stamp[] {stamp});
        try (MemoryManager memory = MemoryManager.create()) {
            GuardView v = NativeArray.allocate(memory.temp(), GuardView.TYPE, 2).values();
            assertNoAllocation(() -> {
                v.set(0, guard);
                v.copyFrom(1, v, 0);
                v.setStance(1, v.stance(0));
                v.setSeenSet(1, v.seenSet(0));
                v.setSeenD(1, v.seenD(0) + v.seenF(0) + v.seenB(0) + v.seenS(0) + v.seenC(0));
                v.setPost(1, 1, v.post(0, 0));
                v.setLogL(1, v.addToLog(1), v.logL(0, 0));
                v.removeFromLog(1, 0);
                v.tryAddToLog(1, stamp);
                v.clearLog(1);
            });
        }
    }
}
