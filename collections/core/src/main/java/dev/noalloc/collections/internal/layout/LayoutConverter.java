package dev.noalloc.collections.internal.layout;

import dev.noalloc.collections.internal.migration.ElementMapper;
import dev.noalloc.collections.internal.migration.Owner;
import dev.noalloc.collections.internal.migration.Plan;
import dev.noalloc.memory.internal.CollectionChecker;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import java.util.List;
import java.util.stream.IntStream;

/** Converts the collections of a saved layout to today's, of the same kind and capacity. */
final class LayoutConverter implements CollectionChecker.Converter {
    private final Layout saved;
    private final Layout today;

    /** By column. */
    private final List<ElementMapper> mappers;

    private final Plan plan;

    /** Throws IllegalArgumentException if this program lacks one of the structs. */
    LayoutConverter(Layout saved, Plan plan) {
        this.saved = saved;
        this.plan = plan;
        today = LayoutResolver.layoutOf(
                saved.kind,
                saved.columns.stream()
                        .map(element -> element.isStruct() ? Successors.of(element, plan) : element)
                        .toArray(Element[]::new));
        mappers = IntStream.range(0, saved.columns.size())
                .mapToObj(this::mapperOf)
                .toList();
    }

    private ElementMapper mapperOf(int column) {
        Owner owner = new Owner(
                KnownStructs.recordOf(today.columns.get(column)),
                saved.columns.get(column).view());
        return new ElementMapper(plan, saved.shapeOf(column), today.shapeOf(column), owner);
    }

    boolean isNeeded() {
        return today.type.fingerprint() != saved.type.fingerprint()
                || mappers.stream().anyMatch(ElementMapper::hasVersionedRules);
    }

    @Override
    public CollectionType type() {
        return today.type;
    }

    @Override
    public long bytes(int capacity) {
        return today.bytes(capacity);
    }

    @Override
    public int alignment() {
        return today.alignment;
    }

    @Override
    public void convert(Header from, Header to) {
        today.init(to);
        today.copyStructure(from, to);
        for (int column = 0; column < mappers.size(); column++) {
            convert(column, from, to);
        }
        int twin = today.finishMigration(to);
        if (twin >= 0) {
            throw new IllegalArgumentException("the key of element " + twin + ", " + print(saved, from, twin)
                    + ", becomes " + print(today, to, twin)
                    + ", and so does an earlier one; keep the fields that tell keys apart");
        }
    }

    private void convert(int column, Header from, Header to) {
        ElementMapper mapper = mappers.get(column);
        for (int index = 0; index < from.length(); index++) {
            try {
                mapper.convert(
                        from.segment,
                        from.offset + saved.elementAt(from, column, index),
                        to.segment,
                        to.offset + today.elementAt(to, column, index));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("in element " + index + ", " + e.getMessage(), e);
            }
        }
        if (plan.narrowing() != null) {
            throw new IllegalArgumentException("from element 0 on, " + plan.narrowing());
        }
    }

    private static String print(Layout layout, Header header, int index) {
        return layout.shapeOf(0).print(header.segment, header.offset + layout.elementAt(header, 0, index));
    }
}
