package dev.noalloc.model.memory;

import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.ActionChainArbitrary;
import net.jqwik.api.state.Transformer;

/** Builds action chains whose steps draw their arguments from a seed, which a failure's report shows. */
public final class Steps<M> {
    private ActionChainArbitrary<M> chain;

    public Steps(Supplier<M> model, int length) {
        chain = ActionChain.startWith(model).withMaxTransformations(length);
    }

    public Steps<M> with(int weight, String name, BiConsumer<M, SplittableRandom> step) {
        Action.Independent<M> action = () -> Arbitraries.longs()
                .withoutEdgeCases()
                .map(seed ->
                        Transformer.mutate(name + " " + seed, model -> step.accept(model, new SplittableRandom(seed))));
        chain = chain.withAction(weight, action);
        return this;
    }

    public ActionChainArbitrary<M> chain() {
        return chain;
    }

    /** Log-uniform, so that empty, slab and range sizes all turn up. */
    static int size(SplittableRandom random, int maxBits) {
        return random.nextInt(1 << random.nextInt(maxBits + 1));
    }

    static long alignment(SplittableRandom random) {
        return 1L << random.nextInt(random.nextInt(8) == 0 ? 13 : 5);
    }
}
