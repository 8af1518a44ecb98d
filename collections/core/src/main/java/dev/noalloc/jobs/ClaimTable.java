package dev.noalloc.jobs;

import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The runs of all of a manager's schedulers that are not completed, and their claims. Only the manager's thread changes it. */
@SuppressWarnings("ReferenceEquality") // a scheduler is its identity
final class ClaimTable implements ManagerAccess.Jobs {
    /** In the order scheduled, so every run follows those that it waits for. */
    final ArrayList<Run> runs = new ArrayList<>();

    final List<Worker> workers = new CopyOnWriteArrayList<>();

    /** What jobs have closed, but others still claim. */
    private final List<Header> closing = new ArrayList<>();

    /** What {@link #findPredecessors} found. */
    private final List<Run> predecessors = new ArrayList<>();

    /** How many batches the manager's jobs have had. Whichever thread makes a run ready adds that run's. */
    final AtomicLong tickets = new AtomicLong();

    private long lastHandle;

    @Override
    public @Nullable String running() {
        for (Worker worker : workers) {
            String job = worker.running();
            if (job != null) {
                return job;
            }
        }
        return null;
    }

    @Override
    public @Nullable String outstanding() {
        return runs.isEmpty() ? null : runs.getFirst().job.name();
    }

    /** The scheduler's run with that handle, or null if it has been completed or the handle is 0. */
    @Nullable
    Run find(JobScheduler scheduler, long handle) {
        if (handle < 0 || handle > lastHandle) {
            throw new IllegalArgumentException(handle + " is not a handle that schedule() has returned");
        }
        for (int i = runs.size() - 1; i >= 0 && runs.get(i).handle >= handle; i--) {
            Run run = runs.get(i);
            if (run.handle == handle) {
                if (run.job.scheduler != scheduler) {
                    throw new IllegalArgumentException(run.job + " was scheduled by another scheduler");
                }
                return run;
            }
        }
        return null;
    }

    /**
     * The runs that a new one must wait for directly. It leaves out those that one of them waits for already, so a chain of
     * writers has one link for each. Refuses a run that would have to wait for one of another scheduler.
     */
    List<Run> findPredecessors(Run run, @Nullable Run first, @Nullable Run second) {
        predecessors.clear();
        if (first != null) {
            predecessors.add(first);
        }
        if (second != null && second != first) {
            predecessors.add(second);
        }
        for (int i = runs.size() - 1; i >= 0; i--) {
            Run earlier = runs.get(i);
            Claim conflict = run.conflictWith(earlier);
            if (conflict == null) {
                continue;
            }
            if (earlier.job.scheduler != run.job.scheduler) {
                throw new IllegalStateException(run.job + " needs " + conflict + ", which " + earlier.job
                        + " of another scheduler claims; complete that first, or use one scheduler");
            }
            if (earlier != first && earlier != second) {
                predecessors.add(earlier);
            }
            if (run.shieldBy(earlier)) {
                break;
            }
        }
        return predecessors;
    }

    void enter(Run run) {
        run.handle = ++lastHandle;
        for (Claim claim : run.claims) {
            claim.begin();
        }
        run.claimTotals();
        runs.add(run);
    }

    /** Marks a run and all that it waits for, however indirectly. */
    void markAwaited(Run target) {
        target.awaited = true;
        for (int i = runs.lastIndexOf(target) - 1; i >= 0; i--) {
            Run run = runs.get(i);
            for (int d = 0; d < run.dependants.size() && !run.awaited; d++) {
                run.awaited = run.dependants.get(d).awaited;
            }
        }
    }

    /** A run, and then all that wait for it, however indirectly, in the order scheduled. Allocates. */
    List<Run> withDependants(Run first) {
        Set<Run> found = new HashSet<>(List.of(first));
        for (Run run : runs) {
            if (found.contains(run)) {
                found.addAll(run.dependants);
            }
        }
        return runs.stream().filter(found::contains).toList();
    }

    /**
     * Ends the claims of the awaited runs, which have finished, and gives them back to their jobs. With {@code reported}, the
     * caller throws every failure among them, so the jobs need not keep any.
     */
    void retireAwaited(boolean reported) {
        for (int i = 0; i < runs.size(); i++) {
            for (Claim claim : runs.get(i).claims) {
                claim.ending = runs.get(i).awaited;
            }
        }
        // Writers first, since a running job must never see a weaker claim than the strongest that is left.
        for (int i = runs.size() - 1; i >= 0; i--) {
            succeed(runs.get(i), true);
        }
        for (int i = 0; i < runs.size(); i++) {
            succeed(runs.get(i), false);
        }
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            if (run.awaited) {
                release(run);
            }
        }
        int kept = 0;
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            if (run.awaited) {
                run.job.recycle(run, reported);
            } else {
                runs.set(kept++, run);
            }
        }
        while (runs.size() > kept) {
            runs.removeLast();
        }
    }

    private static void succeed(Run run, boolean writers) {
        for (Claim claim : run.claims) {
            if (!claim.ending && claim.mode.writes() == writers) {
                claim.succeed();
            }
        }
    }

    private void release(Run run) {
        for (Claim claim : run.claims) {
            Header header = claim.header;
            if (claim.release() && header != null && header.closing) {
                closing.add(header);
            }
        }
        run.settleTotals();
    }

    /** Frees what jobs have closed and none claims any more. What its heap refuses to free stays open. */
    void freeClosed() {
        IllegalStateException refused = null;
        for (int i = closing.size() - 1; i >= 0; i--) {
            Header header = closing.get(i);
            if (!header.closing) {
                // It was listed twice, and has been dealt with.
                closing.remove(i);
            } else if (header.claim == null && header.owner.claim() == null) {
                closing.remove(i);
                header.closing = false;
                try {
                    header.heap.free(header);
                } catch (IllegalStateException e) {
                    refused = e;
                }
            }
        }
        if (refused != null) {
            throw refused;
        }
    }
}
