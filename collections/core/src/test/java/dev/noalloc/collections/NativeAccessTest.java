package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.internal.BlockMemory;
import dev.noalloc.memory.internal.Header;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

/** The build runs this, like all the tests here, with and without native access. */
class NativeAccessTest {
    @Test
    void onlyTheFlagEnablesNativeAccess() {
        try (MemoryManager memory = MemoryManager.create()) {
            NativeIntArray.allocate(memory.temp(), 1).set(0, 1);
        }
        boolean flag =
                ManagementFactory.getRuntimeMXBean().getInputArguments().contains("--enable-native-access=ALL-UNNAMED");
        assertThat(BlockMemory.BY_ADDRESS).isEqualTo(flag);
        // A restricted call without the flag would have warned, and enabled access from then on.
        assertThat(BlockMemory.class.getModule().isNativeAccessEnabled()).isEqualTo(flag);
    }

    @Test
    void aStructViewFollowsItsContainerBetweenASharedHeapAndAnother() {
        try (MemoryManager memory =
                        MemoryManager.builder().sharedHeap("shared", 1 << 16).build();
                var shared = NativeArray.allocate(memory.generalHeap("shared"), DotView.TYPE, 1);
                var own = NativeArray.allocate(memory.persistent(), DotView.TYPE, 1)) {
            var either = NativeArray.unbound(memory, DotView.TYPE);
            DotView dots = either.values();

            either.bind(own.handle());
            dots.setKey(0, (short) 1);
            assertThat(dots.direct()).isEqualTo(BlockMemory.BY_ADDRESS);
            either.bind(shared.handle());
            dots.setKey(0, (short) 2);
            assertThat(dots.direct()).isFalse();

            assertThat(own.values().key(0)).isEqualTo((short) 1);
            assertThat(shared.values().key(0)).isEqualTo((short) 2);
        }
    }

    @Test
    void anAccessToASharedHeapThatPassedOurChecksTooEarlyIsStoppedByTheJdk() {
        MemoryManager memory =
                MemoryManager.builder().sharedHeap("shared", 1 << 16).build();
        NativeIntArray array = NativeIntArray.allocate(memory.generalHeap("shared"), 4);
        Header checked = array.checkWriteAt(0);
        array.close();
        memory.close();

        assertThatIllegalStateException().isThrownBy(() -> checked.setInt(0, 1));
        assertThatIllegalStateException().isThrownBy(() -> checked.floatAt(0));
        // A view's guess that it may go by address is no licence.
        assertThatIllegalStateException().isThrownBy(() -> checked.getInt(0, true));
        assertThatIllegalStateException().isThrownBy(() -> checked.setInt(0, true, 1));
    }
}
