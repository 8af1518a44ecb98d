package dev.noalloc.model.misuse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeCollection;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.model.misuse.Scene.Home;
import dev.noalloc.model.misuse.Scene.Misuse;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/**
 * No misuse of the public API may crash the JVM or reach outside a block. The build runs this with C2 and on the direct
 * back end, where nothing but the library's own checks stands in the way.
 */
class MisuseConcurrencyTest {
    private static final int RACING_STEPS = 300;

    private static final List<Class<? extends RuntimeException>> REFUSALS = List.of(
            IllegalStateException.class,
            IllegalArgumentException.class,
            IndexOutOfBoundsException.class,
            WrongThreadException.class,
            ConcurrentModificationException.class,
            NoSuchElementException.class,
            UnsupportedOperationException.class,
            HeapExhaustedException.class);

    @Provide
    Arbitrary<Kind<?>> kinds() {
        return Arbitraries.of(Kinds.ALL);
    }

    /** Uniform, so that no two tries are alike. */
    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    @Property(tries = 3000, seed = "1")
    void aCallbackDamagesNothing(@ForAll("kinds") Kind<?> kind, @ForAll Home home, @ForAll("seeds") long seed) {
        fromCallback(kind, home, new Random(seed));
    }

    @Property(tries = 500, seed = "2")
    void aCallbackInAJobDamagesNothing(@ForAll("kinds") Kind<?> kind, @ForAll Home home, @ForAll("seeds") long seed) {
        fromJob(kind, home, new Random(seed));
    }

    @Property(tries = 50, seed = "3", shrinking = ShrinkingMode.OFF)
    void threadsThatRaceDamageOnlyASharedHeap(@ForAll("kinds") Kind<?> kind, @ForAll("seeds") long seed)
            throws Exception {
        fromThreads(kind, new Random(seed));
    }

    private static <C extends NativeCollection> void fromCallback(Kind<C> kind, Home home, Random random) {
        try (Scene<C> scene = new Scene<>(kind, home)) {
            callAndMisuse(kind, scene, scene.view, random);
            scene.verify();
        }
    }

    private static <C extends NativeCollection> void fromJob(Kind<C> kind, Home home, Random random) {
        try (Scene<C> scene = new Scene<>(kind, home)) {
            try (JobScheduler jobs = JobScheduler.create(scene.memory, 0)) {
                Job.Builder builder = jobs.define("misuse");
                Job job = random.nextBoolean()
                        ? builder.writes(scene.view)
                                .single(ctx -> callAndMisuse(kind, scene, ctx.write(scene.view), random))
                        : builder.writesHeap(scene.heap).local(scene.view).single(ctx -> {
                            C local = ctx.local(scene.view);
                            local.bind(scene.first);
                            callAndMisuse(kind, scene, local, random);
                        });
                jobs.complete(job.schedule());
            }
            scene.verify();
        }
    }

    /** Makes one call, of whose callbacks one commits up to three misuses and hides their refusals. */
    private static <C extends NativeCollection> void callAndMisuse(
            Kind<C> kind, Scene<C> scene, C view, Random random) {
        AtomicInteger countdown = new AtomicInteger(random.nextInt(1 << random.nextInt(7)));
        Callbacks user = new Callbacks(() -> {
            if (countdown.getAndDecrement() == 0) {
                for (int left = random.nextInt(3); left >= 0; left--) {
                    mayBeRefused(() -> scene.commit(pick(List.of(Misuse.values()), random), view, random));
                }
                mayBeRefused(scene::fillGaps);
            }
        });
        mayBeRefused(() -> pick(kind.calls, random).accept(view, user));
    }

    /**
     * Two threads race on one view and one shared heap. The owner of a confined heap meanwhile points that view at a
     * collection of its own, which they must not get at, and at last closes the manager under them.
     */
    private static <C extends NativeCollection> void fromThreads(Kind<C> kind, Random random) throws Exception {
        CountDownLatch nearlyDone = new CountDownLatch(2);
        CompletableFuture<Void> racers;
        try (Scene<C> scene = new Scene<>(kind, Home.SHARED)) {
            Heap confined = scene.memory.persistent();
            confined.allocate(64, 8);
            long own = kind.fill(kind.unbound.apply(scene.memory), confined).handle();
            confined.allocate(64, 8);
            long checksum = scene.memory.checksum(confined);
            CompletableFuture<Void> one = race(kind, scene, own, new Random(random.nextLong()), nearlyDone);
            CompletableFuture<Void> other = race(kind, scene, own, new Random(random.nextLong()), nearlyDone);
            racers = CompletableFuture.allOf(one, other);
            // Damaged links can keep a racer going round until the manager is closed, so the wait has an end.
            for (int i = 0; i < 100 && !nearlyDone.await(100, TimeUnit.MICROSECONDS); i++) {
                for (int j = 0; j < 20; j++) {
                    scene.view.bind(own);
                    mayBeRefused(() -> scene.view.bind(scene.first));
                }
            }
            assertThat(scene.memory.checksum(confined)).isEqualTo(checksum);
            confined.verify();
        }
        racers.get(1, TimeUnit.MINUTES);
    }

    private static <C extends NativeCollection> CompletableFuture<Void> race(
            Kind<C> kind, Scene<C> scene, long confined, Random random, CountDownLatch nearlyDone) {
        C mine = kind.unbound.apply(scene.memory);
        Callbacks idle = new Callbacks(() -> {});
        Runnable steps = () -> {
            for (int step = 0; step < RACING_STEPS; step++) {
                C view = random.nextBoolean() ? mine : scene.view;
                try {
                    switch (random.nextInt(16)) {
                        case 0 -> view.bind(confined);
                        case 1 -> view.bind(scene.view.handle());
                        case 2 -> view.bind(scene.first);
                        case 3 -> kind.fill(view, scene.heap);
                        case 4, 5, 6 -> scene.commit(pick(List.of(Misuse.values()), random), view, random);
                        case 7, 8, 9, 10 -> kind.put.accept(view, step);
                        default -> pick(kind.calls, random).accept(view, idle);
                    }
                } catch (RuntimeException allowed) {
                    // A race may end in any exception, but in no error.
                }
                if (step == RACING_STEPS * 3 / 4) {
                    nearlyDone.countDown();
                }
            }
        };
        return CompletableFuture.runAsync(steps, Thread.ofPlatform().daemon()::start);
    }

    private static void mayBeRefused(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            if (REFUSALS.stream().noneMatch(refusal -> refusal.isInstance(e))) {
                throw new AssertionError("this is no refusal", e);
            }
        }
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
