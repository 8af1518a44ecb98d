package dev.noalloc.memory;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Numbers a manager's snapshots in the order taken, and tells its rings of each restore. A ring holds only states that led to the
 * present one. So those that led to a restored snapshot are exactly those with no higher number.
 */
final class Timeline {
    /** Below the number of every snapshot. It stands for a state that has another past. */
    static final long FOREIGN = 0;

    /** Weak, so that a ring that is never closed can be collected. */
    private final List<WeakReference<RollbackRing>> rings = new ArrayList<>();

    private long lastSerial = FOREIGN;

    long nextSerial() {
        return ++lastSerial;
    }

    void add(RollbackRing ring) {
        rings.removeIf(each -> each.refersTo(null));
        rings.add(new WeakReference<>(ring));
    }

    void remove(RollbackRing ring) {
        rings.removeIf(each -> each.refersTo(ring));
    }

    void restored(long serial) {
        for (int i = 0; i < rings.size(); i++) {
            RollbackRing ring = rings.get(i).get();
            if (ring != null) {
                ring.dropLaterThan(serial);
            }
        }
    }
}
