package dev.noalloc.model.pools;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.pools.Pooled;
import dev.noalloc.pools.SharedPool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Inside Lincheck the checks are plain, since it would instrument and interleave all of AssertJ. */
class SharedPoolConcurrencyTest {
    private static final int INTERLEAVINGS = 100;

    private static final class Token extends Pooled {
        // Plain fields: the pool alone orders the threads that touch them.
        int holders;
        int resets;
        int disposals;

        @Override
        protected void reset() {
            resets++;
        }

        @Override
        protected void dispose() {
            disposals++;
        }
    }

    @Test
    void ofTwoRacingReleasesExactlyOneSucceeds() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            SharedPool<Token> pool = SharedPool.fixed(1, Token::new);
            Token token = pool.acquire();
            AtomicInteger refused = new AtomicInteger();
            Runnable release = () -> countRefusal(refused, () -> pool.release(token));
            race(release, release);
            check(refused.get() == 1 && token.resets == 1 && pool.freeCount() == 1);
        });
    }

    /** The threads never hold more than there is, so a refusal would be a missed object. */
    @Test
    void noObjectIsLentTwiceOrMissed() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> churn(SharedPool.fixed(6, Token::new), 3));
    }

    /** The ABA case. Of six objects, the last two made are on the stack. */
    @Test
    void aPopIsNotFooledByATopThatLeftAndCameBack() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            List<Token> made = new ArrayList<>();
            SharedPool<Token> pool = SharedPool.fixed(6, () -> {
                made.add(new Token());
                return made.getLast();
            });
            made.forEach(token -> pool.acquire());
            made.subList(4, 6).forEach(pool::release);
            race(pool::tryAcquire, () -> {
                Token top = pool.acquire();
                pool.tryAcquire();
                pool.release(top);
            });
            pool.verify();
        });
    }

    @Test
    void anObjectReleasedDuringCloseIsDisposedOfOnce() {
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            SharedPool<Token> pool = SharedPool.fixed(1, Token::new);
            Token token = pool.acquire();
            race(() -> pool.release(token), () -> countRefusal(new AtomicInteger(), pool::close));
            check(token.disposals == 1);
        });
    }

    /** A lost wake-up would leave a borrower waiting for longer than the test may take. */
    @Test
    @Timeout(60)
    void tenThousandVirtualThreadsShareSevenObjects() throws Exception {
        AtomicInteger made = new AtomicInteger();
        SharedPool<Token> pool = SharedPool.fixed(7, () -> {
            made.incrementAndGet();
            return new Token();
        });
        Callable<Integer> borrow = () -> {
            Token token = pool.tryAcquire(10, MINUTES);
            int holders = ++token.holders;
            Thread.sleep(0, 1000);
            token.holders--;
            pool.release(token);
            return holders;
        };
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Integer> holders : threads.invokeAll(Collections.nCopies(10_000, borrow))) {
                assertThat(holders.get()).isOne();
            }
        }
        pool.verify();
        assertThat(pool.freeCount()).isEqualTo(made.get()).isEqualTo(7);
    }

    /** Two threads each take {@code loans} objects, and return them in the order taken, borrowing again on the way. */
    private static void churn(SharedPool<Token> pool, int loans) {
        AtomicInteger passed = new AtomicInteger();
        Runnable borrow = () -> {
            Token[] held = new Token[loans];
            for (int i = 0; i < loans; i++) {
                held[i] = pool.acquire();
                passed.addAndGet(++held[i].holders == 1 ? 1 : 0);
            }
            for (Token token : held) {
                token.holders--;
                pool.release(token);
                pool.release(pool.acquire());
            }
            passed.incrementAndGet();
        };
        race(borrow, borrow);
        pool.verify();
        check(passed.get() == 2 * (loans + 1) && pool.freeCount() == pool.capacity());
    }

    private static void race(Runnable one, Runnable other) {
        Thread first = new Thread(one);
        Thread second = new Thread(other);
        first.start();
        second.start();
        try {
            first.join();
            second.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static void countRefusal(AtomicInteger refused, Runnable call) {
        try {
            call.run();
        } catch (IllegalStateException e) {
            refused.incrementAndGet();
        }
    }

    private static void check(boolean holds) {
        if (!holds) {
            throw new AssertionError("see the interleaving");
        }
    }
}
