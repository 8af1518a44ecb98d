package dev.noalloc.testing;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/**
 * Finds where a step allocates. Flight Recorder sees only an allocation that does not fit in its thread's buffer. A
 * garbage collection takes every thread's buffer away, so the first allocation after one is always seen.
 */
final class AllocationSites {
    /** A constant, so naming it does not load this class. */
    static final String NO_RECORDER = "\nThe line is not known, because this JVM has no Flight Recorder.";

    private static final List<String> EVENTS =
            List.of("jdk.ObjectAllocationInNewTLAB", "jdk.ObjectAllocationOutsideTLAB");
    private static final List<String> LIBRARIES = List.of(
            "java.",
            "jdk.",
            "sun.",
            "dev.noalloc.assets.",
            "dev.noalloc.collections.",
            "dev.noalloc.intrusive.",
            "dev.noalloc.jobs.",
            "dev.noalloc.memory.",
            "dev.noalloc.pools.");
    private static final String DIAGNOSTICS = "dev.noalloc.memory.internal.diagnostics.";

    /** Enough for an allocation that recurs to outnumber one that the JVM makes once. */
    private static final int SAMPLES = 6;

    private static final int MAX_SITES = 3;
    private static final int USER_FRAMES = 3;

    private AllocationSites() {}

    /** Lines to follow a message. Each sample waits at most {@code maxSteps} for an allocation. */
    static String describe(AllocationMeter meter, long maxSteps) {
        if (!FlightRecorder.isAvailable()) {
            return NO_RECORDER;
        }
        Map<String, Long> samples;
        try {
            samples = record(meter, maxSteps).stream()
                    .filter(event -> isFromStep(event, meter))
                    .collect(groupingBy(AllocationSites::site, TreeMap::new, counting()));
        } catch (IOException e) {
            return "\nThe line is not known, because the recording failed: " + e;
        }
        if (samples.isEmpty()) {
            return "\nThe line is not known: the step stopped allocating, or System.gc() does nothing in this JVM."
                    + " Run it with -Xint -XX:-UseTLAB.";
        }
        boolean anyRecurs = samples.values().stream().anyMatch(count -> count > 1);
        String sites = samples.entrySet().stream()
                .filter(site -> site.getValue() > 1 || !anyRecurs)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MAX_SITES)
                .map(Map.Entry::getKey)
                .collect(joining());
        return sites.contains(DIAGNOSTICS)
                ? sites + "\nDiagnostic mode allocates. Use a manager without it; in JUnit, add @WithoutDiagnostics."
                : sites;
    }

    private static List<RecordedEvent> record(AllocationMeter meter, long maxSteps) throws IOException {
        Path file = Files.createTempFile("noalloc-allocations", ".jfr");
        try (Recording recording = new Recording()) {
            // A program's own events are on by default, and would allocate.
            FlightRecorder.getFlightRecorder().getEventTypes().forEach(type -> recording.disable(type.getName()));
            EVENTS.forEach(name -> recording.enable(name).withStackTrace());
            recording.start();
            int taken = 0;
            while (taken < SAMPLES && sample(meter, maxSteps)) {
                taken++;
            }
            recording.stop();
            recording.dump(file);
            return RecordingFile.readAllEvents(file);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private static boolean sample(AllocationMeter meter, long maxSteps) {
        System.gc();
        meter.reset();
        for (long i = 0; i < maxSteps; i++) {
            if (meter.runStep() != 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean isFromStep(RecordedEvent event, AllocationMeter meter) {
        RecordedThread thread = event.getThread();
        RecordedStackTrace stack = event.getStackTrace();
        if (!EVENTS.contains(event.getEventType().getName())
                || thread == null
                || stack == null
                || !meter.counts(thread.getJavaThreadId())) {
            return false;
        }
        List<String> classes =
                stack.getFrames().stream().map(AllocationSites::className).toList();
        boolean inStep = classes.contains(AllocationMeter.class.getName());
        // A deep stack is cut off before it reaches the meter.
        boolean mayBeInStep = stack.isTruncated() && !classes.contains(AllocationSites.class.getName());
        return classes.stream().noneMatch(name -> name.contains(".jfr."))
                && (inStep || mayBeInStep || !meter.isCaller(thread.getJavaThreadId()));
    }

    /** The type, and the stack from the allocation to a few frames into the user's code. */
    private static String site(RecordedEvent event) {
        List<String> lines = new ArrayList<>();
        int userFrames = 0;
        for (RecordedFrame frame : event.getStackTrace().getFrames()) {
            String className = className(frame);
            if (userFrames == USER_FRAMES || className.equals(AllocationMeter.class.getName())) {
                break;
            }
            if (!frame.getMethod().isHidden()) {
                lines.add(line(frame));
                userFrames += LIBRARIES.stream().anyMatch(className::startsWith) ? 0 : 1;
            }
        }
        return "\n  " + typeName(event.getClass("objectClass").getName()) + " allocated at "
                + String.join("\n    from ", lines);
    }

    /** A recording has no file names, so the file is taken to be that of the outermost class. */
    private static String line(RecordedFrame frame) {
        String className = className(frame);
        String file = className.replaceAll(".*\\.|\\$.*", "") + ".java";
        return new StackTraceElement(className, frame.getMethod().getName(), file, frame.getLineNumber()).toString();
    }

    private static String className(RecordedFrame frame) {
        return frame.getMethod().getType().getName();
    }

    /** Turns an array's name, such as {@code [I}, into its form in source code. */
    private static String typeName(String name) {
        if (!name.startsWith("[")) {
            return name;
        }
        String item = name.substring(1);
        String itemName = switch (item.charAt(0)) {
            case 'Z' -> "boolean";
            case 'B' -> "byte";
            case 'C' -> "char";
            case 'S' -> "short";
            case 'I' -> "int";
            case 'J' -> "long";
            case 'F' -> "float";
            case 'D' -> "double";
            case 'L' -> item.substring(1, item.length() - 1);
            default -> typeName(item);
        };
        return itemName + "[]";
    }
}
