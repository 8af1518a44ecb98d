package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The build runs this, like all the tests here, on both back ends. */
class DirectAccessTest {
    private static final int BUDGET = 64 << 20;

    @Test
    void onlyTheFlagGivesDirectAccess() {
        try (MemoryManager memory = MemoryManager.create()) {
            NativeIntArray.allocate(memory.temp(), 1).set(0, 1);
        }
        boolean flag = ManagementFactory.getRuntimeMXBean()
                .getInputArguments()
                .contains("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED");
        assertThat(MemoryManager.hasDirectAccess()).isEqualTo(flag);
        // A restricted call would have warned, and enabled native access from then on.
        assertThat(Header.class.getModule().isNativeAccessEnabled()).isFalse();
    }

    @Test
    void aStructViewFollowsItsContainerBetweenASharedHeapAndAnother() {
        try (MemoryManager memory = withSharedHeap();
                var shared = NativeArray.allocate(memory.generalHeap("shared"), DotView.TYPE, 1);
                var own = NativeArray.allocate(memory.persistent(), DotView.TYPE, 1)) {
            var either = NativeArray.unbound(memory, DotView.TYPE);
            DotView dots = either.values();

            either.bind(own.handle());
            dots.setKey(0, (short) 1);
            either.bind(shared.handle());
            dots.setKey(0, (short) 2);

            assertThat(own.values().key(0)).isEqualTo((short) 1);
            assertThat(shared.values().key(0)).isEqualTo((short) 2);
            assertThat(either.readOnly().values().key(0)).isEqualTo((short) 2);
        }
    }

    /** As a thread would that passed the checks just before another closed the heap, with the length of a later list. */
    @Test
    void anAccessToASharedHeapThatPassedTheChecksTooEarlyCannotCrash() {
        MemoryManager memory = withSharedHeap();
        NativeIntArray array = NativeIntArray.allocate(memory.generalHeap("shared"), 4);
        MemorySegment segment = array.segment();
        Header checked = array.checkWriteAt(0);
        array.close();
        memory.close();

        assertThat(segment.scope().isAlive()).isFalse();
        if (MemoryManager.hasDirectAccess()) {
            checked.storeInt(BUDGET - Integer.BYTES, 7);
            assertThat(checked.loadInt(BUDGET - Integer.BYTES)).isEqualTo(7);
        } else {
            assertThatIllegalStateException().isThrownBy(() -> checked.storeInt(0, 7));
        }
    }

    @Test
    void aSharedHeapThatIsTrimmedAgainAndAgainStartsEachRegionWithZerosInTheSameMemory() {
        try (MemoryManager memory = withSharedHeap()) {
            GeneralHeap heap = memory.generalHeap("shared");
            Set<Long> addresses = new HashSet<>();
            for (int round = 0; round < 5; round++) {
                try (NativeIntArray array = NativeIntArray.allocate(heap, 1000)) {
                    addresses.add(array.segment().address());
                    assertThat(array.toArray()).containsOnly(0);
                    array.fill(-1);
                }
                heap.trim();
                assertThat(heap.stats().reservedBytes()).isZero();
            }
            assertThat(addresses).hasSizeLessThanOrEqualTo(MemoryManager.hasDirectAccess() ? 1 : 5);
        }
    }

    private static MemoryManager withSharedHeap() {
        return MemoryManager.builder().sharedHeap("shared", BUDGET).build();
    }
}
