package dev.noalloc.collections.internal.layout;

import dev.noalloc.collections.internal.migration.LayoutText;
import dev.noalloc.collections.internal.migration.Owner;
import dev.noalloc.collections.internal.migration.Plan;
import dev.noalloc.collections.internal.migration.Shape;
import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.util.List;

/** Refuses a rule with a mistyped name of a type, which would otherwise pass for one about a type that the save lacks. */
final class RuleNames {
    private RuleNames() {}

    /** Rules with no version apply only to structs that have changed, so they are checked only if some have. */
    static void check(Plan plan, boolean anyChanged) {
        List<Rule> unknown = plan.strayRules().stream()
                .filter(rule -> (anyChanged || rule.patch() > 0) && !isLoaded(rule))
                .toList();
        if (unknown.isEmpty()) {
            return;
        }
        KnownStructs.loadViewsThatMention(
                unknown.stream().map(rule -> Owner.simpleName(rule.type())).toList());
        for (Rule rule : unknown) {
            if (!isLoaded(rule)) {
                throw new IllegalArgumentException("save, because rule " + (rule.order() + 1) + " is about "
                        + rule.type() + ", and neither the save nor this program has such "
                        + (rule.kind() == Kind.RENAME_CONSTANT ? "an enum" : "a struct")
                        + "; correct the name, add renameStruct if the type has another now, or remove the rule if"
                        + " the type has gone");
            }
        }
    }

    private static boolean isLoaded(Rule rule) {
        Class<? extends Shape> kind = rule.kind() == Kind.RENAME_CONSTANT ? Shape.Choice.class : Shape.Struct.class;
        return KnownStructs.loaded().stream()
                .filter(struct -> struct.layoutText().contains(Owner.simpleName(rule.type())))
                .anyMatch(struct -> new Owner(KnownStructs.recordOf(struct), struct.view())
                        .declares(LayoutText.parse(struct.layoutText()), kind, rule.type()));
    }
}
