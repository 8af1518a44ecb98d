package dev.noalloc.jobs;

import dev.noalloc.memory.internal.Header;
import java.util.ArrayList;
import java.util.List;

/**
 * The stand-ins that a run which is scheduled now may have to use. Only the manager's thread calls it.
 *
 * <p>A worker cannot grow a collection: where the block went would depend on what the heap's thread had allocated by then.
 * So the heap changes only at points that the program's own calls fix.
 *
 * <ol>
 *   <li>A run whose appends do not fit fills its {@link StandIn}. Each run that was scheduled while that one was listed here uses
 *       it for as long as it runs, and never the collection's block.
 *   <li>Completing the first run grows the block, or fails that run.
 *   <li>When no run that writes the collection is left, the contents are copied back. Readers go on with the stand-in.
 * </ol>
 */
@SuppressWarnings("ReferenceEquality") // a header is its identity
final class StandIns {
    /** In the order scheduled. */
    private final ArrayList<StandIn> listed = new ArrayList<>();

    /** Ensures that {@link #enter} will not allocate. */
    void makeRoom(Run run) {
        run.standIns.ensureCapacity(listed.size());
        listed.ensureCapacity(listed.size() + run.claims.length);
    }

    /** Tells a new run of the stand-ins for what it claims, and lists its own. */
    void enter(Run run) {
        for (int i = 0; i < listed.size(); i++) {
            StandIn standIn = listed.get(i);
            if (run.includes(standIn.original(), false)) {
                standIn.users++;
                run.standIns.add(standIn);
            }
        }
        for (AppendBuffer buffer : run.appendBuffers) {
            buffer.standIn().users++;
            listed.add(buffer.standIn());
        }
    }

    /** Called just before the claims of the awaited runs end, once their collections have grown. */
    void retireAwaited(List<Run> runs) {
        for (int i = 0; i < runs.size(); i++) {
            if (runs.get(i).awaited) {
                leave(runs.get(i));
            }
        }
        int kept = 0;
        for (int i = 0; i < listed.size(); i++) {
            StandIn standIn = listed.get(i);
            boolean newest = standIn.completed && standIn.filled && !isReplaced(i);
            if (!standIn.completed || (newest && isStillWritten(standIn.original(), runs))) {
                listed.set(kept++, standIn);
                continue;
            }
            if (newest) {
                standIn.copyBack();
            }
            standIn.users--;
        }
        while (listed.size() > kept) {
            listed.removeLast();
        }
    }

    private static void leave(Run run) {
        while (!run.standIns.isEmpty()) {
            run.standIns.removeLast().users--;
        }
        for (AppendBuffer buffer : run.appendBuffers) {
            buffer.standIn().completed = true;
        }
    }

    /** Whether a later run, which is completed too, has grown the same collection again. */
    private boolean isReplaced(int index) {
        Header collection = listed.get(index).original();
        for (int i = index + 1; i < listed.size(); i++) {
            StandIn later = listed.get(i);
            if (later.completed && later.filled && later.original() == collection) {
                return true;
            }
        }
        return false;
    }

    private static boolean isStillWritten(Header collection, List<Run> runs) {
        for (int i = 0; i < runs.size(); i++) {
            if (!runs.get(i).awaited && runs.get(i).includes(collection, true)) {
                return true;
            }
        }
        return false;
    }
}
