package dev.noalloc.collections.internal.migration;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a type is declared, for rules with qualified names. A save has only simple names and the class names of views, so
 * most of this comes from today's classes.
 *
 * @param type today's class, or null if that is unknown
 * @param savedView the class name of the saved view; empty for a nested type
 */
public record Owner(@Nullable Class<?> type, String savedView) {
    static final Owner UNKNOWN = new Owner(null, "");

    /** A class that a shrinker has renamed says nothing about the type. */
    Owner named(String name) {
        return type == null || type.getSimpleName().equals(name) ? this : new Owner(null, savedView);
    }

    /** That of a field's type, or of its items. */
    Owner ofField(String field) {
        RecordComponent[] components = type == null ? null : type.getRecordComponents();
        return Stream.ofNullable(components)
                .flatMap(Arrays::stream)
                .filter(component -> component.getName().equals(field))
                .map(RecordComponent::getType)
                .map(inner -> new Owner(inner.isArray() ? inner.getComponentType() : inner, ""))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Empty if it is unknown. */
    String qualifiedName() {
        return type == null ? "" : type.getName().replace('$', '.');
    }

    /** Whether a type that is declared here can be the one that a rule names, whatever its simple name. */
    public boolean allows(String ruleType) {
        String qualifier = qualifier(ruleType);
        // Of a saved view only the package is known, and not its struct's outer classes, which start with capitals.
        String rulePackage = qualifier.replaceFirst("(^|\\.)\\p{Lu}.*", "");
        String savedPackage = qualifier(savedView);
        if (type == null) {
            return savedView.isEmpty() || endsWith(savedPackage, rulePackage);
        }
        boolean hasMoved = !savedView.isEmpty() && !savedPackage.equals(type.getPackageName());
        return endsWith(qualifier(qualifiedName()), qualifier)
                || (hasMoved && !rulePackage.isEmpty() && endsWith(savedPackage, rulePackage));
    }

    /** Whether a shape that is declared here, or one inside it, is of that kind and can be the one that a rule names. */
    public boolean declares(Shape shape, Class<? extends Shape> kind, String ruleType) {
        if (shape instanceof Shape.Sequence items) {
            return declares(items.item(), kind, ruleType);
        }
        Owner own = named(shape.toString());
        if (kind.isInstance(shape) && shape.toString().equals(simpleName(ruleType)) && own.allows(ruleType)) {
            return true;
        }
        return shape instanceof Shape.Struct struct
                && struct.fields().stream()
                        .anyMatch(field -> own.ofField(field.name()).declares(field.shape(), kind, ruleType));
    }

    private static boolean endsWith(String name, String qualifier) {
        return qualifier.isEmpty() || ("." + name).endsWith("." + qualifier);
    }

    public static String simpleName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    static String qualifier(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }
}
