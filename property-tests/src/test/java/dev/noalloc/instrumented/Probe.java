package dev.noalloc.instrumented;

import java.lang.reflect.Array;

/**
 * What the instrumented classes report to. It counts their steps and their growth points, which are the places where
 * they make an array, and can fail one of those. It ignores every thread but the one that counts, since a cleaner may
 * run the product's code at any time.
 */
public final class Probe {
    private static Thread counting;
    private static long steps;
    private static int growthPoints;
    private static int failingPoint;

    private Probe() {}

    /** The steps that the product takes in {@code work}. */
    public static long countSteps(Runnable work) {
        counting = Thread.currentThread();
        long before = steps;
        work.run();
        return steps - before;
    }

    /** Prepares for a measured call from within {@link #countSteps}, without adding to the count. */
    public static void uncounted(Runnable work) {
        long before = steps;
        work.run();
        steps = before;
    }

    /** The growth points that the product passes in {@code work}. */
    public static int countGrowthPoints(Runnable work) {
        counting = Thread.currentThread();
        growthPoints = 0;
        work.run();
        return growthPoints;
    }

    /**
     * Runs {@code work}, and has that growth point, counted from 1, throw {@link OutOfMemoryError}. If {@code work}
     * returns all the same, the result tells whether it got that far.
     */
    public static boolean failGrowthPoint(int point, Runnable work) {
        failingPoint = point;
        try {
            return countGrowthPoints(work) >= point;
        } finally {
            failingPoint = 0;
        }
    }

    /** Called at the start of each method, and at each backward branch. */
    public static void step() {
        bulk(1);
    }

    /** Called before a copy or a fill of that length. */
    public static void bulk(long length) {
        if (Thread.currentThread().equals(counting)) {
            steps += length;
        }
    }

    /** Called before an array is made. */
    public static void growing(long length) {
        bulk(length);
        if (Thread.currentThread().equals(counting) && ++growthPoints == failingPoint) {
            throw new OutOfMemoryError("injected at growth point " + failingPoint);
        }
    }

    /** Called before an array is cloned. */
    public static void cloning(Object array) {
        growing(Array.getLength(array));
    }
}
