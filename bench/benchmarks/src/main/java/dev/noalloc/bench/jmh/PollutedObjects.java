package dev.noalloc.bench.jmh;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The base of a benchmark that is measured only after {@link Pollution} and {@link ObjectPollution}. */
@State(Scope.Benchmark)
public abstract class PollutedObjects {
    @Setup
    public final void pollute() throws ReflectiveOperationException {
        Pollution.run();
        ObjectPollution.run();
    }
}
