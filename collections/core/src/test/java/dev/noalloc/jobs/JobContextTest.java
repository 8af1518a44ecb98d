package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.collections.CollectionFullException;
import dev.noalloc.collections.NativeArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.collections.Struct;
import dev.noalloc.memory.FrameHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.StaleHandleException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobContextTest extends JobsFixture {
    private final NativeIntList list = NativeIntList.allocate(temp, 4);
    private final NativeIntList cursor = NativeIntList.unbound(memory);

    @Test
    void undeclaredAccessNamesTheJobAndTheCollection() {
        failureOf(jobs.define("sly").reads(list).single(ctx -> ctx.write(list)).schedule())
                .withMessageContainingAll("\"sly\"", "writes()", Long.toHexString(list.handle()));
        failureOf(jobs.define("sly").single(ctx -> ctx.read(list)).schedule()).withMessageContaining("reads()");
        JobCounter counter = jobs.newCounter();
        failureOf(jobs.define("sly").single(ctx -> ctx.add(counter, 1)).schedule())
                .withMessageContaining("adds()");
    }

    @Test
    void aContextAndItsHeapEndWithTheBody() {
        List<Object> kept = new ArrayList<>();
        jobs.complete(jobs.define("leaky")
                .single(ctx -> kept.addAll(List.of(ctx, ctx.temp(), NativeIntList.allocate(ctx.temp(), 1))))
                .schedule());
        assertThatIllegalStateException()
                .isThrownBy(((JobContext) kept.get(0))::temp)
                .withMessageContaining("\"leaky\"");
        assertThatExceptionOfType(WrongThreadException.class)
                .isThrownBy(() -> ((FrameHeap) kept.get(1)).allocate(8, 8));
        assertThatExceptionOfType(StaleHandleException.class).isThrownBy(((NativeIntList) kept.get(2))::size);
    }

    @Test
    void whatAJobWritesInPlaceDoesNotGrow() {
        failureOf(jobs.define("greedy")
                        .writes(list)
                        .single(ctx -> ctx.write(list).resize(5))
                        .schedule())
                .isInstanceOf(CollectionFullException.class)
                .withMessageContainingAll("\"greedy\"", "ensureCapacity");
    }

    /** A batch's own list starts small and has to grow, whatever room the declared one has. */
    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void anAppendViewRefusesAddWithinCapacityHoweverFewAreAdded(int count) {
        list.ensureCapacity(100);
        Job appender = jobs.define("appender")
                .appends(list)
                .single(ctx -> IntStream.range(0, count).forEach(ctx.append(list)::addWithinCapacity));
        failureOf(appender.schedule()).withMessageContainingAll("\"appender\"", "with add or addAll");
        assertThat(list.isEmpty()).isTrue();

        jobs.complete(jobs.define("writer")
                .writesOnly(list)
                .single(ctx -> IntStream.range(0, count).forEach(ctx.write(list)::addWithinCapacity))
                .schedule());
        assertThat(list.size()).isEqualTo(count);
    }

    @Test
    void takingAValueThroughAWriteOnlyClaimIsRefusedAsARead() {
        list.add(1);
        Job taker = jobs.define("taker")
                .writesOnly(list)
                .single(ctx -> ctx.write(list).removeLast());
        failureOf(taker.schedule()).withMessageContainingAll("cannot read", "declare writes() instead");
        assertThat(list.toArray()).containsExactly(1);
    }

    @Struct
    @SuppressWarnings("ArrayRecordComponent") // stored inline
    record Sack(int owner, @Struct.Capacity(4) int[] coins) {}

    @Test
    void aWriteOnlyJobMaySetAStructThatHoldsABoundedList() {
        NativeArray<SackView> sacks = NativeArray.allocate(temp, SackView.TYPE, 1);
        Job.Builder filler = jobs.define("filler").writesOnly(sacks);
        jobs.complete(filler.parallelFor((ctx, from, to) -> {
                    SackView view = ctx.write(sacks).values();
                    view.set(from, new Sack(7, new int[] {1, 2}));
                    view.addToCoins(from, 3);
                    view.removeFromCoins(from, 0);
                    view.setCoins(from, 0, 9);
                })
                .schedule(1));
        assertThat(sacks.values().coins(0)).containsExactly(9, 3);
        failureOf(filler.single(ctx -> ctx.write(sacks).values().coins(0, 0)).schedule())
                .withMessageContaining("cannot read");
    }

    @Test
    void aSingleJobMayCloseWhatItWrites() {
        long closer = jobs.define("closer")
                .writes(list)
                .single(ctx -> ctx.write(list).close())
                .schedule();
        long late = jobs.define("late").reads(list).single(ctx -> {}).schedule();
        jobs.complete(closer);
        failureOf(late).withMessageContaining("closed by an earlier job");
        assertThat(list.isLive()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 8})
    void appendsAndTotalsDoNotDependOnTheWorkers(int workers) {
        NativeList<MoteView> motes = NativeList.allocate(temp, MoteView.TYPE, 10_000);
        list.ensureCapacity(10_000);
        list.add(-3);
        try (JobScheduler scheduler = JobScheduler.create(memory, workers)) {
            JobCounter counter = scheduler.newCounter();
            JobSum sum = scheduler.newSum();
            Job job = scheduler
                    .define("thirds")
                    .appends(list, motes)
                    .adds(counter)
                    .adds(sum)
                    .batchSize(300)
                    .parallelFor((ctx, from, to) -> {
                        for (int i = from; i < to; i += 3) {
                            ctx.append(list).add(i);
                            ctx.append(motes).values().setId(ctx.append(motes).add(), i);
                            ctx.add(counter, 1);
                        }
                        ctx.add(sum, 1.0 / to);
                    });
            long handle = job.schedule(30_000 - 300);
            assertThatIllegalStateException().isThrownBy(counter::get).withMessageContaining("\"thirds\"");
            scheduler.complete(handle);

            double inOrder = 0;
            for (int to = 300; to < 30_000; to += 300) {
                inOrder += 1.0 / to;
            }
            assertThat(sum.reset()).isEqualTo(inOrder);
            assertThat(sum.get()).isZero();
            assertThat(counter.get()).isEqualTo(9900);
        }
        assertThat(list.toArray())
                .isEqualTo(IntStream.range(-1, 9900).map(i -> 3 * i).toArray());
        motes.forEach(this, (test, values, i) -> assertThat(values.id(i)).isEqualTo(3 * i));
        assertThat(motes.size()).isEqualTo(9900);
    }

    @Test
    void anOverflowLeavesEveryListAndTotalUnchanged() {
        NativeIntList roomy = NativeIntList.allocate(temp, 100);
        JobCounter counter = jobs.newCounter();
        list.add(9);
        list.setGrowable(false);
        Job job = jobs.define("flood")
                .appends(roomy, list)
                .adds(counter)
                .batchSize(1)
                .parallelFor((ctx, from, to) -> {
                    ctx.append(roomy).add(from);
                    ctx.append(list).add(from);
                    ctx.add(counter, 1);
                });
        for (int count : new int[] {4, 30}) {
            failureOf(job.schedule(count))
                    .isInstanceOf(CollectionFullException.class)
                    .withMessageContainingAll("room for 4", "not " + (count + 1), "ensureCapacity");
        }
        assertThat(roomy.size()).isZero();
        jobs.complete(job.schedule(3));
        assertThat(list.toArray()).containsExactly(9, 0, 1, 2);
        assertThat(counter.get()).isEqualTo(3);
    }

    @Test
    void anAppendViewOnlyAdds() {
        failureOf(jobs.define("tidy")
                        .appends(list)
                        .single(ctx -> ctx.append(list).clear())
                        .schedule())
                .withMessageContainingAll("only add", Long.toHexString(list.handle()));
    }

    private NativeList<MoteView> owners() {
        NativeList<MoteView> motes = NativeList.allocate(temp, MoteView.TYPE, 64);
        for (int i = 0; i < 64; i++) {
            motes.values().setItems(motes.add(), NativeIntList.allocate(temp, 2).handle());
        }
        return motes;
    }

    private Job addToEach(Job.Builder job, NativeList<MoteView> motes) {
        return job.reads(motes).local(cursor).parallelFor((ctx, from, to) -> {
            NativeIntList items = ctx.local(cursor);
            for (int i = from; i < to; i++) {
                items.bind(ctx.read(motes).values().items(i));
                items.add(i);
            }
        });
    }

    @Test
    void aJobThatClaimsAHeapFollowsHandles() {
        NativeList<MoteView> motes = owners();
        Job job = addToEach(jobs.define("follow").writesHeap(temp), motes);
        job.schedule(64);
        long second = job.schedule(64);
        assertThatIllegalStateException().isThrownBy(list::size).withMessageContaining("all of the heap");
        assertThatIllegalStateException().isThrownBy(() -> temp.allocate(8, 8));
        assertThatIllegalStateException().isThrownBy(memory::endFrame);
        jobs.complete(second);
        cursor.bind(motes.values().items(63));
        assertThat(cursor.toArray()).containsExactly(63, 63);
        failureOf(job.schedule(64)).isInstanceOf(CollectionFullException.class);
    }

    @Test
    void twoBatchesThatWriteOneListAreCaught() {
        NativeList<MoteView> motes = owners();
        motes.values().setItems(63, motes.values().items(0));
        failureOf(addToEach(jobs.define("follow").writesHeap(temp).batchSize(2), motes)
                        .schedule(64))
                .withMessageContainingAll("two batches", "index 0", "index 62");
    }

    @Test
    void followingAHandleNeedsTheRightClaim() {
        NativeList<MoteView> motes = owners();
        failureOf(addToEach(jobs.define("follow"), motes).schedule(64)).withMessageContaining("without a claim");
        failureOf(addToEach(jobs.define("follow").readsHeap(temp), motes).schedule(64))
                .withMessageContaining("only that it reads");
        motes.values().setItems(0, list.handle());
        failureOf(addToEach(jobs.define("follow").writesHeap(temp).writes(list), motes)
                        .schedule(64))
                .withMessageContaining("cannot bind a local view");
    }

    @Test
    void aWorkersHeapGrowsSpillsAndIsResetForEachBody() {
        JobCounter total = jobs.newCounter();
        jobs.complete(jobs.define("scratch")
                .local(cursor)
                .adds(total)
                .batchSize(1)
                .parallelFor((ctx, from, to) -> {
                    assertThat(ctx.temp().usedBytes()).isZero();
                    assertThat(ctx.local(cursor).isLive()).isFalse();
                    NativeIntList scratch = ctx.local(cursor);
                    scratch.create(ctx.temp(), 0);
                    scratch.resize(300_000);
                    ctx.temp().putInt(ctx.temp().allocate(4, 4), 0, 1);
                    ctx.add(total, scratch.size());
                })
                .schedule(8));
        assertThat(total.get()).isEqualTo(8 * 300_000);
        assertThat(memory.temp().stats().spills()).isZero();
    }

    @Test
    void aPinLeftInAWorkersHeapFailsTheJobAndIsUndone() {
        Job job = jobs.define("pinner").single(ctx -> ctx.temp().pin(ctx.temp().allocate(8, 8)));
        failureOf(job.schedule()).withMessageContaining("pinned");
        jobs.complete(jobs.define("next")
                .parallelFor((ctx, from, to) -> ctx.temp().verify())
                .schedule(32));
    }

    @Test
    void aHandleOfAWorkersHeapStaysStaleUnderTheNextScheduler() {
        List<Long> blocks = new ArrayList<>();
        for (int round = 0; round < 600; round++) {
            try (JobScheduler scheduler = JobScheduler.create(memory, 0)) {
                scheduler
                        .define("one")
                        .single(ctx -> blocks.add(ctx.temp().allocate(8, 8)))
                        .schedule();
            }
        }
        assertThat(blocks).hasSize(600).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aBodyMayUseASharedHeapAndNoOther(int workers) {
        Heap shared = memory.generalHeap("shared");
        try (JobScheduler scheduler = JobScheduler.create(memory, workers)) {
            scheduler.complete(scheduler
                    .define("sharing")
                    .parallelFor((ctx, from, to) -> {
                        try (NativeIntList own = NativeIntList.allocate(shared, 0)) {
                            own.resize(1000);
                        }
                        assertThatExceptionOfType(WrongThreadException.class).isThrownBy(() -> temp.allocate(8, 8));
                    })
                    .schedule(32));
        }
        assertThat(shared.stats().liveBlocks()).isZero();
    }
}
