package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class IntrusiveMpscQueueTest {
    private static final class Message extends MpscLink<Message> {}

    private final IntrusiveMpscQueue<Message> queue = new IntrusiveMpscQueue<>();
    private final Message a = new Message();
    private final Message b = new Message();
    private final Message c = new Message();

    @Test
    void itemsLeaveInOrderOfArrivalAcrossBatches() {
        assertThat(queue.peek()).isNull();
        queue.offer(a);
        queue.offer(b);
        assertThat(queue.peek()).isSameAs(a);
        assertThat(queue.poll()).isSameAs(a);
        queue.offer(c);
        queue.offer(a);
        assertThat(drain(9)).containsExactly(b, c, a);
        assertThat(queue.poll()).isNull();
    }

    @Test
    void aQueuedLinkIsRefusedByEveryQueueUntilItIsPolled() {
        IntrusiveMpscQueue<Message> other = new IntrusiveMpscQueue<>();
        assertThat(queue.tryOffer(a)).isTrue();
        assertThat(a.isLinked()).isTrue();
        assertThat(queue.tryOffer(a)).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> queue.offer(a)).withMessageContaining("already");
        assertThatIllegalStateException().isThrownBy(() -> other.offer(a));
        assertThat(drain(9)).containsExactly(a);
        assertThat(a.isLinked()).isFalse();
        other.offer(a);
        assertThat(other.poll()).isSameAs(a);
    }

    @Test
    void aHeldLinkYieldsItsItem() {
        IntrusiveMpscQueue<String> words = new IntrusiveMpscQueue<>();
        words.offer(MpscLink.of("word"));
        assertThat(words.poll()).isEqualTo("word");
        assertThatNullPointerException().isThrownBy(() -> MpscLink.of(null));
    }

    @Test
    void drainStopsAtItsLimitEvenIfTheActionOffersAgain() {
        queue.offer(a);
        assertThat(drain(0)).isEmpty();
        assertThat(queue.drain(5, queue::offer)).isEqualTo(5);
        assertThatIllegalArgumentException().isThrownBy(() -> drain(-1));
        assertThatNullPointerException().isThrownBy(() -> queue.drain(1, null));
        assertThatNullPointerException().isThrownBy(() -> queue.drain(1, "context", null));
        assertThat(drain(9)).containsExactly(a);
    }

    @Test
    void anActionThatThrowsLosesNoLaterItem() {
        List.of(a, b, c).forEach(queue::offer);
        assertThatIllegalStateException()
                .isThrownBy(() -> queue.drain(9, message -> {
                    throw new IllegalStateException();
                }));
        assertThat(drain(9)).containsExactly(b, c);
    }

    @Test
    void aSecondConsumerIsRefusedUntilTheFirstDetaches() {
        List.of(a, b).forEach(queue::offer);
        assertThat(queue.poll()).isSameAs(a);
        assertThatThrownBy(() -> onAnotherThread(queue::poll)).hasMessageContaining("detachConsumer()");
        queue.detachConsumer();
        assertThat(onAnotherThread(queue::poll)).isSameAs(b);
        assertThatIllegalStateException().isThrownBy(queue::peek);
        assertThatIllegalStateException().isThrownBy(queue::detachConsumer);
    }

    private List<Message> drain(int limit) {
        List<Message> messages = new ArrayList<>();
        assertThat(queue.drain(limit, messages, List::add)).isEqualTo(messages.size());
        return messages;
    }

    private static <T> T onAnotherThread(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start())
                .join();
    }
}
