package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.noalloc.collections.CollectionFullException;
import dev.noalloc.collections.NativeByteList;
import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntIntMultiMap;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativeList;
import dev.noalloc.memory.GeneralHeap;
import dev.noalloc.memory.Heap;
import dev.noalloc.memory.HeapExhaustedException;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Playback;
import dev.noalloc.memory.Snapshot;
import dev.noalloc.memory.internal.NativeBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowingAppendsTest extends JobsFixture {
    /** So many ints are more than the shared heap's budget. */
    private static final int TOO_MANY = 300_000;

    private final GeneralHeap world = memory.generalHeap("world");
    private final Heap small = memory.generalHeap("shared");

    /** Appends each of its indexes. */
    private static Job filler(JobScheduler scheduler, NativeIntList list) {
        return scheduler.define("fill").appends(list).parallelFor((ctx, from, to) -> {
            IntStream.range(from, to).forEach(ctx.append(list)::add);
        });
    }

    private static int[] upTo(int count) {
        return IntStream.range(0, count).toArray();
    }

    private void awaitBodies(long handle) {
        while (!jobs.isDone(handle)) {
            LockSupport.parkNanos(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"world", "shared", "stack", "temp"})
    void aListGrowsAsOneAddAllWouldGrowItInAnyHeap(String name) {
        Heap heap =
                name.equals("temp") ? temp : name.equals("stack") ? memory.stackHeap(name) : memory.generalHeap(name);
        try (NativeIntList list = NativeIntList.allocate(heap, 0)) {
            NativeIntList expected = NativeIntList.allocate(memory.tempJob(), 0);
            long handle = list.handle();
            Job fill = filler(jobs, list);
            for (int count : new int[] {0, 1, 3, 1, 1000, 1, 5000}) {
                jobs.complete(fill.schedule(count));
                expected.addAll(upTo(count));
                assertThat(list.toArray()).isEqualTo(expected.toArray());
                assertThat(list.capacity()).isEqualTo(expected.capacity());
            }
            assertThat(list.handle()).isEqualTo(handle);
        }
    }

    @Test
    void listsOfBytesAndOfStructsAndMultiMapsGrowInOneJob() {
        NativeByteList bytes = NativeByteList.allocate(temp, 3);
        NativeList<MoteView> motes = NativeList.allocate(temp, MoteView.TYPE, 1);
        NativeIntIntMultiMap grid = NativeIntIntMultiMap.allocate(temp, 1);
        grid.add(3, -1);
        Job spawn = jobs.define("spawn").appends(bytes, motes).appends(grid).parallelFor((ctx, from, to) -> {
            for (int i = from; i < to; i++) {
                ctx.append(bytes).add((byte) i);
                ctx.append(motes).values().setId(ctx.append(motes).add(), i);
                ctx.append(grid).add(i % 10, i);
            }
        });
        int[] seen = new int[1];
        spawn.schedule(100);
        spawn.schedule(1000);
        jobs.complete(jobs.define("look")
                .reads(grid)
                .single(ctx -> seen[0] = ctx.read(grid).count(3))
                .schedule());

        grid.verify();
        assertThat(seen[0]).isEqualTo(111).isEqualTo(grid.count(3));
        for (int i = 0; i < 1100; i++) {
            int expected = i < 100 ? i : i - 100;
            assertThat(bytes.get(i)).isEqualTo((byte) expected);
            assertThat(motes.values().id(i)).isEqualTo(expected);
        }
    }

    @Test
    void laterJobsReadAndWriteTheGrownListBeforeAnyComplete() {
        NativeIntList list = NativeIntList.allocate(temp, 2);
        NativeIntList cursor = NativeIntList.unbound(memory);
        long handle = list.handle();
        JobSum total = jobs.newSum();
        long first = filler(jobs, list).schedule(500);
        jobs.define("double")
                .writes(list)
                .adds(total)
                .batchSize(3)
                .parallelFor((ctx, from, to) -> {
                    for (int i = from; i < to; i++) {
                        ctx.write(list).set(i, 2 * ctx.read(list).get(i));
                        ctx.add(total, 1);
                    }
                })
                .scheduleOver(list);
        long last = jobs.define("pop")
                .writesHeap(temp)
                .local(cursor)
                .single(ctx -> {
                    ctx.local(cursor).bind(handle);
                    ctx.local(cursor).removeLast();
                })
                .schedule();
        awaitBodies(last);

        jobs.complete(first);
        assertThatIllegalStateException().isThrownBy(list::size);
        jobs.complete(last);
        assertThat(total.get()).isEqualTo(500);
        assertThat(list.toArray())
                .isEqualTo(IntStream.range(0, 499).map(i -> 2 * i).toArray());
    }

    @Test
    void completeDoesNotWaitForAReaderWhichKeepsSeeingWhatWasAppended() throws InterruptedException {
        try (NativeIntList list = NativeIntList.allocate(world, 0)) {
            NativeIntList other = NativeIntList.allocate(temp, 0);
            NativeIntList target = NativeIntList.unbound(memory);
            Job fill = filler(jobs, target);
            CountDownLatch started = new CountDownLatch(1);
            CountDownLatch proceed = new CountDownLatch(1);
            target.bind(list.handle());
            long filled = fill.schedule(1000);
            long read = jobs.define("slow")
                    .reads(list)
                    .readsHeap(world)
                    .single(ctx -> {
                        started.countDown();
                        proceed.await();
                        assertThat(ctx.read(list).toArray()).isEqualTo(upTo(1000));
                    })
                    .schedule();
            started.await();

            jobs.complete(filled);
            assertThat(list.toArray()).isEqualTo(upTo(1000));
            long checksum = memory.checksum();
            // The same run grows another list, and must not take the reader's scratch memory for that.
            other.add(-1);
            target.bind(other.handle());
            jobs.complete(fill.schedule(5000));
            proceed.countDown();
            jobs.complete(read);

            assertThat(memory.checksum()).isEqualTo(checksum);
            assertThat(other.size()).isEqualTo(5001);
        }
    }

    @Test
    void theHeapIsAsIfTheListHadGrownAtCompleteHoweverEarlyTheBodiesFinish() {
        long hole = world.allocate(4000, 16);
        try (NativeIntList list = NativeIntList.allocate(world, 8);
                Snapshot start = memory.snapshot()) {
            world.free(hole);
            long block = world.allocate(6000, 16);
            list.addAll(upTo(900));
            long expected = memory.checksum();

            memory.restore(start);
            long handle = filler(jobs, list).schedule(900);
            awaitBodies(handle);
            world.free(hole);
            assertThat(world.allocate(6000, 16)).isEqualTo(block);
            jobs.complete(handle);

            assertThat(memory.checksum()).isEqualTo(expected);
            world.free(block);
        }
    }

    @Test
    void aBodyThatThrowsGrowsNothing() {
        try (NativeIntList list = NativeIntList.allocate(world, 4)) {
            long before = memory.checksum();
            Job job = jobs.define("faulty").appends(list).parallelFor((ctx, from, to) -> {
                IntStream.range(from, to).forEach(ctx.append(list)::add);
                if (to == 1000) {
                    throw new IOException("the last batch");
                }
            });
            failureOf(job.schedule(1000)).isInstanceOf(IOException.class);
            assertThat(memory.checksum()).isEqualTo(before);

            jobs.complete(job.schedule(999));
            assertThat(list.toArray()).isEqualTo(upTo(999));
        }
    }

    @Test
    void aLaterJobMayCloseTheGrownList() {
        NativeIntList list = NativeIntList.allocate(world, 0);
        filler(jobs, list).schedule(100);
        jobs.complete(jobs.define("close")
                .writes(list)
                .single(ctx -> ctx.write(list).close())
                .schedule());
        assertThat(list.isLive()).isFalse();
    }

    @Test
    void aJobMayTurnGrowthOffForTheNext() {
        NativeIntList list = NativeIntList.allocate(temp, 0);
        Job fill = filler(jobs, list);
        fill.schedule(100);
        jobs.define("freeze")
                .writes(list)
                .single(ctx -> {
                    ctx.write(list).resize(10);
                    ctx.write(list).setGrowable(false);
                })
                .schedule();
        fill.schedule(90);
        failureOf(fill.schedule(1))
                .isInstanceOf(CollectionFullException.class)
                .withMessageContainingAll("room for 100", "not 101", "turned off");
        assertThat(list.size()).isEqualTo(100);
        assertThat(list.get(99)).isEqualTo(89);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aHeapWithNoRoomFailsTheJobAndThoseAfterItAndDropsAllTheirAppends(int workers) {
        NativeIntList roomy = NativeIntList.allocate(temp, 100);
        NativeIntList tight = NativeIntList.allocate(temp, 0);
        NativeIntIntMultiMap grid = NativeIntIntMultiMap.allocate(temp, 100);
        NativeIntArray apart = NativeIntArray.allocate(temp, 1);
        grid.add(1, 7);
        try (JobScheduler scheduler = JobScheduler.create(memory, workers);
                NativeIntList list = NativeIntList.allocate(small, 0)) {
            JobCounter counter = scheduler.newCounter();
            Job fill = filler(scheduler, list);
            fill.schedule(10);
            long flood = scheduler
                    .define("flood")
                    .appends(roomy, list)
                    .adds(counter)
                    .single(ctx -> {
                        ctx.append(roomy).add(1);
                        ctx.append(list).addAll(upTo(TOO_MANY));
                        ctx.add(counter, 1);
                    })
                    .schedule();
            long unrelated = scheduler
                    .define("unrelated")
                    .writes(apart)
                    .single(ctx -> ctx.write(apart).set(0, 5))
                    .schedule();
            long after = scheduler
                    .define("after")
                    .reads(apart)
                    .appends(roomy, tight)
                    .appends(grid)
                    .adds(counter)
                    .single(ctx -> {
                        ctx.append(roomy).add(2);
                        ctx.append(tight).add(2);
                        ctx.append(grid).add(1, 8);
                        ctx.append(grid).add(2, 8);
                        ctx.add(counter, 1);
                    })
                    .schedule();

            assertThatExceptionOfType(JobFailedException.class)
                    .isThrownBy(() -> scheduler.complete(flood))
                    .withMessageContainingAll("\"flood\"", "no room")
                    .withCauseInstanceOf(HeapExhaustedException.class);
            assertThat(list.toArray()).isEqualTo(upTo(10));
            assertThatIllegalStateException().isThrownBy(() -> apart.get(0));
            scheduler.complete(unrelated);
            assertThatExceptionOfType(JobFailedException.class)
                    .isThrownBy(() -> scheduler.complete(after))
                    .withMessageContainingAll("\"after\"", "\"flood\"");

            assertThat(roomy.size() + tight.capacity() + counter.get()).isZero();
            grid.verify();
            assertThat(grid).hasToString("NativeIntIntMultiMap[1=7]");
            scheduler.complete(fill.schedule(10));
            assertThat(list.size()).isEqualTo(20);
        }
    }

    @Test
    void oneRefusalLeavesTheJobsOtherGrowingListWithItsEarlierElements() {
        NativeIntList other = NativeIntList.allocate(temp, 0);
        try (NativeIntList list = NativeIntList.allocate(small, 0)) {
            filler(jobs, other).schedule(10);
            Job flood = jobs.define("flood").appends(other, list).single(ctx -> {
                ctx.append(other).addAll(upTo(50));
                ctx.append(list).addAll(upTo(TOO_MANY));
            });
            failureOf(flood.schedule()).isInstanceOf(HeapExhaustedException.class);

            other.verify();
            assertThat(other.toArray()).isEqualTo(upTo(10));
            assertThat(list.capacity()).isZero();
        }
    }

    @Test
    void aRefusalKeepsWhatALaterJobHasWrittenInPlace() {
        NativeIntList roomy = NativeIntList.allocate(temp, 100);
        try (NativeIntList list = NativeIntList.allocate(small, 0)) {
            jobs.define("flood")
                    .appends(roomy, list)
                    .single(ctx -> {
                        ctx.append(roomy).add(1);
                        ctx.append(list).addAll(upTo(TOO_MANY));
                    })
                    .schedule();
            Job replace = jobs.define("replace").writes(roomy).single(ctx -> {
                ctx.write(roomy).clear();
                ctx.write(roomy).add(9);
            });
            failureOf(replace.schedule()).isInstanceOf(HeapExhaustedException.class);
            assertThat(roomy.toArray()).containsExactly(9);
        }
    }

    @Test
    void aListThatCannotMoveIsRefusedAsAnAddWouldBe() {
        Heap stack = memory.stackHeap("stack");
        try (NativeIntList buried = NativeIntList.allocate(stack, 4);
                NativeIntList pinned = NativeIntList.allocate(stack, 4)) {
            pinned.pin();
            failureOf(filler(jobs, buried).schedule(5)).withMessageContaining("not the top block");
            failureOf(filler(jobs, pinned).schedule(5)).withMessageContaining("is pinned");
            pinned.unpin();
            assertThat(buried.size() + pinned.size()).isZero();
        }
    }

    @Test
    void closingTheSchedulerFreesItsScratchMemory() {
        NativeIntList list = NativeIntList.allocate(temp, 0);
        filler(jobs, list).schedule(1 << 16);
        jobs.completeAll();
        long held = NativeBuffer.openBytes();
        jobs.close();
        // The elements as they came, and the grown copy. A cleaner may be freeing those of other tests too.
        assertThat(held - NativeBuffer.openBytes()).isGreaterThanOrEqualTo(2L * Integer.BYTES * (1 << 16));
    }

    /** Release 0.2.0 recorded this step with the counts 3, 3 and 1, of which the second did not fit. */
    @Test
    void aRecordingOfVersion2StillHasItsAppendsRefused() throws IOException {
        try (MemoryManager old = MemoryManager.create();
                JobScheduler scheduler = JobScheduler.create(old, 1);
                NativeIntList list = NativeIntList.unbound(old);
                InputStream file = getClass().getResourceAsStream("version-2.appends.recording")) {
            Job fill = filler(scheduler, list);
            try (Playback playback = Playback.open(old, file, input -> {
                list.bind(old.root("list"));
                try {
                    scheduler.complete(fill.schedule(input.get()));
                } catch (JobFailedException full) {
                    list.set(0, -1);
                }
                old.endFrame();
            })) {
                playback.playToEnd();
            }
            assertThat(list.toArray()).containsExactly(-1, 1, 2, 0);

            scheduler.complete(fill.schedule(3));
            assertThat(list.size()).isEqualTo(7);
        }
    }
}
