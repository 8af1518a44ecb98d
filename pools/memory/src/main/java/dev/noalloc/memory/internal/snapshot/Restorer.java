package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.SnapshotException;
import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.internal.block.BlockObserver;
import dev.noalloc.memory.internal.bump.FrameAllocator;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.Contents;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.ImageReader;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rolls a manager back to one of its own snapshots, and hands any other state to a {@link Loader}. It does all that can fail before it
 * changes anything.
 */
public final class Restorer {
    /** What a restore needs of the manager beyond its covered heaps. */
    public interface Host {
        FrameAllocator[] frameHeaps();

        /** Throws if a job is scheduled. */
        void checkNoJobs(String action);

        /** Follows each restore, with the snapshot if the manager took that itself and no migration was applied. */
        void restored(@Nullable SnapshotImage own);
    }

    private final Snapshots state;
    private final Host host;
    private final RestoreSteps steps;
    private final List<HeapCodec> covered;
    private final ImageReader reader = new ImageReader(null);
    private final SnapshotImage.Cursor cursor = new SnapshotImage.Cursor(true);
    private final TableCopy tables = new TableCopy();

    public Restorer(Snapshots state, Host host) {
        this.state = state;
        this.host = host;
        steps = new RestoreSteps(state, host);
        covered = state.covered;
    }

    public void restore(SnapshotImage image, @Nullable MigrationRules rules) {
        boolean own = state.identity.equals(image.catalog().origin) && rules == null;
        if (own && hasTheseHeaps(image.catalog())) {
            rollBack(image);
        } else {
            try (SnapshotImage words = Replicas.inWords(image)) {
                checkNoRulesAreSkipped(words, rules);
                load(Source.of(words), rules, false);
            }
        }
        host.restored(own ? image : null);
    }

    /** It may be of an older save version, since a playback's checksums show whether the step still does the same. */
    public void restoreKeyframe(SnapshotImage image) {
        state.rootViews.makesNone = true;
        try {
            load(Source.of(image), null, false);
            host.restored(null);
        } finally {
            state.rootViews.makesNone = false;
        }
    }

    /** A layout does not show a change of unit, and the next save would pass for one that has been converted. */
    private void checkNoRulesAreSkipped(SnapshotImage image, @Nullable MigrationRules rules) {
        int saved = image.catalog().saveVersion;
        if (rules == null && saved < state.saveVersion && Source.of(image).holdsStructs()) {
            throw new SnapshotException("the snapshot has structs of save version " + saved + ", and this program's is "
                    + state.saveVersion + "; pass the program's Migration, or Migration.byName() if it needs"
                    + " no rules");
        }
    }

    private void rollBack(SnapshotImage image) {
        Catalog catalog = image.catalog();
        state.values.checkSerializable("restore");
        // The tables have held this state before, and they never shrink.
        reader.use(image, catalog.types, cursor.open(image));
        try {
            state.valueReader.stage(reader, null);
            steps.checkNothingHeld();
            for (int i = 0; i < covered.size(); i++) {
                reader.open(catalog.section(i));
                covered.get(i).prepare(reader);
            }
            state.rootViews.prepare(catalog.roots);
            // From here on nothing is refused.
            steps.forEachObserver(BlockObserver::restoring);
            for (int i = 0; i < covered.size(); i++) {
                if (catalog.section(i).hasTables()) {
                    covered.get(i).copyTables(image.openTables(tables, catalog.section(i)));
                } else {
                    reader.load(covered.get(i), catalog.section(i));
                }
            }
            steps.finish(catalog);
        } finally {
            steps.dropStaged();
            cursor.open(null);
        }
    }

    /** Reads the contents straight into the heaps. The image has only the words. */
    public void load(SnapshotImage image, Contents contents, @Nullable MigrationRules rules) {
        checkNoRulesAreSkipped(image, rules);
        load(Source.of(image, contents), rules, true);
        host.restored(null);
    }

    private void load(Source source, @Nullable MigrationRules rules, boolean mayFailMidway) {
        state.values.checkSerializable("restore");
        new Loader(state, host, steps).load(source, rules, mayFailMidway);
    }

    private boolean hasTheseHeaps(Catalog catalog) {
        for (int i = 0; i < covered.size() && catalog.sectionCount() == covered.size(); i++) {
            Catalog.Section section = catalog.section(i);
            if (!section.isDeclaredAs(covered.get(i)) || section.number != RestoreSteps.numberOf(covered.get(i))) {
                return false;
            }
        }
        return catalog.sectionCount() == covered.size();
    }
}
