package dev.noalloc.intrusive;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * A place in one {@link IntrusiveMpscQueue} at a time. An item either holds one, made by {@link #of}, or extends this
 * class and is its own link. It is not a {@link Link}, because only the consumer can take it out.
 *
 * @param <T> the item's type
 */
public class MpscLink<T> {
    // Not a VarHandle: R8 does not follow the field's name into one, and Android has none before API level 33.
    @SuppressWarnings("rawtypes")
    private static final AtomicIntegerFieldUpdater<MpscLink> QUEUED =
            AtomicIntegerFieldUpdater.newUpdater(MpscLink.class, "queued");

    final T item;

    /** Belongs to the producer that claimed the link until it is published, and then to the consumer. */
    @Nullable
    MpscLink<T> next;

    private volatile int queued;

    /** For an item that is its own link: {@code T} must be the subclass itself. */
    @SuppressWarnings("unchecked")
    protected MpscLink() {
        item = (T) this;
    }

    private MpscLink(T item) {
        this.item = Objects.requireNonNull(item, "item");
    }

    /** Allocates a link for {@code item} to keep in a final field. A pool will not take back an item that is queued. */
    public static <T> MpscLink<T> of(T item) {
        return LinkHolder.made(item, new MpscLink<>(item));
    }

    /** Tells whether the link has been offered and not yet polled. O(1), from any thread. */
    public final boolean isLinked() {
        return queued != 0;
    }

    final boolean claim() {
        return QUEUED.compareAndSet(this, 0, 1);
    }

    final void giveBack() {
        next = null;
        QUEUED.lazySet(this, 0);
    }
}
