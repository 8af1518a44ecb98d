package dev.noalloc.model.list;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;

class ListModelTest {
    private enum Kind {
        ADD,
        MOVE,
        REMOVE,
        POLL,
        SPLICE,
        REORDER,
        LOOP
    }

    /** A loop makes its {@code inner} steps, which may be loops, one at each visit. */
    private record Step(Kind kind, int list, int one, int other, boolean flag, List<Step> inner)
            implements Consumer<ListModel> {
        @Override
        public void accept(ListModel model) {
            switch (kind) {
                case ADD -> model.addBeside(list, one, other, flag);
                case MOVE -> model.moveToEnd(list, one, flag);
                case REMOVE -> model.remove(list, one);
                case POLL -> model.poll(list, flag);
                case SPLICE -> model.spliceLast(list, flag ? list : 1 - list, one, other);
                case REORDER -> model.reorder(list, one % 4);
                case LOOP -> model.loop(list, flag, List.copyOf(inner));
            }
        }
    }

    @Property(seed = "20240611", tries = 100)
    void bothFormsBehaveLikeArrayLists(@ForAll("chains") ActionChain<ListModel> chain) {
        chain.withInvariant(ListModel::verify).run();
    }

    @Provide
    Arbitrary<ActionChain<ListModel>> chains() {
        Arbitrary<Transformer<ListModel>> steps = steps(3).map(step -> Transformer.mutate(step.toString(), step));
        Action.Independent<ListModel> any = () -> steps;
        return ActionChain.startWith(ListModel::new).withAction(any).withMaxTransformations(60);
    }

    private static Arbitrary<Step> steps(int depth) {
        Arbitrary<Integer> items =
                Arbitraries.of(IntStream.range(0, ListModel.ITEMS).boxed().toList());
        Arbitrary<Kind> kinds =
                Arbitraries.oneOf(Arbitraries.of(Kind.class), Arbitraries.of(Kind.ADD, Kind.MOVE, Kind.LOOP));
        return kinds.flatMap(kind -> Combinators.combine(
                        Arbitraries.of(0, 1),
                        items,
                        items,
                        Arbitraries.of(false, true),
                        kind == Kind.LOOP && depth > 0
                                ? steps(depth - 1).list().ofMaxSize(5)
                                : Arbitraries.just(List.<Step>of()))
                .as((list, one, other, flag, inner) -> new Step(kind, list, one, other, flag, inner)));
    }
}
