package dev.noalloc.pools;

import dev.noalloc.intrusive.ListLink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A pooled object that counts its hooks, and runs what a test gives it inside them. */
final class Probe extends Pooled {
    static final Runnable NOTHING = () -> {};
    static final Runnable FAIL = () -> {
        throw new ArithmeticException("on purpose");
    };

    /** Remembers what it has made. */
    static final class Factory implements Supplier<Probe> {
        final List<Probe> made = new ArrayList<>();
        Runnable onMake = NOTHING;

        @Override
        public Probe get() {
            onMake.run();
            Probe probe = new Probe();
            made.add(probe);
            return probe;
        }
    }

    final ListLink<Probe> inCell = newListLink(this);
    final ListLink<Probe> inTeam = newListLink(this);
    Runnable onReset = NOTHING;
    Runnable onDispose = NOTHING;
    int resets;
    int disposals;

    @Override
    protected void reset() {
        onReset.run();
        resets++;
    }

    @Override
    protected void dispose() {
        disposals++;
        onDispose.run();
    }
}
