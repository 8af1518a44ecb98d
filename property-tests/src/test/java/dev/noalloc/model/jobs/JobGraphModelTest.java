package dev.noalloc.model.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Random graphs of jobs against the same work done in order, on plain lists. */
class JobGraphModelTest {
    private static final int LISTS = 5;
    private static final int COUNT = 200;

    enum Kind {
        MIX_IN_PARALLEL,
        PREFIX_SUM,
        MIX_THROUGH_THE_HEAP,
        APPEND_SOME
    }

    /** {@code other} picks the batch size, a job to run after, and whether to complete that one now. */
    record Step(Kind kind, int source, int distance, int other) {
        int target() {
            return (source + distance) % LISTS;
        }
    }

    @Provide
    Arbitrary<List<Step>> graphs() {
        return Combinators.combine(
                        Arbitraries.of(Kind.class),
                        Arbitraries.integers().between(0, LISTS - 1),
                        Arbitraries.integers().between(1, LISTS - 1),
                        Arbitraries.integers().between(1, 250))
                .as(Step::new)
                .list()
                .ofMinSize(5)
                .ofMaxSize(30);
    }

    @Property(tries = 40, seed = "1")
    void anyNumberOfWorkersGivesTheResultOfRunningInOrder(@ForAll("graphs") List<Step> steps) {
        List<List<Integer>> expected = new ArrayList<>();
        for (int list = 0; list < LISTS; list++) {
            expected.add(
                    new ArrayList<>(IntStream.range(list, list + COUNT).boxed().toList()));
        }
        steps.forEach(step -> runInOrder(step.kind(), expected.get(step.source()), expected.get(step.target())));
        for (int workers : new int[] {1, 2, 8}) {
            assertThat(runAsJobs(steps, workers)).isEqualTo(expected);
        }
    }

    private static void runInOrder(Kind kind, List<Integer> source, List<Integer> target) {
        for (int i = 0; i < COUNT; i++) {
            int last = source.get(source.size() - 1 - i);
            switch (kind) {
                case MIX_IN_PARALLEL, MIX_THROUGH_THE_HEAP -> target.set(i, 31 * target.get(i) + last);
                case PREFIX_SUM -> target.set(i, target.get(Math.max(0, i - 1)) + last);
                case APPEND_SOME -> target.addAll(last % 3 == 0 ? List.of(last + i) : List.of());
            }
        }
    }

    private static List<List<Integer>> runAsJobs(List<Step> steps, int workers) {
        try (MemoryManager memory = MemoryManager.builder().temp(1 << 18).build();
                JobScheduler jobs = JobScheduler.create(memory, workers)) {
            List<NativeIntList> lists = new ArrayList<>();
            for (int list = 0; list < LISTS; list++) {
                lists.add(NativeIntList.allocate(list < 2 ? memory.temp() : memory.tempJob(), COUNT));
                lists.getLast().addAll(IntStream.range(list, list + COUNT).toArray());
            }
            List<Long> handles = new ArrayList<>(List.of(0L));
            for (Step step : steps) {
                long earlier = handles.get(step.other() % handles.size());
                Job.Builder job = jobs.define(step.toString()).batchSize(step.other());
                handles.add(schedule(memory, job, step, lists, step.other() % 4 == 0 ? earlier : 0));
                if (step.other() % 7 == 0) {
                    jobs.complete(earlier);
                }
            }
            jobs.completeAll();
            memory.verify();
            return lists.stream()
                    .map(list -> IntStream.of(list.toArray()).boxed().toList())
                    .toList();
        }
    }

    private static long schedule(
            MemoryManager memory, Job.Builder job, Step step, List<NativeIntList> lists, long after) {
        NativeIntList source = lists.get(step.source());
        NativeIntList target = lists.get(step.target());
        long handle = source.handle();
        return switch (step.kind()) {
            case MIX_IN_PARALLEL ->
                job.reads(source)
                        .writes(target)
                        .parallelFor((ctx, from, to) -> mix(ctx.read(source), ctx.write(target), from, to))
                        .scheduleAfter(after, COUNT);
            case MIX_THROUGH_THE_HEAP ->
                job.readsHeap(memory.heapOf(handle))
                        .local(source)
                        .writes(target)
                        .parallelFor((ctx, from, to) -> {
                            ctx.local(source).bind(handle);
                            mix(ctx.local(source), ctx.write(target), from, to);
                        })
                        .scheduleAfter(after, COUNT);
            case PREFIX_SUM ->
                job.reads(source)
                        .writes(target)
                        .single(ctx -> {
                            NativeIntList sums = ctx.write(target);
                            for (int i = 0; i < COUNT; i++) {
                                sums.set(i, sums.get(Math.max(0, i - 1)) + fromEnd(ctx.read(source), i));
                            }
                        })
                        .scheduleAfter(after);
            case APPEND_SOME ->
                job.reads(source)
                        .appends(target)
                        .parallelFor((ctx, from, to) -> {
                            for (int i = from; i < to; i++) {
                                if (fromEnd(ctx.read(source), i) % 3 == 0) {
                                    ctx.append(target).add(fromEnd(ctx.read(source), i) + i);
                                }
                            }
                        })
                        .scheduleAfter(after, COUNT);
        };
    }

    private static void mix(NativeIntList source, NativeIntList target, int from, int to) {
        for (int i = from; i < to; i++) {
            target.set(i, 31 * target.get(i) + fromEnd(source, i));
        }
    }

    private static int fromEnd(NativeIntList list, int index) {
        return list.get(list.size() - 1 - index);
    }
}
