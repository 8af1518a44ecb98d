package dev.noalloc.intrusive;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The base of an item that is reused, such as a pooled object. It knows every link whose item it is, so that it can leave
 * all containers at once, and no container accepts it while it is free.
 *
 * <p>Its methods are for the pool. They are static so that they take no name away from a subclass.
 */
@SuppressWarnings("ReferenceEquality") // A link is an identity, whatever a subclass makes of equals.
public abstract class LinkHolder extends IndexLink {
    /**
     * A lone {@link Link}, or else an array of links and {@link MpscLink}s. Most items have one link, and its array would
     * be another cache miss.
     */
    private @Nullable Object links;

    private boolean free;
    private boolean pooled;

    /**
     * Whether a link was made after a pool took the item. A program may make one for each loan, so such a link is
     * remembered only when it joins a container, in the place of one that is in none.
     */
    private boolean hasLateLinks;

    /** Creates an item that has no links and is not free. */
    protected LinkHolder() {}

    /** Adds a link that stands for another item to those of {@code holder}, for good. It allocates. */
    protected static void hold(LinkHolder holder, Link link) {
        holder.addForeign(link);
    }

    /** Like {@link #hold(LinkHolder, Link)}, for the link of a queue. */
    protected static void hold(LinkHolder holder, MpscLink<?> link) {
        holder.addForeign(link);
    }

    /** Tells whether containers refuse {@code holder}. O(1). */
    protected static boolean isFree(LinkHolder holder) {
        return holder.free;
    }

    /** Makes containers refuse {@code holder}, or accept it again. O(1). */
    protected static void setFree(LinkHolder holder, boolean free) {
        holder.free = free;
    }

    /**
     * Makes a new item free for the first time.
     *
     * @throws IllegalStateException if it is in a container
     */
    protected static void enterPool(LinkHolder holder) {
        for (Object each : holder.all()) {
            if (isLinked(each)) {
                throw new IllegalStateException("a new " + holder.getClass().getName()
                        + " is in a container, where a free object must not be; link it after acquiring it");
            }
        }
        holder.pooled = true;
        holder.free = true;
    }

    /**
     * Checks that {@link #unlinkAll} would take {@code holder} out of every container. Linear in its links.
     *
     * @throws IllegalStateException if it is in an MPSC queue, or in a container that is running the user's code
     */
    protected static void requireUnlinkable(LinkHolder holder) {
        if (holder.links instanceof Link only) {
            holder.requireCanUnlink(only);
        } else if (holder.links instanceof Object[] all) {
            for (Object each : all) {
                if (each instanceof Link link) {
                    holder.requireCanUnlink(link);
                } else if (((MpscLink<?>) each).isLinked()) {
                    throw holder.stillQueued();
                }
            }
        }
    }

    /** Takes {@code holder} out of every container but an MPSC queue, at the cost of each one's {@code remove}. */
    protected static void unlinkAll(LinkHolder holder) {
        if (holder.links instanceof Link only) {
            only.unlink();
        } else if (holder.links instanceof Object[] all) {
            for (Object each : all) {
                if (each instanceof Link link) {
                    link.unlink();
                }
            }
        }
    }

    /** Follows the making of any link for {@code item}. */
    static <L> L made(Object item, L link) {
        if (item instanceof LinkHolder holder) {
            if (holder.pooled) {
                holder.hasLateLinks = true;
            } else {
                holder.add(link);
            }
        }
        return link;
    }

    /** Must come before a link that is in no container joins one. */
    static void joining(@Nullable Object item, Object link) {
        if (item instanceof LinkHolder holder && (holder.free || holder.hasLateLinks)) {
            holder.refuseOrRemember(link);
        }
    }

    private void refuseOrRemember(Object link) {
        if (free) {
            throw new IllegalStateException("this " + getClass().getName() + " is not on loan from its pool, so it"
                    + " cannot join a container; link an object only between its acquisition and its release");
        }
        if (links == link) {
            return;
        }
        if (links instanceof Object[] all) {
            int spare = -1;
            for (int i = 0; i < all.length; i++) {
                if (all[i] == link) {
                    return;
                }
                // A link of another item would not come back here when it is next used.
                if (itemOf(all[i]) == this && !isLinked(all[i])) {
                    spare = i;
                }
            }
            if (spare >= 0) {
                all[spare] = link;
                return;
            }
        }
        add(link);
    }

    private void addForeign(Object link) {
        if (itemOf(link) != this) {
            add(link);
        }
    }

    private void add(Object link) {
        if (links == null && link instanceof Link) {
            links = link;
        } else {
            Object[] all = all();
            Object[] larger = Arrays.copyOf(all, all.length + 1);
            larger[all.length] = link;
            links = larger;
        }
    }

    private Object[] all() {
        return links instanceof Object[] all ? all : links == null ? new Object[0] : new Object[] {links};
    }

    private static boolean isLinked(Object link) {
        return link instanceof Link plain ? plain.isLinked() : ((MpscLink<?>) link).isLinked();
    }

    private static @Nullable Object itemOf(Object link) {
        if (link instanceof ListLink<?> inList) {
            return inList.item;
        }
        return link instanceof KeyedLink<?> keyed ? keyed.item : ((MpscLink<?>) link).item;
    }

    private void requireCanUnlink(Link link) {
        if (!link.canUnlink()) {
            throw inUseByContainer();
        }
    }

    private IllegalStateException stillQueued() {
        return new IllegalStateException(
                "this " + getClass().getName() + " is in an MPSC queue; release it once the consumer has polled it");
    }

    private IllegalStateException inUseByContainer() {
        return new IllegalStateException("this " + getClass().getName() + " is in a container that is running a"
                + " comparator, key function, hashCode or equals; release it once that has returned");
    }
}
