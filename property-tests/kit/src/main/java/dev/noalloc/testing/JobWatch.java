package dev.noalloc.testing;

import dev.noalloc.memory.internal.JobThreads;

/** Has a meter count the threads that run jobs, whether they are a scheduler's own or an executor's. */
final class JobWatch {
    private static final boolean HAS_JOBS = canLoad("dev.noalloc.memory.internal.JobThreads");

    private JobWatch() {}

    static void during(AllocationMeter meter, Runnable check) {
        if (HAS_JOBS) {
            Listening.during(meter, check);
        } else {
            check.run();
        }
    }

    private static boolean canLoad(String className) {
        try {
            Class.forName(className);
            return true;
        } catch (ClassNotFoundException | UnsupportedClassVersionError absent) {
            return false;
        }
    }

    /** A class of its own, so that it is loaded only beside the memory jar. */
    private static final class Listening {
        static void during(AllocationMeter meter, Runnable check) {
            JobThreads.Listener listener = meter::addWorker;
            JobThreads.add(listener);
            try {
                check.run();
            } finally {
                JobThreads.remove(listener);
            }
        }
    }
}
