package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Field;
import org.jspecify.annotations.Nullable;

/** One field of a struct, from the save or the patch that added it, until today or the patch that dropped it. */
final class Member {
    /** Among those of its struct. */
    final int index;

    /** By stage; null where it does not exist. */
    final @Nullable String[] names;

    final @Nullable Field saved;
    final @Nullable Field today;

    /** Null if it was added after the save and has been dropped since, so that its type is unknown. */
    final @Nullable Place place;

    Member(int index, @Nullable String[] names, @Nullable Field saved, @Nullable Field today, @Nullable Place place) {
        this.index = index;
        this.names = names;
        this.saved = saved;
        this.today = today;
        this.place = place;
    }
}
