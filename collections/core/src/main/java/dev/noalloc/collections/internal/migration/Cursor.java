package dev.noalloc.collections.internal.migration;

import dev.noalloc.memory.ElementConverter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One struct on its way through the patches, read and written by the paths that its fields have at a stage.
 *
 * @param marksUse whether it is for a converter with no version
 */
record Cursor(StructPlace struct, StructValue fields, int stage, boolean marksUse)
        implements ElementConverter.Saved, ElementConverter.Target {
    /**
     * What a path leads to.
     *
     * @param place null for an {@link Untyped} value
     * @param inside the rest of the path, inside such a value
     * @param exists false for a field that was added after the save, and has not been set
     */
    private record Found(@Nullable Place place, @Nullable Object value, String inside, boolean exists) {}

    /** Null if there is no such field. */
    private @Nullable Found find(String path, boolean marking) {
        Step step = Step.of(path);
        Member member = struct.members.find(step.field(), stage);
        if (member == null) {
            return null;
        }
        if (marking) {
            fields.used.set(member.index);
        }
        Place place = member.place;
        Object value = fields.get(member);
        if (place == null) {
            String inside = path.substring(step.field().length());
            Untyped untyped = value == null ? new Untyped() : (Untyped) value;
            return new Found(null, untyped, inside, untyped.has(inside));
        }
        if (step.index() >= 0) {
            if (!(place instanceof ItemsPlace array)) {
                return null;
            }
            List<@Nullable Object> list = value instanceof ItemsPlace.Items items ? items.list() : List.of();
            // At stage 0 only the save counts. At a later one, an array may have grown since.
            if (step.index() >= Math.max(list.size(), stage == 0 ? 0 : array.arrayLength())) {
                return null;
            }
            place = array.item;
            value = step.index() < list.size() ? list.get(step.index()) : null;
        }
        if (step.rest() == null) {
            return new Found(place, value, "", value != null);
        }
        return place instanceof StructPlace inner ? findIn(inner, value, step.rest(), marking) : null;
    }

    private @Nullable Found findIn(StructPlace inner, @Nullable Object value, String path, boolean marking) {
        if (value != null) {
            return new Cursor(inner, (StructValue) value, stage, marksUse).find(path, marking);
        }
        StructValue fresh = StructValue.fresh();
        inner.setDefaults(fresh, stage - 1);
        Found found = new Cursor(inner, fresh, stage, false).find(path, false);
        return found == null ? null : new Found(found.place, found.value, found.inside, false);
    }

    private Found require(String path) {
        Found found = find(path, marksUse);
        if (found == null) {
            throw hasNo(path);
        }
        return found;
    }

    private IllegalArgumentException hasNo(String path) {
        return new IllegalArgumentException(struct.nameAt(stage) + " has no " + path + "; its fields are "
                + struct.members.all.stream()
                        .map(member -> member.names[stage])
                        .filter(Objects::nonNull)
                        .toList());
    }

    private IllegalArgumentException isNot(String path, Found found, String wanted) {
        String field = struct.nameAt(stage) + "." + path;
        if (found.place == null) {
            return new IllegalArgumentException(field + " is newer than the save, and has not been set to " + wanted
                    + "; give it a default, or ask has() first");
        }
        Shape shape = found.place.saved != null ? found.place.saved : found.place.today;
        return new IllegalArgumentException(field + " is of type " + shape + ", not " + wanted);
    }

    /** {@code zero} is for a field of unknown type that has not been set. */
    private @Nullable Object valueOf(Found found, @Nullable Object zero) {
        if (found.value instanceof Untyped untyped) {
            LeafPlace.Given given = untyped.parts().get(found.inside);
            // A field of a nested struct may have had a default, which cannot be found without the struct's name.
            return given != null ? given.value() : found.inside.contains(".") ? null : zero;
        }
        return found.place instanceof LeafPlace leaf ? leaf.get(found.value, stage) : null;
    }

    @Override
    public boolean has(String field) {
        Found found = find(field, false);
        return found != null && found.exists;
    }

    @Override
    public long getLong(String field) {
        Found found = require(field);
        if (valueOf(found, 0L) instanceof Long number) {
            return number;
        }
        throw isNot(field, found, "an integer");
    }

    @Override
    public double getDouble(String field) {
        Found found = require(field);
        if (valueOf(found, 0L) instanceof Number number) {
            return number.doubleValue();
        }
        throw isNot(field, found, "a number");
    }

    @Override
    public boolean getBoolean(String field) {
        Found found = require(field);
        if (valueOf(found, false) instanceof Boolean flag) {
            return flag;
        }
        throw isNot(field, found, "a boolean");
    }

    @Override
    public String getText(String field) {
        Found found = require(field);
        if (valueOf(found, null) instanceof String text) {
            return text;
        }
        throw isNot(field, found, "a text or an enum");
    }

    @Override
    public int size(String field) {
        Found found = require(field);
        if (found.value instanceof Untyped untyped) {
            return untyped.size(found.inside);
        }
        if (found.place instanceof ItemsPlace array) {
            int size =
                    found.value instanceof ItemsPlace.Items items ? items.list().size() : 0;
            return array.saved != null && found.exists ? size : Math.max(size, array.arrayLength());
        }
        if (found.place instanceof TextPlace && valueOf(found, null) instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8).length;
        }
        throw isNot(field, found, "an array");
    }

    @Override
    public void set(String field, Object value) {
        if (!store(field, LeafPlace.Given.of(Objects.requireNonNull(value, "value"), stage))) {
            Found found = require(field);
            throw isNot(field, found, "one that can hold " + value);
        }
    }

    /** Returns false if the path does not lead to a single value. */
    private boolean store(String path, LeafPlace.Given given) {
        Step step = Step.of(path);
        Member member = struct.members.find(step.field(), stage);
        if (member == null) {
            return false;
        }
        if (marksUse) {
            fields.used.set(member.index);
        }
        Object value = fields.get(member);
        Object stored;
        if (member.place == null) {
            Untyped untyped = value == null ? new Untyped() : (Untyped) value;
            untyped.parts().put(path.substring(step.field().length()), given);
            stored = untyped;
        } else {
            stored = step.index() < 0
                    ? storeIn(member.place, value, step.rest(), given)
                    : storeItem(member.place, value, step, given);
        }
        if (stored != null) {
            fields.set(member, stored);
        }
        return stored != null;
    }

    /** Returns the place's new value, or null if the path is wrong. The item just past a list's end is added. */
    private @Nullable Object storeItem(Place place, @Nullable Object value, Step step, LeafPlace.Given given) {
        ItemsPlace.Items items = value instanceof ItemsPlace.Items held ? held : new ItemsPlace.Items();
        List<@Nullable Object> list = items.list();
        int index = step.index();
        if (!(place instanceof ItemsPlace array) || (index > list.size() && index >= array.arrayLength())) {
            return null;
        }
        Object stored = storeIn(array.item, index < list.size() ? list.get(index) : null, step.rest(), given);
        if (stored == null) {
            return null;
        }
        while (list.size() <= index) {
            list.add(null);
        }
        list.set(index, stored);
        return items;
    }

    private @Nullable Object storeIn(
            Place place, @Nullable Object value, @Nullable String rest, LeafPlace.Given given) {
        if (rest == null || !(place instanceof StructPlace inner)) {
            return rest == null && place instanceof LeafPlace ? given : null;
        }
        StructValue nested = value == null ? StructValue.fresh() : (StructValue) value;
        return new Cursor(inner, nested, stage, marksUse).store(rest, given) ? nested : null;
    }
}
