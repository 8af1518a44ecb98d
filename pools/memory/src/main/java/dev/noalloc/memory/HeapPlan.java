package dev.noalloc.memory;

import dev.noalloc.memory.internal.block.Allocator;
import dev.noalloc.memory.internal.block.HeapContext;
import dev.noalloc.memory.internal.bump.FrameAllocator;
import dev.noalloc.memory.internal.bump.StackAllocator;
import dev.noalloc.memory.internal.general.GeneralAllocator;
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
    int saveVersion;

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

    /** Declares a heap, and replaces any earlier one of that name. */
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
        Path earlier = traces.putIfAbsent(declared(name), absolute);
        if (earlier != null) {
            throw new IllegalArgumentException(
                    "heap \"" + name + "\" is traced to " + earlier + " already; a heap has one trace");
        }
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
        HeapContext context = manager.context;
        // An expression, so that the compiler refuses a kind that is left out.
        heaps.addAll(
                switch (spec.kind()) {
                    case GENERAL ->
                        List.of(new GeneralHeap(
                                manager, new GeneralAllocator(context, number, name, spec.bytes(), false)));
                    case SHARED ->
                        List.of(new GeneralHeap(
                                manager, new GeneralAllocator(context, number, name, spec.bytes(), true)));
                    case FRAME ->
                        List.of(new FrameHeap(new FrameAllocator(
                                context, number, name, spec.bytes(), spec.lifeFrames(), spillBudgetBytes)));
                    case STACK -> bothEnds(context, number, spec);
                });
    }

    private static List<StackHeap> bothEnds(HeapContext context, int number, HeapSpec spec) {
        StackHeap low = new StackHeap(new StackAllocator(context, number, spec.name(), spec.bytes(), null));
        StackHeap high = new StackHeap(
                new StackAllocator(context, number + 1, spec.name() + HeapSpec.OPPOSITE, spec.bytes(), low.allocator));
        low.pairWith(high);
        return List.of(low, high);
    }

    /** Applies each heap's options to a new manager, and closes it if one fails. */
    void start(MemoryManager manager) {
        try {
            // First, so that no trace file is replaced if the system refuses the memory.
            for (Heap heap : manager.declared) {
                if (preallocated.contains(heap.name())) {
                    heap.allocator().preallocated = true;
                    heap.allocator().reserveMemory();
                }
            }
            for (Heap heap : manager.declared) {
                start(manager, heap.allocator());
            }
        } catch (HeapExhaustedException | UncheckedIOException e) {
            try (manager) {
                throw e;
            }
        }
    }

    private void start(MemoryManager manager, Allocator allocator) {
        if (excluded.contains(allocator.name)) {
            manager.port.exclude(allocator);
        }
        Path trace = traces.get(allocator.name);
        if (trace != null) {
            manager.observers.diagnose(allocator).startTrace(trace);
        } else if (diagnostic) {
            manager.observers.diagnose(allocator);
        }
    }
}
