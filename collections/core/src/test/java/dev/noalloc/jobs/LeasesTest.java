package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.noalloc.collections.NativeIntList;
import dev.noalloc.collections.NativePool;
import dev.noalloc.memory.Heap;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A view in a job shows a private copy of the collection's header, and nobody may be able to tell. */
class LeasesTest extends JobsFixture {
    private final Heap world = memory.generalHeap("world");
    private final NativeIntList one = NativeIntList.unbound(memory);
    private final NativeIntList other = NativeIntList.unbound(memory);

    @AfterEach
    void freeWorld() {
        memory.generalHeap("world").freeAll();
    }

    @Test
    void twoLocalViewsOfOneCollectionSeeEachOthersChanges() {
        long[] lists = LongStream.range(0, 8).map(i -> listOf(world).handle()).toArray();
        jobs.complete(withLocals()
                .batchSize(2)
                .parallelFor((ctx, from, to) -> {
                    for (int i = from; i < to; i++) {
                        ctx.local(one).bind(lists[i]);
                        ctx.local(other).bind(lists[i]);
                        ctx.local(one).add(i);
                        ctx.local(other).add(ctx.local(other).size());
                        ctx.local(one).add(ctx.local(one).size());
                    }
                })
                .schedule(lists.length));

        for (int i = 0; i < lists.length; i++) {
            assertThat(contents(lists[i])).containsExactly(i, 1, 2);
        }
    }

    @Test
    void aLocalViewThatComesBackToACollectionFindsItsChanges() {
        long[] lists = LongStream.range(0, 4).map(i -> listOf(world).handle()).toArray();
        jobs.complete(withLocals()
                .single(ctx -> {
                    for (int i = 0; i < 12; i++) {
                        ctx.local(one).bind(lists[i % 4]);
                        ctx.local(one).add(i);
                    }
                })
                .schedule());

        for (int i = 0; i < lists.length; i++) {
            assertThat(contents(lists[i])).containsExactly(i, i + 4, i + 8);
        }
    }

    @Test
    void aLoopThroughOneLocalViewRefusesChangesThroughAnother() {
        long list = listOf(world, 1, 2).handle();
        Job job = withLocals().single(ctx -> {
            ctx.local(one).bind(list);
            ctx.local(other).bind(list);
            ctx.local(one).forEach(value -> ctx.local(other).clear());
        });

        failureOf(job.schedule()).withMessageContaining("loop");
        assertThat(contents(list)).containsExactly(1, 2);
    }

    @Test
    void rebindingInsideACallbackEndsTheLoopAndLosesNoChange() {
        long looped = listOf(world, 1, 2, 3).handle();
        long second = listOf(world, 4, 5).handle();
        long third = listOf(world, 6, 7).handle();
        jobs.complete(withLocals()
                .single(ctx -> {
                    NativeIntList view = ctx.local(one);
                    view.bind(looped);
                    assertThatIllegalStateException()
                            .isThrownBy(() -> view.removeIf(value -> {
                                if (value == 2) {
                                    view.bind(second);
                                    view.add(8);
                                    view.bind(third);
                                    view.add(9);
                                }
                                return value == 1;
                            }));
                    view.add(10);
                })
                .schedule());

        assertThat(contents(looped)).containsExactly(2, 3);
        assertThat(contents(second)).containsExactly(4, 5, 8);
        assertThat(contents(third)).containsExactly(6, 7, 9, 10);
    }

    @Test
    void aLoopOfTheOwnerDoesNotHideOneOfTheBody() {
        NativeIntList read = listOf(temp, 1);
        long second = listOf(world).handle();
        long third = listOf(world).handle();
        long readHandle = read.handle();
        Semaphore bodyLoops = new Semaphore(0);
        Semaphore ownerLoops = new Semaphore(0);
        Semaphore rebound = new Semaphore(0);
        long run = withLocals()
                .reads(read)
                .single(ctx -> {
                    NativeIntList view = ctx.local(one);
                    view.bind(readHandle);
                    assertThatIllegalStateException()
                            .isThrownBy(() -> view.forEach(value -> {
                                bodyLoops.release();
                                ownerLoops.acquireUninterruptibly();
                                view.bind(second);
                                view.bind(third);
                                rebound.release();
                            }));
                    view.add(1);
                })
                .schedule();
        bodyLoops.acquireUninterruptibly();
        read.forEach(value -> {
            ownerLoops.release();
            rebound.acquireUninterruptibly();
        });
        jobs.complete(run);

        assertThat(contents(third)).containsExactly(1);
    }

