package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeIntIntMultiMap;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/**
 * Jobs grow lists and a multimap while their heap is used, compacted, saved and rolled back. The contents are those of plain
 * lists, and the handles, capacities and checksums do not depend on the workers or on when the bodies run.
 */
class GrowingAppendsModelTest {
    private static final int LISTS = 3;
    private static final int KEYS = 7;

    /** A copying job takes at most so many elements, which keeps the lists from doubling again and again. */
    private static final int MAX_COPIED = 100;

    enum Kind {
        APPEND,
        APPEND_FROM_ANOTHER,
        APPEND_PAIRS,
        HALVE,
        READ_THROUGH_THE_HEAP,
        COMPLETE_ONE,
        ALLOCATE,
        COMPACT,
        TRIM,
        SAVE,
        ROLL_BACK
    }

    record Step(Kind kind, int list, int amount) {}

    @Provide
    Arbitrary<List<Step>> programs() {
        Arbitrary<Kind> kinds = Arbitraries.oneOf(
                Arbitraries.of(Kind.class),
                Arbitraries.of(Kind.APPEND, Kind.APPEND_FROM_ANOTHER, Kind.APPEND_PAIRS, Kind.COMPLETE_ONE));
        return Combinators.combine(
                        kinds,
                        Arbitraries.integers().between(0, LISTS - 1),
                        Arbitraries.integers().between(0, 400))
                .as(Step::new)
                .list()
                .ofMinSize(20)
                .ofMaxSize(80);
    }

    @Property(tries = 40, seed = "1")
    void theStateIsTheSameForAnyWorkersAndTiming(@ForAll("programs") List<Step> steps) {
        // With no workers the bodies run as late as they can, and with polling as early.
        List<Long> expected = run(steps, 0, false);
        assertThat(run(steps, 1, true)).isEqualTo(expected);
        assertThat(run(steps, 3, false)).isEqualTo(expected);
    }

    private static List<Long> run(List<Step> steps, int workers, boolean polls) {
        MemoryManager memory = MemoryManager.create();
        try (JobScheduler jobs = JobScheduler.create(memory, workers)) {
            World world = new World(memory, jobs, polls);
            steps.forEach(world::apply);
            world.completeAndCheck();
            world.saved.close();
            return world.observed;
        } finally {
            memory.closeWithoutLeakCheck();
        }
    }

    private static final class World {
        final List<Long> observed = new ArrayList<>();
        final Snapshot saved;

        private final MemoryManager memory;
        private final GeneralHeap heap;
        private final JobScheduler jobs;
        private final boolean polls;
        private final List<NativeIntList> lists = new ArrayList<>();
        private final NativeIntIntMultiMap pairs;
        private final List<Long> scheduled = new ArrayList<>(List.of(0L));

        // The declared views, which each step binds anew.
        private final NativeIntList source;
        private final NativeIntList target;

        private final Job append;
        private final Job appendFromAnother;
        private final Job appendPairs;
        private final Job halve;

        /** The lists, and last the multimap's values. */
        private List<List<Integer>> model = new ArrayList<>();

        private List<List<Integer>> savedModel;
        private long savedChecksum;

        /** Whether a job may claim the whole heap, which refuses the owner's calls. */
        private boolean heapClaimed;

        World(MemoryManager memory, JobScheduler jobs, boolean polls) {
            this.memory = memory;
            this.jobs = jobs;
            this.polls = polls;
            heap = memory.persistent();
            for (int i = 0; i < LISTS; i++) {
                lists.add(NativeIntList.allocate(heap, 5 * i));
                model.add(new ArrayList<>());
            }
            pairs = NativeIntIntMultiMap.allocate(heap, 0);
            model.add(new ArrayList<>());
            source = NativeIntList.unbound(memory);
            target = NativeIntList.unbound(memory);
            append = jobs.define("append").appends(target).parallelFor((ctx, from, to) -> {
                IntStream.range(from, to).forEach(ctx.append(target)::add);
            });
            appendFromAnother = jobs.define("append from another")
                    .reads(source)
                    .appends(target)
                    .batchSize(7)
                    .parallelFor((ctx, from, to) -> {
                        for (int i = from; i < to; i++) {
                            if (i >= ctx.read(source).size() - MAX_COPIED) {
                                ctx.append(target).add(ctx.read(source).get(i) + 1);
                            }
                        }
                    });
            appendPairs = jobs.define("append pairs").appends(pairs).parallelFor((ctx, from, to) -> {
                IntStream.range(from, to).forEach(i -> ctx.append(pairs).add(i % KEYS, i));
            });
            halve = jobs.define("halve").writes(target).single(ctx -> {
                ctx.write(target).removeRange(0, ctx.read(target).size() / 2);
            });
            saved = memory.snapshot();
            save();
        }

