package dev.noalloc.memory.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessGuardTest {
    private record Holder(int denied) implements AccessGuard.Claim {
        @Override
        public IllegalStateException refusal(String subject, boolean write) {
            return new IllegalStateException((write ? "writing " : "reading ") + subject);
        }
    }

    private final AccessGuard guard = new AccessGuard("the heap", false);

    @BeforeEach
    void attach() {
        guard.setThread(Thread.currentThread());
    }

    private void assertWrongThread(String reason) {
        assertThat(guard.isCurrent()).isFalse();
        assertThat(guard.admitsCaller()).isFalse();
        assertThatExceptionOfType(WrongThreadException.class)
                .isThrownBy(() -> guard.check(false))
                .withMessageContaining(reason);
    }

    @Test
    void aClaimEndsTheFastPathAndRefusesOnlyWhatItDenies() {
        guard.setClaim(new Holder(Gate.WRITES));
        assertThat(guard.isCurrent()).isFalse();
        assertThatNoException().isThrownBy(() -> guard.check(false));
        assertThatIllegalStateException().isThrownBy(() -> guard.check(true)).withMessage("writing the heap");

        guard.setClaim(new Holder(Gate.ANY));
        assertThatIllegalStateException().isThrownBy(() -> guard.check(false)).withMessage("reading the heap");

        guard.setClaim(null);
        assertThat(guard.isCurrent()).isTrue();
    }

    @Test
    void theOwnerIsAStrangerWhileItRunsAJobsBody() {
        guard.setSuspended(true);
        assertWrongThread("cannot be used in a job's body");

        guard.setSuspended(false);
        assertThat(guard.isCurrent()).isTrue();
        assertThat(guard.admitsCaller()).isTrue();
    }

    @Test
    void aWrongThreadIsToldHowToGetTheHeap() {
        guard.setThread(new Thread(() -> {}, "loader"));
        assertWrongThread("belongs to thread \"loader\"");
        assertWrongThread("that thread has ended");

        guard.setThread(null);
        assertWrongThread("attached to no thread");

        guard.lendToJobs();
        assertWrongThread("call temp() in each body");
    }

    @Test
    void aSharedHeapAdmitsEveryThreadUntilItIsClosed() {
        AccessGuard shared = new AccessGuard("the heap", true);
        shared.setThread(new Thread(() -> {}));
        assertThat(shared.admitsCaller()).isTrue();
        assertThat(shared.isClosed()).isFalse();

        shared.close();

        assertThat(shared.admitsCaller()).isFalse();
        assertThat(shared.isClosed()).isTrue();
        assertThatIllegalStateException().isThrownBy(shared::checkThread).withMessage("the heap is closed");
    }
}
