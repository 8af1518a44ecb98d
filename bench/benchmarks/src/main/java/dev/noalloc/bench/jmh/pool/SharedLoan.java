package dev.noalloc.bench.jmh.pool;

import dev.noalloc.bench.jmh.Ours;
import dev.noalloc.bench.jmh.Peer;
import dev.noalloc.bench.jmh.PollutedObjects;
import dev.noalloc.pools.SharedPool;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import stormpot.Allocator;
import stormpot.Expiration;
import stormpot.Pool;
import stormpot.PoolTap;
import stormpot.Poolable;
import stormpot.Slot;
import stormpot.Timeout;

/** Acquires an object, writes to it, resets it and releases it. The subclasses set the number of threads. */
public abstract class SharedLoan extends PollutedObjects {
    private static final int CAPACITY = 64;

    @State(Scope.Benchmark)
    public static class Noalloc {
        final SharedPool<Particle.Checked> pool = SharedPool.fixed(CAPACITY, Particle.Checked::new);
    }

    static final class StormpotParticle extends Particle implements Poolable {
        private final Slot slot;

        StormpotParticle(Slot slot) {
            this.slot = slot;
        }

        @Override
        public void release() {
            reset();
            slot.release(this);
        }
    }

    /** With no expiry or leak detection, and padded for speed rather than packed. */
    @State(Scope.Benchmark)
    public static class Stormpot {
        private static final Timeout TIMEOUT = new Timeout(10, TimeUnit.SECONDS);

        final Pool<StormpotParticle> pool = Pool.fromInline(new Allocator<StormpotParticle>() {
                    @Override
                    public StormpotParticle allocate(Slot slot) {
                        return new StormpotParticle(slot);
                    }

                    @Override
                    public void deallocate(StormpotParticle particle) {}
                })
                .setSize(CAPACITY)
                .setExpiration(Expiration.never())
                .setPreciseLeakDetectionEnabled(false)
                .setOptimizeForReducedMemoryUsage(false)
                .build();
        final PoolTap<StormpotParticle> virtualThreadTap = pool.getVirtualThreadSafeTap();

        static Object borrow(PoolTap<StormpotParticle> tap) throws InterruptedException {
            StormpotParticle particle = Objects.requireNonNull(tap.claim(TIMEOUT));
            particle.life = 60;
            particle.release();
            return particle;
        }
    }

    @Benchmark
    @Ours("SharedPool")
    public Object sharedPool(Noalloc state) throws InterruptedException {
        Particle.Checked particle = Objects.requireNonNull(state.pool.tryAcquire(10, TimeUnit.SECONDS));
        particle.life = 60;
        state.pool.release(particle);
        return particle;
    }

    @Benchmark
    @Peer("Stormpot, virtual-thread tap")
    public Object stormpotVirtualThreadTap(Stormpot state) throws InterruptedException {
        return Stormpot.borrow(state.virtualThreadTap);
    }
}