    @Test
    void aBodyThatThrowsKeepsWhatItHasChanged() {
        NativeIntList declared = listOf(temp, 1, 2);
        long bound = listOf(world, 3).handle();
        Job job = withLocals().writes(declared).single(ctx -> {
            ctx.write(declared).removeAt(0);
            ctx.local(one).bind(bound);
            ctx.local(one).add(4);
            throw new ArithmeticException();
        });

        failureOf(job.schedule()).isInstanceOf(ArithmeticException.class);
        assertThat(declared.toArray()).containsExactly(2);
        assertThat(contents(bound)).containsExactly(3, 4);
    }

    @Test
    void aJobCannotHaveTwoCopiesOfAListThatItWrites() {
        NativeIntList list = listOf(temp, 1);
        other.bind(list.handle());
        Job job = jobs.define("twice").writes(list).reads(other).single(ctx -> {});

        assertThatRuntimeException().isThrownBy(job::schedule).withMessageContaining("\"twice\"");
    }

    @Test
    void everyBatchCanDeferReleases() {
        NativePool<MoteView> pool = NativePool.allocate(temp, MoteView.TYPE, 200);
        long[] ids = LongStream.range(0, 200).map(i -> pool.acquire()).toArray();
        jobs.complete(jobs.define("reaper")
                .writes(pool)
                .batchSize(7)
                .parallelFor((ctx, from, to) -> {
                    for (int i = from; i < to; i++) {
                        if (i % 4 == 1) {
                            ctx.write(pool).deferRelease(ids[i]);
                        } else if (i % 4 == 3) {
                            ctx.write(pool).deferReleaseAt(i);
                        }
                    }
                })
                .scheduleOver(pool));

        assertThat(pool.releaseDeferred()).isEqualTo(100);
        assertThat(IntStream.range(0, 200)).allMatch(i -> pool.contains(ids[i]) == (i % 2 == 0));
    }

    @Test
    void aBatchSeesTheWholeSizeAndIsToldWhatItMayNotTouch() {
        NativePool<MoteView> pool = NativePool.allocate(temp, MoteView.TYPE, 16);
        long[] ids = LongStream.range(0, 10).map(i -> pool.acquire()).toArray();
        jobs.complete(jobs.define("curious")
                .writes(pool)
                .batchSize(4)
                .parallelFor((ctx, from, to) -> {
                    NativePool<MoteView> view = ctx.write(pool);
                    int foreign = (from + 4) % 12 % 10;
                    String batch = "outside its batch [" + from + ", " + to + ")";
                    assertThat(view.size()).isEqualTo(10);
                    assertThat(view.values().size()).isEqualTo(10);
                    assertThat(view.capacity()).isEqualTo(16);
                    assertThat(view.freeCount()).isEqualTo(6);
                    assertThat(view.segment().byteSize()).isEqualTo(10L * MoteView.TYPE.stride());
                    assertThatIllegalStateException()
                            .isThrownBy(() -> view.values().setId(foreign, 1))
                            .withMessageContainingAll("\"curious\"", "index " + foreign, batch);
                    assertThatIllegalStateException()
                            .isThrownBy(() -> view.deferRelease(ids[foreign]))
                            .withMessageContaining(batch);
                    assertThatIllegalStateException()
                            .isThrownBy(() -> view.offsetToWrite(0, 10))
                            .withMessageContaining(batch);
                    assertThatIndexOutOfBoundsException()
                            .isThrownBy(() -> view.values().id(10))
                            .withMessageContainingAll("index 10", "size is 10");
                })
                // The last batch lies wholly past the end.
                .schedule(16));

        assertThat(pool.size()).isEqualTo(10);
    }

    private Job.Builder withLocals() {
        return jobs.define("local").writesHeap(world).local(one, other);
    }

    private int[] contents(long list) {
        return NativeIntList.view(memory, list).toArray();
    }

    private static NativeIntList listOf(Heap heap, int... values) {
        NativeIntList list = NativeIntList.allocate(heap, 8);
        list.addAll(values);
        return list;
    }
}
