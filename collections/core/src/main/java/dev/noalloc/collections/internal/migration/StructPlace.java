package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Struct;
import dev.noalloc.memory.ElementConverter;
import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A struct, with its defaults and converters. */
final class StructPlace extends Place {
    /** A default, with its path in the names that follow its patch, and the member that the path starts at. */
    private record Default(Rule rule, String path, Member member, boolean isNeeded) {}

    final Members members;

    private final TypeHistory type;
    private final List<Rule> converters;

    /** The newest first, since a default fills only what is still empty. */
    private final List<Default> defaults = new ArrayList<>();

    /** The defaults for a field that the struct lacks. They may be a namesake's. */
    private final List<Rule> misfits = new ArrayList<>();

    StructPlace(TypeHistory type, @Nullable Struct saved, @Nullable Struct today, String path) {
        super(saved, today, path);
        this.type = type;
        members = new Members(type, saved, today, path);
        converters = type.rules(Kind.CONVERT).stream().filter(type::needs).toList();
        if (saved != null && today != null) {
            converters.forEach(rule -> type.plan.changes(rule, type));
        }
        type.rules(Kind.DEFAULT).reversed().forEach(this::addDefault);
    }

    private void addDefault(Rule rule) {
        Step first = Step.of(rule.member());
        Member member = memberFor(rule, first.field());
        if (member == null) {
            if (type.needs(rule) && !isDropped(rule, first.field())) {
                misfits.add(rule);
            }
            return;
        }
        if (member.today != null) {
            type.plan.suits(rule);
            if (member.saved == null && type.needs(rule)) {
                type.plan.changes(rule, type);
            }
        }
        String renamed = pathAfterPatch(rule, rule.member());
        if (renamed != null) {
            defaults.add(new Default(rule, renamed, member, type.needs(rule)));
        }
    }

    /** The member that a default names, although its own patch may go on to rename it. */
    private @Nullable Member memberFor(Rule rule, String field) {
        Renames renames = members.names.patch(rule.patch());
        String later = renames.forward(field, rule.order());
        for (String name : Arrays.asList(later, field, renames.forward(field))) {
            Member member = name == null ? null : members.find(name, rule.patch() + 1);
            if (member != null) {
                return member;
            }
        }
        return null;
    }

    private boolean isDropped(Rule rule, String field) {
        return members.names.patch(rule.patch()).forward(field, rule.order()) == null;
    }

    /** Null if that patch drops the field. A wrong path stays as it is. */
    private @Nullable String pathAfterPatch(Rule rule, String text) {
        Step step = Step.of(text);
        Member member = memberFor(rule, step.field());
        if (member == null) {
            return isDropped(rule, step.field()) ? null : text;
        }
        String start =
                member.names[rule.patch() + 1] + text.substring(step.field().length());
        Place inner = member.place instanceof ItemsPlace items ? items.item : member.place;
        if (step.rest() == null || !(inner instanceof StructPlace struct)) {
            return start;
        }
        String rest = struct.pathAfterPatch(rule, step.rest());
        return rest == null
                ? null
                : start.substring(0, start.length() - step.rest().length()) + rest;
    }

    /** Its name at a stage, for messages. */
    String nameAt(int stage) {
        return String.valueOf(today == null || (saved != null && stage <= type.plan.firstPatch) ? saved : today);
    }

    @Override
    Stream<Rule> rules() {
        Stream<Rule> inner =
                members.all.stream().flatMap(member -> member.place == null ? Stream.empty() : member.place.rules());
        Stream<Rule> needed = defaults.stream().filter(Default::isNeeded).map(Default::rule);
        return Stream.of(members.names.needed(), converters.stream(), needed, misfits.stream(), inner)
                .flatMap(rules -> rules);
    }

    @Override
    Object read(MemorySegment segment, long at) {
        StructValue value = new StructValue(members.all.size(), true, new BitSet(0));
        for (Member member : members.all) {
            if (member.saved != null && member.place != null) {
                value.set(member, member.place.read(segment, at + member.saved.offset()));
            }
        }
        return value;
    }

    @Override
    void write(@Nullable Object value, MemorySegment segment, long at) {
        StructValue fields = value == null ? StructValue.fresh() : (StructValue) value;
        checkRules();
        setOwnDefaults(fields, type.plan.lastStage);
        for (Member member : members.all) {
            if (member.today != null && member.place != null) {
                member.place.write(fields.get(member), segment, at + member.today.offset());
            }
        }
        if (fields.isSaved) {
            members.checkLosses(fields);
        }
    }

    private void checkRules() {
        members.checkRules();
        for (Rule rule : misfits) {
            if (!type.plan.suitsAnyType(rule)) {
                throw new IllegalArgumentException(
                        today + " has no " + rule.member() + ", for which the migration has a default; correct that"
                                + " rule, or add dropField for a field that has gone");
            }
        }
    }

    @Override
    Object copy(Object value) {
        StructValue fields = (StructValue) value;
        StructValue copy = new StructValue(members.all.size(), fields.isSaved, fields.used);
        for (Member member : members.all) {
            Object field = fields.get(member);
            if (field != null) {
                copy.set(member, member.place == null ? ((Untyped) field).copy() : member.place.copy(field));
            }
        }
        return copy;
    }

    @Override
    void setDefaults(Object value, int patch) {
        StructValue fields = (StructValue) value;
        // Its own come first, so that they win over those of a nested struct.
        setOwnDefaults(fields, patch);
        for (Member member : members.all) {
            Object field = fields.get(member);
            if (field != null && member.place != null) {
                member.place.setDefaults(field, patch);
            }
        }
    }

    private void setOwnDefaults(StructValue fields, int patch) {
        for (Default each : defaults) {
            int own = each.rule.patch();
            // An older default is only for what is new. It must not fill a list that the game has emptied since.
            boolean isNew = !fields.isSaved || each.member.saved == null;
            if (own <= patch && (isNew || (own == patch && each.isNeeded))) {
                Cursor cursor = new Cursor(this, fields, own + 1, false);
                if (!cursor.has(each.path)) {
                    cursor.set(each.path, each.rule.value());
                }
            }
        }
    }

    @Override
    void convert(Object before, Object value, int patch) {
        StructValue old = (StructValue) before;
        StructValue fields = (StructValue) value;
        for (Member member : members.all) {
            Object field = old.get(member);
            if (field != null && member.place != null && member.names[patch + 1] != null) {
                member.place.convert(field, Objects.requireNonNull(fields.get(member)), patch);
            }
        }
        for (Rule rule : converters) {
            if (rule.patch() == patch) {
                run((ElementConverter) rule.value(), old, fields, patch);
            }
        }
    }

    private void run(ElementConverter converter, StructValue before, StructValue value, int patch) {
        checkRules();
        try {
            converter.convert(
                    new Cursor(this, before, patch, patch == 0), new Cursor(this, value, patch + 1, patch == 0));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("the converter of " + nameAt(patch + 1) + " failed: " + e, e);
        }
    }
}
