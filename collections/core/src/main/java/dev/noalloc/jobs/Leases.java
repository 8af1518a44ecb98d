package dev.noalloc.jobs;

import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The leases of one worker for one run. A lease is a private copy of a claimed collection's header, with the worker's
 * gate and the job's rights and range, so a view in a job makes the same checks as any other. A lease that may change the
 * collection's structure is the only one, and is copied back when it ends.
 */
@SuppressWarnings("ReferenceEquality") // a header is its identity
final class Leases {
    /** Admits the worker's thread while a body runs. */
    final Gate gate = new Gate(false);

    /** Those of the local views. */
    private final List<Header> local = new ArrayList<>();

    /** Makes {@code lease}, or a new one if that is null, a copy of a header. */
    Header start(@Nullable Header lease, Header original, int denied) {
        Header copy = lease != null ? lease : Header.create(original.heap, original.owner, gate);
        // Storing a reference costs a barrier.
        if (copy.leased != original) {
            copy.leased = original;
        }
        if (copy.heap != original.heap) {
            copy.heap = original.heap;
            copy.owner = original.owner;
        }
        if (copy.type != original.type) {
            copy.type = original.type;
        }
        copy.key = original.identity() | denied;
        copy.stamp = original.stamp;
        copy.handle = original.handle;
        copy.bytes = original.bytes;
        copy.moveTo(original.region, original.offset);
        copy.capacity = original.capacity;
        copy.copyWords(original);
        copy.from = 0;
        copy.hidden = 0;
        // The owner's loops come and go while a job reads, and only matter to a lease that may change the structure.
        copy.loops = (denied & Gate.WRITE_ALL) == 0 ? original.loops : 0;
        copy.removals = original.removals;
        copy.leaseOpen = true;
        return copy;
    }

    /** Limits a lease to the indexes from {@code from} to just before {@code to}. */
    static void limit(Header lease, int from, int to) {
        int length = lease.length();
        int reach = Math.max(0, Math.min(to, length) - from);
        lease.from = from;
        lease.length = reach;
        lease.hidden = length - reach;
    }

    /** A lease for a local view. Views of one collection get the same one, so that each sees the changes of the other. */
    Header share(Header original, int denied) {
        Header idle = null;
        for (int i = 0; i < local.size(); i++) {
            Header lease = local.get(i);
            if (lease.leaseOpen && lease.leased == original) {
                return lease;
            }
            if (!lease.leaseOpen || (lease.views == 0 && lease.loops == 0)) {
                idle = lease;
            }
        }
        if (idle == null) {
            local.add(start(null, original, denied));
            return local.getLast();
        }
        end(idle);
        return start(idle, original, denied);
    }

    /** Does nothing if the lease has ended already. */
    static void end(Header lease) {
        if (lease.leaseOpen && (lease.denied() & Gate.WRITE_ALL) == 0) {
            lease.original().copyWords(lease);
            lease.original().removals = lease.removals;
        }
        lease.leaseOpen = false;
    }

    /** After each body. */
    void endAll() {
        gate.admit(null, 0);
        for (int i = 0; i < local.size(); i++) {
            end(local.get(i));
        }
    }
}
