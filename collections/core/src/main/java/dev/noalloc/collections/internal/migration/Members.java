package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Choice;
import dev.noalloc.collections.internal.migration.Shape.Field;
import dev.noalloc.collections.internal.migration.Shape.Sequence;
import dev.noalloc.collections.internal.migration.Shape.Struct;
import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which saved field of a struct is which of today's, and what about that must be refused. */
final class Members {
    /** A saved field that goes although no rule says so for certain. A converter with no version may take it over. */
    private record Loss(Member member, @Nullable Member heir, String refusal) {}

    final MemberNames names;

    /** The saved ones come first, so they are found first. */
    final List<Member> all = new ArrayList<>();

    private final TypeHistory type;
    private final Plan plan;
    private final @Nullable Struct saved;
    private final @Nullable Struct today;
    private final String path;
    private final List<String> refusals = new ArrayList<>();
    private final List<Loss> losses = new ArrayList<>();

    Members(TypeHistory type, @Nullable Struct saved, @Nullable Struct today, String path) {
        this.type = type;
        this.saved = saved;
        this.today = today;
        this.path = path;
        plan = type.plan;
        names = new MemberNames(type, today == null ? null : namesOf(today), Kind.RENAME_FIELD, Kind.DROP_FIELD);
        if (saved != null) {
            addSaved(saved);
        }
        if (today != null) {
            List<Member> old = List.copyOf(all);
            addNew(today);
            checkNoTwins(old);
            old.forEach(member -> findLoss(member, today));
        }
    }

    private static List<String> namesOf(Struct struct) {
        return struct.fields().stream().map(Field::name).toList();
    }

    private void addSaved(Struct struct) {
        List<MemberNames.Saved> followed = names.follow(
                namesOf(struct),
                false,
                (index, history) -> afterRulesWithNoVersion(struct.fields().get(index), history));
        for (MemberNames.Saved each : followed) {
            Field field = struct.fields().get(all.size());
            Field target = todaysField(each.names()[plan.lastStage]);
            if (!each.isCertain()) {
                refusals.add(AgeGuess.refusal(struct + "." + field.name()));
            }
            if (target != null && !Place.areAlike(field.shape(), target.shape())) {
                refusals.add(Place.changed(path + "." + target.name(), field.shape(), target.shape())
                        + "; use dropField, and convert to keep it");
            }
            add(each.names(), field, target);
            if (!holdsStruct(field.shape())) {
                notePlainDrop(each.names());
            }
        }
    }

    private static boolean holdsStruct(Shape shape) {
        return shape instanceof Sequence items ? holdsStruct(items.item()) : shape instanceof Struct;
    }

    private void notePlainDrop(@Nullable String[] history) {
        for (int patch = plan.firstPatch; patch < plan.lastStage; patch++) {
            String name = history[patch];
            if (name != null && history[patch + 1] == null) {
                names.patch(patch).trail(name, -1).stream()
                        .filter(rule -> rule.kind() == Kind.DROP_FIELD)
                        .forEach(plan::dropsNoStruct);
            }
        }
    }

    private void addNew(Struct struct) {
        for (Field field : struct.fields()) {
            if (all.stream().noneMatch(member -> field.equals(member.today))) {
                add(names.history(field.name(), plan.lastStage), null, field);
            }
        }
    }

    private Member add(@Nullable String[] history, @Nullable Field from, @Nullable Field to) {
        Field named = to != null ? to : from;
        boolean isKept = to != null && (from == null || Place.areAlike(from.shape(), to.shape()));
        Place place = named == null
                ? null
                : Place.of(
                        plan,
                        from == null ? null : from.shape(),
                        isKept ? named.shape() : null,
                        isKept ? type.owner().ofField(named.name()) : Owner.UNKNOWN,
                        path + "." + named.name());
        all.add(new Member(all.size(), history, from, to, place));
        return all.getLast();
    }

    private @Nullable Field todaysField(@Nullable String name) {
        return today == null || name == null ? null : today.field(name);
    }

    /** The member that has a name at a stage. It may be one that neither the save nor today's struct has. */
    @Nullable
    Member find(String name, int stage) {
        for (Member member : all) {
            if (name.equals(member.names[stage])) {
                return member;
            }
        }
        boolean hasGoneSince = stage > 0 && (today == null || names.forward(name, stage) == null);
        return hasGoneSince ? add(names.history(name, stage), null, null) : null;
    }

    // Drops with no version

    /** Such a drop also stays in the migration for newer saves, so it spares a field whose type has not changed. */
    private @Nullable String afterRulesWithNoVersion(Field field, List<String> history) {
        String name = history.getLast();
        String last = names.forward(name, 1);
        Field target = todaysField(last);
        if (target == null) {
            return last != null && isDroppedWithNoVersion(name) ? null : name;
        }
        boolean isNamed = history.stream().anyMatch(this::isDroppedWithNoVersion);
        return isNamed && !isSameType(field.shape(), target.shape()) ? null : name;
    }

