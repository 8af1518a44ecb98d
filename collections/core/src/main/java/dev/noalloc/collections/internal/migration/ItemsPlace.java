package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Sequence;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An inline array or list. */
final class ItemsPlace extends Place {
    /** The value of such a place. */
    record Items(List<@Nullable Object> list) {
        Items() {
            this(new ArrayList<>());
        }
    }

    final Place item;

    /** Where one is missing, it is the other. */
    private final Sequence from;

    private final Sequence to;

    ItemsPlace(Plan plan, @Nullable Sequence saved, @Nullable Sequence today, Owner owner, String path) {
        super(saved, today, path);
        from = Objects.requireNonNull(saved != null ? saved : today);
        to = today != null ? today : from;
        item = Place.of(plan, saved == null ? null : saved.item(), today == null ? null : today.item(), owner, path);
    }

    @Override
    Object read(MemorySegment segment, long at) {
        Items items = new Items();
        for (int index = 0, size = from.size(segment, at); index < size; index++) {
            items.list.add(item.read(segment, from.itemAt(at, index)));
        }
        return items;
    }

    @Override
    void write(@Nullable Object value, MemorySegment segment, long at) {
        List<@Nullable Object> list = value instanceof Items items ? items.list : new Items().list;
        if (list.size() > to.count()) {
            throw noRoom(path, list.size() + " items", to);
        }
        if (to.isBounded()) {
            segment.set(Bytes.INT, at, list.size());
        }
        for (int index = 0; index < Math.max(list.size(), arrayLength()); index++) {
            item.write(index < list.size() ? list.get(index) : null, segment, to.itemAt(at, index));
        }
    }

    static IllegalArgumentException noRoom(String path, String size, Sequence today) {
        return new IllegalArgumentException(path + " has " + size + ", but room for only " + today.count()
                + " now; give it more, or use dropField, and convert to keep a part");
    }

    /** How many items there are even if none has been set: 0 for a list. */
    int arrayLength() {
        return to.isBounded() ? 0 : to.count();
    }

    @Override
    Stream<Rule> rules() {
        return item.rules();
    }

    @Override
    Object copy(Object value) {
        Items copy = new Items();
        for (Object each : ((Items) value).list) {
            copy.list.add(each == null ? null : item.copy(each));
        }
        return copy;
    }

    @Override
    void setDefaults(Object value, int patch) {
        for (Object each : ((Items) value).list) {
            if (each != null) {
                item.setDefaults(each, patch);
            }
        }
    }

    @Override
    void convert(Object before, Object value, int patch) {
        List<@Nullable Object> old = ((Items) before).list;
        for (int index = 0; index < old.size(); index++) {
            Object each = old.get(index);
            if (each != null) {
                item.convert(each, Objects.requireNonNull(((Items) value).list.get(index)), patch);
            }
        }
    }
}
