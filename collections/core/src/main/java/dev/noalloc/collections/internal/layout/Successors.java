package dev.noalloc.collections.internal.layout;

import dev.noalloc.collections.internal.migration.LayoutText;
import dev.noalloc.collections.internal.migration.Owner;
import dev.noalloc.collections.internal.migration.Plan;
import dev.noalloc.collections.internal.migration.TypeHistory;
import java.util.List;
import java.util.function.Predicate;

/** Finds the struct of this program that a saved one has become. */
final class Successors {
    private Successors() {}

    /** Throws IllegalArgumentException if there is none, or no single one. */
    static Element of(Element saved, Plan plan) {
        Owner owner = new Owner(KnownStructs.recordOfView(saved.view()), saved.view());
        String name = TypeHistory.todaysName(plan, LayoutText.parse(saved.layoutText()), owner);
        List<Element> named = KnownStructs.today(Owner.simpleName(name), saved.view()).stream()
                .filter(struct -> new Owner(KnownStructs.recordOf(struct), struct.view()).allows(name))
                .toList();
        if (!named.isEmpty()) {
            return choose(named, saved);
        }
        if (!name.equals(saved.name())) {
            throw new IllegalArgumentException("the migration renames struct " + saved.name() + " to " + name
                    + ", and this program has none of that name; use its view's TYPE before the restore");
        }
        KnownStructs.check(saved.name(), saved.view(), saved.layoutText(), "add renameStruct to the Migration");
        return saved;
    }

    /** Several structs may share a simple name. Then it is the saved view's, or else the one in the same package. */
    private static Element choose(List<Element> named, Element saved) {
        List<Element> candidates = named;
        List<Predicate<Element>> preferences = List.of(
                struct -> struct.view().equals(saved.view()),
                struct -> packageOf(struct).equals(packageOf(saved)));
        for (Predicate<Element> preference : preferences) {
            if (candidates.stream().anyMatch(preference)) {
                candidates = candidates.stream().filter(preference).toList();
            }
        }
        if (candidates.stream().map(Element::view).distinct().count() > 1
                && candidates.stream().map(Element::layoutText).distinct().count() > 1) {
            throw new IllegalArgumentException("this program has several structs named "
                    + named.getFirst().name() + ", with the views "
                    + candidates.stream().map(Element::view).toList()
                    + "; say which it is with renameStruct and a qualified name");
        }
        return KnownStructs.newest(candidates);
    }

    private static String packageOf(Element struct) {
        return struct.view().substring(0, struct.view().lastIndexOf('.') + 1);
    }
}