    private boolean isDroppedWithNoVersion(String name) {
        return names.patch(0).rules.stream()
                .anyMatch(
                        rule -> rule.kind() == Kind.DROP_FIELD && rule.member().equals(name));
    }

    /** A struct that has changed inside is still the same type, and so is an enum that has lost no constant. */
    private boolean isSameType(Shape a, Shape b) {
        if (a instanceof Choice from && b instanceof Choice to) {
            return from.name().equals(to.name())
                    && new ChoicePlace(new TypeHistory(plan, from, to, Owner.UNKNOWN), from, to, path).keepsAll();
        }
        if (a instanceof Struct && b instanceof Struct) {
            return new TypeHistory(plan, a, b, Owner.UNKNOWN).isOneType();
        }
        if (a instanceof Sequence from && b instanceof Sequence to) {
            return from.count() <= to.count()
                    && from.isBounded() == to.isBounded()
                    && isSameType(from.item(), to.item());
        }
        return a.equals(b);
    }

    /** Whether a release could have made that change without a rule, if its values allowed. */
    private static boolean needsNoRule(Shape a, Shape b) {
        if (a instanceof Primitive from && b instanceof Primitive to) {
            return from == to || (to.isNumber() && from.widensTo(to));
        }
        if (a instanceof Struct from && b instanceof Struct to) {
            return from.name().equals(to.name()) || namesOf(to).containsAll(namesOf(from));
        }
        if (a instanceof Sequence from && b instanceof Sequence to) {
            return (from.isBounded() || from.count() <= to.count()) && needsNoRule(from.item(), to.item());
        }
        return a instanceof Choice && b instanceof Choice;
    }

    // Refusals

    private void checkNoTwins(List<Member> old) {
        for (int patch = plan.firstPatch; patch < plan.lastStage; patch++) {
            Map<String, Member> byName = new HashMap<>();
            for (Member member : old) {
                String name = nameTaken(member, patch);
                Member twin = name == null ? null : byName.put(name, member);
                if (twin != null) {
                    refusals.add("the migration makes both " + saved + "." + twin.names[plan.firstPatch] + " and "
                            + member.names[plan.firstPatch] + " into " + name
                            + "; first rename or drop the one that has that name");
                }
            }
        }
    }

    /** Its name after a patch, or else the rule that drops it there, since each rule should drop only one. */
    private @Nullable String nameTaken(Member member, int patch) {
        String before = member.names[patch];
        String after = member.names[patch + 1];
        if (after != null || before == null || patch == 0) {
            return after;
        }
        Rule drop = names.patch(patch).trail(before, -1).getLast();
        return drop.member() + ", which rule " + (drop.order() + 1) + " drops";
    }

    private void findLoss(Member member, Struct struct) {
        Field field = Objects.requireNonNull(member.saved);
        String last = member.names[plan.lastStage];
        if (last != null && member.today == null) {
            String renamed = last.equals(field.name()) ? "" : ", which the migration renames to " + last + ",";
            String arguments = "(\"" + struct + "\", \"" + last + "\"";
            losses.add(new Loss(
                    member,
                    null,
                    saved + "." + field.name() + renamed + " would be lost, since " + struct
                            + " has no such field; add renameField" + arguments + ", ...) if it has another name, or"
                            + " dropField" + arguments + ") if it may go"));
        } else if (plan.firstPatch == 0 && member.names[1] == null) {
            Member heir = heirOf(field);
            if (heir != null && heir.today != null && needsNoRule(field.shape(), heir.today.shape())) {
                losses.add(new Loss(member, heir, AgeGuess.refusal(saved + "." + field.name())));
            }
        }
    }

    /** The new member that has the name of a field which a rule with no version drops. */
    private @Nullable Member heirOf(Field dropped) {
        List<String> laterNames = new ArrayList<>(List.of(dropped.name()));
        for (Rule rule : names.patch(0).rules) {
            if (rule.kind() == Kind.RENAME_FIELD && rule.member().equals(laterNames.getLast())) {
                laterNames.add((String) rule.value());
            }
        }
        return all.stream()
                .filter(member -> member.saved == null && laterNames.contains(member.names[1]))
                .findFirst()
                .orElse(null);
    }

    /** Throws if no element can be converted. */
    void checkRules() {
        names.checkRules();
        if (!refusals.isEmpty()) {
            throw new IllegalArgumentException(refusals.getFirst());
        }
    }

    /** Throws if a saved element would lose a field. */
    void checkLosses(StructValue value) {
        for (Loss loss : losses) {
            boolean isTakenOver = loss.heir == null
                    ? isRead(loss.member, value)
                    : value.used.get(loss.member.index) || value.used.get(loss.heir.index);
            if (!isTakenOver) {
                throw new IllegalArgumentException(loss.refusal);
            }
        }
    }

    private static boolean isRead(Member member, StructValue value) {
        return value.used.get(member.index)
                && !(member.place instanceof StructPlace inner
                        && value.get(member) instanceof StructValue fields
                        && inner.members.all.stream().anyMatch(field -> field.saved != null && !isRead(field, fields)));
    }
}