        void apply(Step step) {
            int other = (step.list() + 1) % LISTS;
            source.bind(lists.get(other).handle());
            target.bind(lists.get(step.list()).handle());
            List<Integer> plain = model.get(step.list());
            switch (step.kind()) {
                case APPEND -> {
                    scheduled(append.schedule(step.amount()));
                    IntStream.range(0, step.amount()).forEach(plain::add);
                }
                case APPEND_FROM_ANOTHER -> {
                    scheduled(appendFromAnother.scheduleOver(source));
                    List<Integer> from = model.get(other);
                    from.stream().skip(Math.max(0, from.size() - MAX_COPIED)).forEach(value -> plain.add(value + 1));
                }
                case APPEND_PAIRS -> {
                    scheduled(appendPairs.schedule(step.amount()));
                    IntStream.range(0, step.amount()).forEach(model.getLast()::add);
                }
                case HALVE -> {
                    scheduled(halve.schedule());
                    plain.subList(0, plain.size() / 2).clear();
                }
                case READ_THROUGH_THE_HEAP -> readThroughTheHeap(target.handle(), List.copyOf(plain));
                case COMPLETE_ONE ->
                    jobs.complete(scheduled.get(Math.max(0, scheduled.size() - 1 - step.amount() % 4)));
                case ALLOCATE -> ownHeap(() -> observed.add(heap.allocate(200 + 8L * step.amount(), 16)));
                case COMPACT -> ownHeap(() -> heap.compact(1 << 20));
                case TRIM -> {
                    completeAndCheck();
                    target.trim();
                    pairs.trim();
                }
                case SAVE -> {
                    completeAndCheck();
                    save();
                }
                case ROLL_BACK -> {
                    completeAndCheck();
                    memory.restore(saved);
                    model = copyOf(savedModel);
                    assertThat(memory.checksum()).isEqualTo(savedChecksum);
                    completeAndCheck();
                }
            }
        }

        private void readThroughTheHeap(long handle, List<Integer> expected) {
            heapClaimed = true;
            scheduled(jobs.define("read")
                    .readsHeap(heap)
                    .local(source)
                    .single(ctx -> {
                        ctx.local(source).bind(handle);
                        assertThat(contents(ctx.local(source))).isEqualTo(expected);
                    })
                    .schedule());
        }

        private void ownHeap(Runnable call) {
            if (heapClaimed) {
                completeAndCheck();
            }
            call.run();
        }

        private void scheduled(long handle) {
            scheduled.add(handle);
            while (polls && !jobs.isDone(handle)) {
                LockSupport.parkNanos(1);
            }
        }

        private void save() {
            memory.snapshot(saved);
            savedModel = copyOf(model);
            savedChecksum = memory.checksum();
        }

        void completeAndCheck() {
            jobs.completeAll();
            heapClaimed = false;
            memory.verify();
            for (int i = 0; i < LISTS; i++) {
                assertThat(contents(lists.get(i))).isEqualTo(model.get(i));
                observed.add((long) lists.get(i).capacity());
            }
            pairs.verify();
            assertThat(IntStream.range(0, pairs.size()).mapToObj(pairs::valueAt).toList())
                    .isEqualTo(model.getLast());
            observed.add(memory.checksum());
        }

        private static List<Integer> contents(NativeIntList list) {
            return IntStream.of(list.toArray()).boxed().toList();
        }

        private static List<List<Integer>> copyOf(List<List<Integer>> lists) {
            return lists.stream().<List<Integer>>map(ArrayList::new).toList();
        }
    }
}
