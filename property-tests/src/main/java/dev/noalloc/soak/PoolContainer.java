package dev.noalloc.soak;

import dev.noalloc.collections.NativePool;
import java.util.ArrayList;
import java.util.List;

/** A native pool, beside a list of its elements by index. */
final class PoolContainer extends Container {
    private record Loan(long id, Object value, boolean deferred) {}

    private final NativePool<?> pool;
    private final List<Object> values;
    private final List<Loan> model = new ArrayList<>();

    @SuppressWarnings("unchecked") // Only records of its struct go in.
    PoolContainer(Species.Origin origin) {
        super(origin);
        pool = (NativePool<?>) collection;
        values = (List<Object>) species.javaView(collection, "asList");
    }

    @Override
    void add(Dice dice) {
        Object value = Element.STRUCT.of(dice.any());
        long id = pool.acquire();
        Expect.equal("a new element", values.get(pool.indexOf(id)), Element.STRUCT.of(0));
        model.add(new Loan(id, value, false));
        int[] index = {0};
        values.replaceAll(old -> index[0]++ == pool.indexOf(id) ? value : old);
    }

    @Override
    void edit(Dice dice) {
        int index = dice.below(model.size());
        Loan loan = model.get(index);
        if (dice.oneIn(8)) {
            pool.releaseDeferred();
            for (int i = model.size() - 1; i >= 0; i--) {
                if (model.get(i).deferred()) {
                    forget(i);
                }
            }
        } else if (dice.oneIn(3)) {
            Expect.equal("whether a release is newly deferred", pool.deferRelease(loan.id()), !loan.deferred());
            model.set(index, new Loan(loan.id(), loan.value(), true));
        } else {
            pool.release(loan.id());
            forget(index);
        }
    }

    private void forget(int index) {
        long id = model.get(index).id();
        Expect.refusal(IllegalStateException.class, () -> pool.release(id));
        model.set(index, model.getLast());
        model.removeLast();
    }

    @Override
    public void check() {
        pool.verify();
        List<Loan> found = new ArrayList<>();
        for (int i = 0; i < pool.size(); i++) {
            found.add(new Loan(pool.idAt(i), values.get(i), pool.isDeferredAt(i)));
        }
        Expect.equal(species.toString(), found, model);
    }

    @Override
    public Runnable save() {
        return Saved.list(model);
    }
}
