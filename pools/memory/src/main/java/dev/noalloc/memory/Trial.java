package dev.noalloc.memory;

import static dev.noalloc.memory.internal.Checks.invariant;

import dev.noalloc.memory.internal.CollectionChecker;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What came of loading one part of a snapshot into a heap that has no memory. So a snapshot is checked, and taken apart
 * for a diff, by the code that restores it.
 */
final class Trial {
    /** A block, a collection if it has a header, or a managed value. */
    record Item(
            long handle,
            String type,
            MemorySegment contents,
            @Nullable Header header) {}

    /** The heap's, or {@link ValueTable#NAME}. */
    final String name;

    final List<Item> items = new ArrayList<>();

    /** The words that belong to no item. */
    final LongStream.Builder allocatorWords = LongStream.builder();

    private Trial(String name) {
        this.name = name;
    }

    /** Verifies each heap's allocator, then the table of managed values. Any manager can be the unchanged host. */
    static List<Trial> run(Snapshot snapshot, MemoryManager host) {
        List<Trial> trials = new ArrayList<>();
        Blocks previous = null;
        for (Snapshot.Section section : snapshot.sections.subList(0, snapshot.sectionCount)) {
            CoveredHeap twin = twin(section, host, previous);
            previous = twin.blocks();
            trials.add(run(snapshot, section.name, twin.blocks().toString(), in -> {
                in.load(twin, section);
                twin.blocks().verifyPlacement();
            }));
        }
        trials.add(run(snapshot, ValueTable.NAME, "table of managed values", in -> new ValueTable().stage(in)));
        return trials;
    }

    private static CoveredHeap twin(Snapshot.Section section, MemoryManager host, @Nullable Blocks previous) {
        if (section.kind == Snapshot.Kind.GENERAL) {
            return new GeneralState(new GeneralBlocks(host, section.number, section.name, section.bytes, false));
        }
        StackBlocks low = section.kind == Snapshot.Kind.OPPOSITE ? (StackBlocks) previous : null;
        return new StackState(new StackBlocks(host, section.number, section.name, section.bytes, low));
    }

    private static Trial run(Snapshot snapshot, String name, String subject, Consumer<SnapshotReader> load) {
        Trial trial = new Trial(name);
        try {
            load.accept(new SnapshotReader(snapshot, trial));
        } catch (IllegalStateException e) {
            throw damaged(subject, e);
        }
        return trial;
    }

    /** Checks that this program has each type as the file has it, and that each collection is sound for its type. */
    static void checkCollections(Snapshot snapshot, List<Trial> trials) {
        IdentityHashMap<CollectionType, Consumer<Header>> checks = new IdentityHashMap<>();
        for (CollectionType type : snapshot.types) {
            checks.put(type, checkFor(type));
        }
        for (Trial trial : trials) {
            Set<Long> stamps = new HashSet<>();
            for (Item item : trial.items) {
                Header header = item.header();
                if (header == null) {
                    continue;
                }
                try {
                    invariant(stamps.add(header.stamp), "it has another's stamp", Handles.slot(header.handle));
                    checks.computeIfAbsent(header.type, Trial::checkFor).accept(header);
                } catch (IllegalStateException | IndexOutOfBoundsException e) {
                    throw damaged(
                            Handles.describe(item.handle()) + " (" + item.type() + ") of heap \"" + trial.name + "\"",
                            e);
                }
            }
        }
    }

    private static Consumer<Header> checkFor(CollectionType type) {
        String holds = "the snapshot holds a " + type.name() + ", but ";
        if (Service.CHECKER == null) {
            throw new SnapshotException(holds + "this program does not have noalloc-collections, or was packaged"
                    + " without that jar's META-INF/services");
        }
        try {
            return Service.CHECKER.checkFor(type);
        } catch (IllegalArgumentException e) {
            throw new SnapshotException(holds + e.getMessage(), e);
        }
    }

    private static SnapshotException damaged(String subject, RuntimeException fault) {
        return new SnapshotException("the snapshot's " + subject + " is damaged: " + fault.getMessage(), fault);
    }

    /** Looked up when a file with a collection is first restored. */
    private static final class Service {
        static final @Nullable CollectionChecker CHECKER = ServiceLoader.load(
                        CollectionChecker.class, CollectionChecker.class.getClassLoader())
                .findFirst()
                .orElse(null);
    }
}
