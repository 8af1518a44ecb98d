package dev.noalloc.bench.cli;

/** Flags for the JVMs that commands start. */
public final class JvmFlags {
    /** Turns on noalloc's direct access to memory. {@code bench/run} gives the same flag to the command's own JVM. */
    public static final String DIRECT_ACCESS = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

    private JvmFlags() {}
}
