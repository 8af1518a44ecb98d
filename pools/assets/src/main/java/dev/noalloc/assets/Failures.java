package dev.noalloc.assets;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What went wrong in a clean-up that must reach its end all the same. */
final class Failures {
    /** A step of a clean-up. */
    interface Step {
        void run() throws IOException;
    }

    private final List<String> steps = new ArrayList<>();
    private final List<Throwable> causes = new ArrayList<>();

    void attempt(String what, Step step) {
        try {
            step.run();
        } catch (Throwable e) {
            steps.add(what);
            causes.add(e);
        }
    }

    /** Adds them to the error that led to the clean-up. */
    @SuppressWarnings("ReferenceEquality") // a throwable refuses to suppress itself
    void suppressIn(Throwable original) {
        causes.stream().filter(cause -> cause != original).forEach(original::addSuppressed);
    }

    /** Throws with the first as the cause and the others suppressed. */
    void throwIfAny(String outcome) {
        if (!causes.isEmpty()) {
            IllegalStateException report = new IllegalStateException(
                    outcome + ", but this failed: " + String.join("; ", steps), causes.get(0));
            causes.stream().skip(1).forEach(report::addSuppressed);
            throw report;
        }
    }
}
