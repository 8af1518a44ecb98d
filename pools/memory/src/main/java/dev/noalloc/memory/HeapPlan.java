package dev.noalloc.memory;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a {@link MemoryManager.Builder} has been told, and the making of those heaps. */
final class HeapPlan {
    /** Leaves half of the heap numbers to the workers of job schedulers. */
    private static final int MAX_DECLARED = 128;

    long spillBudgetBytes = 1L << 30;
    boolean diagnostic;

    private final Map<String, HeapSpec> specs = new LinkedHashMap<>();
    private final Set<String> preallocated = new HashSet<>();
    private final Set<String> excluded = new HashSet<>();
    private final Map<String, Path> traces = new HashMap<>();

    void add(HeapSpec spec) {
        if (specs.containsKey(spec.name())) {
            throw new IllegalArgumentException("there is a heap \"" + spec.name() + "\" already");
        }
        if (specs.size() == MAX_DECLARED) {
            throw new IllegalArgumentException("a manager can have " + MAX_DECLARED + " heaps at most");
        }
        put(spec);
    }

    /** In place of any heap of that name. */
    void put(HeapSpec spec) {
        specs.put(spec.name(), spec);
    }

    void preallocate(String name) {
        preallocated.add(declared(name));
    }

    void excludeFromSnapshots(String name) {
        excluded.add(declared(name));
    }

    void recordTrace(String name, Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        if (traces.containsValue(absolute)) {
            throw new IllegalArgumentException("a trace goes to " + file + " already; give each heap its own file");
        }
        traces.put(declared(name), absolute);
    }

    private String declared(String name) {
        if (!specs.containsKey(name)) {
            throw new IllegalArgumentException("there is no heap \"" + name + "\" yet; declared: " + specs.keySet());
        }
        return name;
    }

    /** Makes the heaps, which have no memory yet, for a manager that is under construction. */
    Heap[] declareHeaps(MemoryManager manager) {
        List<Heap> heaps = new ArrayList<>();
        for (HeapSpec spec : specs.values()) {
            declare(manager, spec, heaps);
        }
        return heaps.toArray(Heap[]::new);
    }

    private void declare(MemoryManager manager, HeapSpec spec, List<Heap> heaps) {
        int number = heaps.size() + 1;
        String name = spec.name();
        switch (spec.kind()) {
            case GENERAL, SHARED ->
                heaps.add(new GeneralHeap(
                        new GeneralBlocks(manager, number, name, spec.bytes(), spec.kind() == HeapSpec.Kind.SHARED)));
            case FRAME ->
                heaps.add(new FrameHeap(
                        new FrameBlocks(manager, number, name, spec.bytes(), spec.lifeFrames(), spillBudgetBytes)));
            case STACK -> {
                StackHeap low = new StackHeap(new StackBlocks(manager, number, name, spec.bytes(), null));
                StackHeap high = new StackHeap(
                        new StackBlocks(manager, number + 1, name + HeapSpec.OPPOSITE, spec.bytes(), low.blocks));
                low.pairWith(high);
                heaps.add(low);
                heaps.add(high);
            }
        }
    }

    /** Applies each heap's options to a new manager, and closes it if one fails. */
    void start(MemoryManager manager) {
        try {
            // First, so that no trace file is replaced if the system refuses the memory.
            for (Heap heap : manager.declared) {
                if (preallocated.contains(heap.name())) {
                    heap.blocks().reserveMemory();
                }
            }
            for (Heap heap : manager.declared) {
                start(manager, heap.blocks());
            }
        } catch (HeapExhaustedException | UncheckedIOException e) {
            try (manager) {
                throw e;
            }
        }
    }

    private void start(MemoryManager manager, Blocks blocks) {
        if (excluded.contains(blocks.name)) {
            manager.snapshots.exclude(blocks);
        }
        Path trace = traces.get(blocks.name);
        if (trace != null) {
            manager.monitor.diagnose(blocks).startTrace(trace);
        } else if (diagnostic) {
            manager.monitor.diagnose(blocks);
        }
    }
}
