package dev.noalloc.collections.internal;

import dev.noalloc.memory.internal.Header;

/** What a job allows one worker to do with one view. */
public interface ViewRules {
    /** Throws unless the body may point the view at another collection now. */
    void checkRebind();

    /** The lease or the header through which the body may use a collection that it binds; throws if it may not. */
    Header admit(Header header);

    /** Whether the job's declarations decide what the view may do with this header. */
    boolean restricts(Header header);

    /** Has the collection closed once no job holds it, or throws. */
    void close(Header header);

    /** Says why the gate refused an access. */
    IllegalStateException refusal(Header header, int access);

    /** Says that indexes are not within the batch. */
    IllegalStateException outsideBatch(Header header, String indexes);

    /** Opens a message, as in {@code job "integrate"}. */
    String job();
}
