package dev.noalloc.collections.internal.migration;

import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that one struct or enum has had between a save and today, which say what rules are about it. */
public final class TypeHistory {
    final Plan plan;

    private final @Nullable Shape saved;
    private final @Nullable Shape today;
    private final Owner owner;

    /** The qualifiers that it had before it was moved. */
    private final Set<String> formerQualifiers = new HashSet<>();

    /** The renames since the save, oldest first. */
    private final List<Rule> sinceSave = new ArrayList<>();

    /** The renames that lead to today's name, newest first. */
    private final List<Rule> toToday = new ArrayList<>();

    /** Before this patch, today's name belonged to another type. */
    private int firstPatchOfToday;

    /** One of the shapes may be null: the type is then new, or has gone. */
    TypeHistory(Plan plan, @Nullable Shape saved, @Nullable Shape today, Owner owner) {
        this.plan = plan;
        this.saved = saved;
        this.today = today;
        this.owner = today == null ? owner : owner.named(today.toString());
        for (Rule rule : plan.rules(Kind.RENAME_STRUCT).toList().reversed()) {
            String to = (String) rule.value();
            if (today != null && !Owner.qualifier(to).isEmpty() && isDeclaredAs(to)) {
                formerQualifiers.add(Owner.qualifier(rule.type()));
            }
        }
        List<Renames> renames = Renames.byPatch(
                plan,
                plan.rules(Kind.RENAME_STRUCT)
                        .filter(rule -> isDeclaredAs(rule.type()))
                        .toList());
        if (saved != null) {
            followForward(renames, saved.toString());
        }
        String name = today == null ? null : today.toString();
        for (int patch = plan.lastStage - 1; patch >= 0 && name != null; patch--) {
            firstPatchOfToday = patch;
            name = renames.get(patch).backward(name, toToday);
        }
    }

    /** The name that the rules give a collection's saved struct, qualified if the last of them qualifies it. */
    public static String todaysName(Plan plan, Shape saved, Owner owner) {
        TypeHistory history = new TypeHistory(plan, saved, null, owner);
        history.sinceSave.forEach(rule -> plan.changes(rule, history));
        return history.sinceSave.isEmpty()
                ? saved.toString()
                : (String) history.sinceSave.getLast().value();
    }

    private void followForward(List<Renames> renames, String savedName) {
        String name = savedName;
        for (Renames patch : renames.subList(plan.firstPatch, plan.lastStage)) {
            sinceSave.addAll(patch.trail(name, -1));
            name = Objects.requireNonNull(patch.forward(name));
        }
        if (today != null && today.toString().equals(savedName) && !name.equals(savedName)) {
            // It has kept its name, so those rules are about a namesake.
            sinceSave.clear();
        }
    }

    private boolean isDeclaredAs(String ruleType) {
        return owner.allows(ruleType) || formerQualifiers.contains(Owner.qualifier(ruleType));
    }

    Owner owner() {
        return owner;
    }

    /** Its rules of those kinds, of all patches, oldest first. */
    List<Rule> rules(Kind... kinds) {
        List<Rule> own = plan.rules(kinds)
                .filter(rule -> isDeclaredAs(rule.type()) && isNamedBy(rule, Owner.simpleName(rule.type())))
                .toList();
        own.forEach(plan::matches);
        return own;
    }

    /** Whether the save is older than a rule about this type, as far as versions tell. */
    boolean needs(Rule rule) {
        return needsPatch(rule.patch());
    }

    boolean needsPatch(int patch) {
        return patch >= plan.firstPatch && (patch > 0 || !Objects.equals(saved, today));
    }

    /** Whether today's name is the saved one, or one that a rule gives it. */
    boolean isOneType() {
        String name = String.valueOf(today);
        return name.equals(String.valueOf(saved)) || sinceSave.stream().anyMatch(rename -> mentions(rename, name));
    }

    /** The order of the rule that took the saved name away. The save is older than that, and than all later rules. */
    int orderOfFirstRename() {
        return sinceSave.isEmpty() ? Integer.MAX_VALUE : sinceSave.getFirst().order();
    }

    private boolean isNamedBy(Rule rule, String name) {
        if (rule.patch() == 0 && saved != null && rule.kind() != Kind.DEFAULT) {
            // A save that has a newer name is newer than the rules under an old one.
            return hasFromPatchOn(0, name);
        }
        return name.equals(nameFromSave(rule))
                || name.equals(nameFromToday(rule))
                || (hasFromPatchOn(rule.patch(), name) && isOnlyItsName(name));
    }

    private @Nullable String nameFromSave(Rule rule) {
        if (saved == null || rule.patch() < plan.firstPatch) {
            return null;
        }
        return sinceSave.reversed().stream()
                .filter(rename -> rename.order() < rule.order())
                .findFirst()
                .map(Renames::to)
                .orElse(saved.toString());
    }

    private @Nullable String nameFromToday(Rule rule) {
        if (today == null || rule.patch() < firstPatchOfToday) {
            return null;
        }
        String name = toToday.reversed().stream()
                .filter(rename -> rename.order() > rule.order())
                .findFirst()
                .map(Renames::from)
                .orElse(today.toString());
        boolean isAnothers = plan.rules(Kind.RENAME_STRUCT)
                .anyMatch(rename -> rename.patch() == rule.patch()
                        && rename.order() > rule.order()
                        && Renames.from(rename).equals(name)
                        && isDeclaredAs(rename.type())
                        && !toToday.contains(rename));
        return isAnothers ? null : name;
    }

    private boolean hasFromPatchOn(int patch, String name) {
        return (today != null && today.toString().equals(name))
                || (saved != null
                        && patch <= plan.firstPatch
                        && saved.toString().equals(name))
                || (saved == null ? toToday : sinceSave)
                        .stream().anyMatch(rename -> rename.patch() >= patch && mentions(rename, name));
    }

    private boolean isOnlyItsName(String name) {
        return plan.rules(Kind.RENAME_STRUCT)
                .filter(rename -> mentions(rename, name) && isDeclaredAs(rename.type()))
                .allMatch(rename -> sinceSave.contains(rename) || toToday.contains(rename));
    }

    static boolean mentions(Rule rename, String name) {
        return name.equals(Renames.from(rename)) || name.equals(Renames.to(rename));
    }

    /** Whether the other is another type with the same simple name, in the save or today. */
    boolean isNamesakeOf(TypeHistory other) {
        return areNamesakes(today, other.today, owner.qualifiedName(), other.owner.qualifiedName())
                || areNamesakes(saved, other.saved, owner.savedView(), other.owner.savedView());
    }

    private static boolean areNamesakes(@Nullable Shape a, @Nullable Shape b, String classOfA, String classOfB) {
        return a != null
                && b != null
                && a.toString().equals(b.toString())
                && (!a.equals(b) || (!classOfA.isEmpty() && !classOfB.isEmpty() && !classOfA.equals(classOfB)));
    }

    /** Its class or its view, if either is known. */
    @Override
    public String toString() {
        if (owner.type() != null) {
            return owner.qualifiedName();
        }
        return owner.savedView().isEmpty()
                ? String.valueOf(today != null ? today : saved)
                : "the struct of " + owner.savedView();
    }
}
