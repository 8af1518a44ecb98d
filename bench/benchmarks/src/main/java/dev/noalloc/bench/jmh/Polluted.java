package dev.noalloc.bench.jmh;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The base of a state that is measured in a JVM that has been through {@link Pollution}. */
@State(Scope.Thread)
public abstract class Polluted {
    @Setup
    public final void pollute() throws ReflectiveOperationException {
        Pollution.run();
    }
}
