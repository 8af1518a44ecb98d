package dev.noalloc.soak;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Comparisons with a model. Each throws {@link AssertionError}, which no driver mistakes for a refusal. */
final class Expect {
    interface Call {
        void run() throws IOException;
    }

    private Expect() {}

    static void that(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError("it should hold that " + claim);
        }
    }

    static void equal(String what, @Nullable Object found, @Nullable Object modelled) {
        if (!Objects.equals(found, modelled)) {
            throw new AssertionError(what + " is " + found + ", but the model has " + modelled);
        }
    }

    static void refusal(Class<? extends RuntimeException> type, Call call) {
        try {
            call.run();
        } catch (IOException | RuntimeException e) {
            if (type.isInstance(e)) {
                return;
            }
            throw new AssertionError("the call should have thrown " + type.getSimpleName() + ", not " + e, e);
        }
        throw new AssertionError("the call should have thrown " + type.getSimpleName() + ", but it returned");
    }
}
