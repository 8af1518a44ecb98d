package dev.noalloc.memory;

/** Closes a manager: refuses with nothing changed, or else frees every heap and then reports faults and leaks. */
final class Shutdown {
    private Shutdown() {}

    static void run(MemoryManager manager) {
        manager.port.checkNoJobs("close the manager");
        LeakReport leaks = new LeakReport();
        closeFrom(manager, 0, leaks);
        manager.monitor.closed(leaks);
    }

    /** Recurses to keep every heap locked, so that no thread pins a shared block between the check and the close. */
    private static void closeFrom(MemoryManager manager, int index, LeakReport leaks) {
        if (index == manager.declared.length) {
            manager.owner.close();
            manager.port.workerHeaps.closeAll();
            return;
        }
        Blocks blocks = manager.declared[index].blocks();
        synchronized (blocks) {
            blocks.checkNothingHeld("close the manager");
            if (!(blocks instanceof FrameBlocks)) {
                leaks.add(blocks);
            }
            if (blocks.diagnostics != null) {
                blocks.diagnostics.inspectAll();
            }
            closeFrom(manager, index + 1, leaks);
            blocks.close();
        }
    }
}
