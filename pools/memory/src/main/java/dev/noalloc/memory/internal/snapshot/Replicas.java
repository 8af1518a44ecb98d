package dev.noalloc.memory.internal.snapshot;

import dev.noalloc.memory.internal.TableCopy;
import dev.noalloc.memory.internal.general.GeneralHeapCodec;
import dev.noalloc.memory.internal.state.Capture;
import dev.noalloc.memory.internal.state.Catalog;
import dev.noalloc.memory.internal.state.HeapCodec;
import dev.noalloc.memory.internal.state.SavedState;
import dev.noalloc.memory.internal.state.SnapshotImage;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the heaps that an image holds as tables. A <em>replica</em> is an allocator with no memory that gets a copy of the
 * tables, so the code that sums or saves a live heap serves it too. One thread at a time may use an instance.
 */
public final class Replicas {
    private final List<GeneralHeapCodec> heaps = new ArrayList<>();
    private final TableCopy copy = new TableCopy();

    /** The same state with all of it in words. The caller closes the result. */
    public static SnapshotImage inWords(SnapshotImage image) {
        if (!image.catalog().hasTables()) {
            return image.retain();
        }
        try (Capture capture = new Capture();
                SnapshotImage words = new SnapshotImage()) {
            new Replicas().transcribe(image, capture);
            capture.copyTo(words);
            return words.retain();
        }
    }

    /** What a file holds of an image. It may be the capture, which then reads the contents from the image. */
    public SavedState transcribe(SnapshotImage image, Capture capture) {
        Catalog catalog = image.catalog();
        if (!catalog.hasTables()) {
            return image;
        }
        capture.startFrom(image);
        for (int i = 0; i < catalog.sectionCount(); i++) {
            Catalog.Section section = catalog.section(i);
            if (section.hasTables()) {
                capture.save(of(image, section), false);
            } else {
                capture.copy(image, section);
            }
        }
        capture.finishFrom(image);
        return capture;
    }

    /** Valid until the next call for that heap. */
    HeapCodec of(SnapshotImage image, Catalog.Section section) {
        GeneralHeapCodec heap = find(section);
        heap.allocator().context.clock.restoreTo(image.catalog().frame);
        heap.replicate(image.openTables(copy, section), image.region());
        return heap;
    }

    /** Makes the heap's replica now, since any later snapshot may be the first to hold it as tables. */
    void reserve(GeneralHeapCodec heap) {
        find(new Catalog.Section().describe(heap)).reserveToReplicate(heap);
    }

    private GeneralHeapCodec find(Catalog.Section section) {
        for (int i = 0; i < heaps.size(); i++) {
            if (section.isDeclaredAs(heaps.get(i)) && section.number == RestoreSteps.numberOf(heaps.get(i))) {
                return heaps.get(i);
            }
        }
        heaps.removeIf(section::isDeclaredAs);
        heaps.add((GeneralHeapCodec) SavedHeap.emptyHeap(section, 0, null));
        return heaps.getLast();
    }
}
