package dev.noalloc.memory.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.internal.block.Handles;
import org.junit.jupiter.api.Test;

class ValueTableTest {
    private final ValueTable table = new ValueTable();
    private final ValueGroup names = new ValueGroup("names", null);

    @Test
    void aRefusalSaysWhatTheHandleIs() {
        long handle = table.add(names, "a");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> table.get(names, 0))
                .withMessage("managed values \"names\" was given the null handle");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> table.get(new ValueGroup("paths", null), handle))
                .withMessage("value 0x%x belongs to managed values \"names\", not to managed values \"paths\"", handle);
    }

    @Test
    void aRemovedValueIsLetGo() {
        long handle = table.add(names, "a");

        table.remove(names, handle);

        assertThat(table.slots.values).containsOnlyNulls();
        assertThat(table.slots.group(table.slots.groups.length)).isNull();
    }

    @Test
    void theValuesThatARestoreReplacedAreLetGo() {
        for (int i = 0; i < 40; i++) {
            table.add(names, i);
        }
        ValueReader reader = new ValueReader(table);
        ValueSlots replaced = table.slots;

        reader.commit();
        reader.dropStaged();

        assertThat(replaced.values).containsOnlyNulls();
    }

    @Test
    void verifyFindsALiveHandleWithNoValue() {
        table.register(names);
        long handle = table.add(names, "a");
        table.verify();

        table.slots.put(Handles.slot(handle), null, null);

        assertThatIllegalStateException().isThrownBy(table::verify).withMessageContaining("its handle differ");
    }
}
