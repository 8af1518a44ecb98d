package dev.noalloc.model.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.collections.NativeIntArray;
import dev.noalloc.collections.NativeIntList;
import dev.noalloc.jobs.Job;
import dev.noalloc.jobs.JobScheduler;
import dev.noalloc.memory.MemoryManager;
import dev.noalloc.memory.Snapshot;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JobsAndSnapshotsTest {
    private final MemoryManager memory = MemoryManager.create();
    private final NativeIntArray cells = NativeIntArray.allocate(memory.persistent(), 5000);
    private final NativeIntList hits = NativeIntList.allocate(memory.persistent(), 0);
    private final Snapshot start = memory.snapshot();

    @AfterEach
    void close() {
        hits.close();
        cells.close();
        memory.close();
    }

    private Job step(JobScheduler jobs) {
        return jobs.define("step").writes(cells).appends(hits).parallelFor((context, from, to) -> {
            NativeIntArray mine = context.write(cells);
            for (int i = from; i < to; i++) {
                mine.set(i, 31 * mine.get(i) + i);
                if (mine.get(i) % 7 == 0) {
                    context.append(hits).add(i);
                }
            }
        });
    }

    @Test
    void aReplayHasTheSameChecksumWithAnyNumberOfWorkers() {
        Set<Long> checksums = new HashSet<>();
        for (int workers : new int[] {1, 2, 5}) {
            try (JobScheduler jobs = JobScheduler.create(memory, workers)) {
                Job step = step(jobs);
                for (int replay = 0; replay < 3; replay++) {
                    memory.restore(start);
                    for (int frame = 0; frame < 4; frame++) {
                        jobs.complete(step.schedule(cells.size()));
                        memory.persistent().compact(1 << 20);
                        memory.endFrame();
                    }
                    checksums.add(memory.checksum());
                }
            }
        }
        assertThat(hits.size()).isPositive();
        assertThat(checksums).hasSize(1);
    }

    @Test
    void aJobThatIsNotCompletedRefusesSnapshotsChecksumsAndRestores() {
        try (JobScheduler jobs = JobScheduler.create(memory, 1)) {
            long running = step(jobs).schedule(cells.size());
            for (Runnable call : List.<Runnable>of(memory::snapshot, memory::checksum, () -> memory.restore(start))) {
                assertThatThrownBy(call::run)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("job");
            }
            jobs.complete(running);
            assertThat(cells.get(9)).isEqualTo(9);
        }
    }

    @Test
    void jobsThatOnlyReadAllowSnapshotsAndChecksumsButNoRestore() {
        long idle = memory.checksum();
        try (JobScheduler jobs = JobScheduler.create(memory, 1)) {
            jobs.define("draw").reads(cells).single(context -> {}).schedule();
            jobs.define("scan")
                    .readsHeap(memory.persistent())
                    .single(context -> {})
                    .schedule();
            assertThat(memory.checksum()).isEqualTo(idle);
            assertThat(memory.snapshot().firstDifference(start)).isEmpty();
            assertThatThrownBy(() -> memory.restore(start)).hasMessageContaining("job");
            step(jobs).schedule(cells.size());
            assertThatThrownBy(memory::checksum).hasMessageContaining("complete the job first");
            jobs.completeAll();
        }
    }
}
