package dev.noalloc.jobs;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.noalloc.memory.Heap;
import dev.noalloc.memory.MemoryManager;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A manager and a scheduler, which every test must leave sound. */
@Timeout(60)
abstract class JobsFixture {
    final MemoryManager memory = MemoryManager.builder()
            .generalHeap("world", 1 << 24)
            .sharedHeap("shared", 1 << 20)
            .stackHeap("stack", 1 << 16)
            .build();
    final Heap temp = memory.temp();
    final JobScheduler jobs = JobScheduler.create(memory, 2);

    @AfterEach
    void close() {
        jobs.close();
        memory.verify();
        memory.close();
    }

    /** What the body threw. */
    ThrowableAssertAlternative<?> failureOf(long handle) {
        return assertThatExceptionOfType(JobFailedException.class)
                .isThrownBy(() -> jobs.complete(handle))
                .havingCause();
    }
}
