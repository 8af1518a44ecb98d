package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.StaleHandleException;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A CharSequence is the user's code, and may free or shrink the collection that is reading it. */
class HostileTextTest {
    private static final String KEY = "a key too long for its entry";

    @Struct
    record Caption(@Struct.Text(32) String text) {}

    private final MemoryManager memory = MemoryManager.create();
    private final GeneralHeap heap = memory.persistent();
    private final NativeList<CaptionView> captions = NativeList.unbound(memory, CaptionView.TYPE);
    private final NativeTextLongMap map = NativeTextLongMap.unbound(memory);

    @AfterEach
    void close() {
        memory.verify();
        memory.closeWithoutLeakCheck();
    }

    @Test
    void aSetterSaysThatItsTextHasFreedTheCollection() {
        freeAtEachCall(text -> captions.values().setText(0, text));
        freeAtEachCall(text -> captions.values().trySetText(0, text));
    }

    @Test
    void aComparisonSaysThatItsTextHasFreedTheCollection() {
        freeAtEachCall(text -> captions.values().compareText(0, text));
        freeAtEachCall(text -> captions.values().textEquals(0, text));
    }

    @Test
    void aTextMapSaysThatItsKeyHasFreedIt() {
        freeAtEachCall(map::get);
        freeAtEachCall(map::remove);
        freeAtEachCall(text -> map.put(text, 2));
        freeAtEachCall(text -> {
            map.clear();
            map.put(text, 2);
        });
    }

    @Test
    void aTextCannotRemoveTheElementThatIsBeingComparedWithIt() {
        create();

        assertThatIllegalStateException()
                .isThrownBy(() -> captions.values().textEquals(0, new Text(3, captions::clear)))
                .withMessageContaining("loop");
        assertThatIllegalStateException()
                .isThrownBy(() -> map.get(new Text(3, map::clear)))
                .withMessageContaining("loop");
        assertThat(captions.values().text(0)).isEqualTo(KEY);
        assertThat(map.get(KEY)).isEqualTo(1);
    }

    @Test
    void aTextThatTriesToRemoveItsElementHalfWayLeavesAnEmptyText() {
        create();

        assertThatIllegalStateException()
                .isThrownBy(() -> captions.values().setText(0, new Text(KEY.length() + 9, captions::clear)))
                .withMessageContaining("loop");
        assertThat(captions.values().text(0)).isEmpty();
        captions.verify();
    }

    @Test
    void aSetterFollowsACollectionThatItsTextMoves() {
        long gap = heap.allocate(4096, 8);
        create();
        heap.free(gap);
        long address = captions.segment().address();
        captions.values().setText(0, "");

        captions.values().setText(0, new Text(KEY.length() + 9, () -> heap.compact(Long.MAX_VALUE)));

        assertThat(captions.segment().address()).isNotEqualTo(address);
        assertThat(captions.values().text(0)).isEqualTo(KEY);
    }

    /** Runs the call once for each time that it asks the text anything, and gives the memory to the system then. */
    private void freeAtEachCall(Consumer<CharSequence> call) {
        create();
        Text harmless = new Text(-1, () -> {});
        call.accept(harmless);
        assertThat(harmless.calls).isGreaterThan(KEY.length());
        for (int when = 0; when < harmless.calls; when++) {
            create();
            Text text = new Text(when, () -> {
                heap.freeAll();
                heap.trim();
            });
            assertThatExceptionOfType(StaleHandleException.class).isThrownBy(() -> call.accept(text));
        }
    }

    private void create() {
        captions.create(heap, 1);
        captions.values().setText(captions.add(), KEY);
        map.create(heap, 1, 0);
        map.put(KEY, 1);
    }

    /** Reads as {@link #KEY}, and acts at one of the calls to it. */
    private static final class Text implements CharSequence {
        private final int when;
        private final Runnable action;
        int calls;

        Text(int when, Runnable action) {
            this.when = when;
            this.action = action;
        }

        private String read() {
            if (calls++ == when) {
                action.run();
            }
            return KEY;
        }

        @Override
        public int length() {
            return read().length();
        }

        @Override
        public char charAt(int index) {
            return read().charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return read().substring(start, end);
        }

        @Override
        public String toString() {
            return read();
        }
    }
}
