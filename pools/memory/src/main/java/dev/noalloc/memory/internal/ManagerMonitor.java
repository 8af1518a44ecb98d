package dev.noalloc.memory.internal;

/** Lets the test kit check a manager at the moments that a test could otherwise hide from it. Neither call may throw. */
public interface ManagerMonitor {
    /** Called before the frame's own listeners, which may repair what the monitor looks for. */
    void frameEnded();

    /** Called as a close begins, once no job is outstanding. */
    void closing();
}
