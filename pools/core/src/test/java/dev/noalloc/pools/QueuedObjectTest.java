package dev.noalloc.pools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.intrusive.IntrusiveList;
import dev.noalloc.intrusive.IntrusiveMpscQueue;
import dev.noalloc.intrusive.ListLink;
import dev.noalloc.intrusive.MpscLink;
import org.junit.jupiter.api.Test;

class QueuedObjectTest {
    static final class Message extends Pooled {
        final MpscLink<Message> inMailbox = MpscLink.of(this);
        final ListLink<Message> inLog = ListLink.of(this);
        int code;

        @Override
        protected void reset() {
            code = 0;
        }
    }

    private final IntrusiveMpscQueue<Message> mailbox = new IntrusiveMpscQueue<>();
    private final IntrusiveList<Message> log = new IntrusiveList<>();

    private Message send(Message message) {
        message.code = 7;
        log.addLast(message.inLog);
        mailbox.offer(message.inMailbox);
        return message;
    }

    private void assertRefusedUntilPolled(Message message, Runnable release, Runnable discard) {
        assertThatThrownBy(release::run)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("MPSC queue");
        assertThatThrownBy(discard::run)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("MPSC queue");
        assertThat(message.code).isEqualTo(7);
        assertThat(log.size()).isOne();

        assertThat(mailbox.poll()).isSameAs(message);
        release.run();
        assertThat(log.size()).isZero();
    }

    @Test
    void anObjectPoolRefusesAnObjectThatIsQueued() {
        ObjectPool<Message> pool = ObjectPool.fixed(1, Message::new);
        Message message = send(pool.acquire());

        assertThatThrownBy(pool::acquireOrRecycleOldest).hasMessageContaining("MPSC queue");
        assertRefusedUntilPolled(message, () -> pool.release(message), () -> pool.discard(message));
    }

    @Test
    void aSharedPoolRefusesAnObjectThatIsQueued() {
        SharedPool<Message> pool = SharedPool.fixed(1, Message::new);
        Message message = send(pool.acquire());

        assertRefusedUntilPolled(message, () -> pool.release(message), () -> pool.discard(message));
    }
}
