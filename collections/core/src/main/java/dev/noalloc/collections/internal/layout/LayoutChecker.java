package dev.noalloc.collections.internal.layout;

import dev.noalloc.collections.internal.migration.Plan;
import dev.noalloc.memory.internal.CollectionChecker;
import dev.noalloc.memory.internal.CollectionType;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.MigrationRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Answers the memory manager's questions about saved collections. It finds this as a service. */
public final class LayoutChecker implements CollectionChecker {
    /** For the service loader. */
    public LayoutChecker() {}

    @Override
    public CollectionType resolve(CollectionType saved) {
        return LayoutResolver.layoutOf(saved).type;
    }

    @Override
    public void checkUnchanged(CollectionType resolved, String remedy) {
        for (Element element : layoutOf(resolved).columns) {
            if (element.isStruct()) {
                KnownStructs.check(element.name(), element.view(), element.layoutText(), remedy);
            }
        }
    }

    @Override
    public boolean holdsStructs(CollectionType resolved) {
        return layoutOf(resolved).columns.stream().anyMatch(Element::isStruct);
    }

    @Override
    public Map<CollectionType, Converter> converters(
            List<CollectionType> resolved, MigrationRules rules, int saveVersion) {
        Plan plan = new Plan(rules, saveVersion);
        Map<CollectionType, Converter> converters = new HashMap<>();
        for (CollectionType type : resolved) {
            try {
                LayoutConverter converter = new LayoutConverter(layoutOf(type), plan);
                if (converter.isNeeded()) {
                    converters.put(type, converter);
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(type.name() + ": " + e.getMessage(), e);
            }
        }
        RuleNames.check(plan, !converters.isEmpty());
        return converters;
    }

    private static Layout layoutOf(CollectionType resolved) {
        return (Layout) Objects.requireNonNull(resolved.form());
    }

    @Override
    public @Nullable String firstDifference(Header first, Header second) {
        return layoutOf(first.type).firstDifference(first, second);
    }
}
