package dev.noalloc.memory;

import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.MigrationRules.Kind;
import java.util.Arrays;
import java.util.Objects;

/**
 * How to convert the structs of a save to today's, for {@link MemoryManager#restore(Snapshot, Migration)} and
 * {@link MemoryManager#loadFrom(java.nio.file.Path, Migration)}. Immutable: each method returns a new one.
 *
 * <p>Keep one migration. For each release that changes a struct, raise {@link MemoryManager.Builder#saveVersion}, and add
 * that release's rules at the end, under {@link #since}. A rule about something that a save does not have is passed over,
 * but one about a type that the program does not have either is refused. So is one about a field or constant that neither has, if
 * the save is of the version just before the rule's, and that is not 0.
 *
 * <p>A struct or an enum goes by its simple name. Where two have the same, qualify it with as much of its outer class or
 * package as tells them apart, as in {@code Door.State}.
 */
public final class Migration {
    private static final Migration BY_NAME = new Migration(MigrationRules.NONE);

    final MigrationRules rules;

    private Migration(MigrationRules rules) {
        this.rules = rules;
    }

    /**
     * Matches fields and enum constants by name. New fields are zero, numbers widen, and nested structs and inline lists
     * follow. A loss that no rule asks for is refused with a {@link SnapshotException}.
     */
    public static Migration byName() {
        return BY_NAME;
    }

    /**
     * Starts the rules that turn the previous save version into this one. They apply to every save below it, even one whose
     * layout looks the same as today's, and after the rules of lower versions.
     *
     * <p>Rules before the first call have no version. They apply only to structs that have changed, and only to saves below
     * that call's version. They judge a save's age by its names, and refuse one whose age they cannot tell.
     *
     * @throws IllegalArgumentException if the version is below 1, or below that of an earlier call
     */
    public Migration since(int version) {
        int least = Math.max(1, rules.lastVersion());
        if (version < least) {
            throw new IllegalArgumentException(
                    "since(" + version + ") is below " + least + "; versions start at 1, and go from old to new");
        }
        return new Migration(rules.since(version));
    }

    /** Says that a struct or an enum has another name now. */
    public Migration renameStruct(String from, String to) {
        return rename(Kind.RENAME_STRUCT, from, "", typeName(to));
    }

    /**
     * Says that one of a struct's own fields has another name now. Renames apply in order, except that those of one version
     * which lead back to their first name are a swap.
     */
    public Migration renameField(String struct, String from, String to) {
        return rename(Kind.RENAME_FIELD, struct, name(from), name(to));
    }

    /** Says that an enum's constant has another name now, or has been replaced by another of its constants. */
    public Migration renameConstant(String enumName, String from, String to) {
        return rename(Kind.RENAME_CONSTANT, enumName, name(from), name(to));
    }

    /**
     * Says that a field's saved values may go. A converter of the same version can still read them. If the struct goes on
     * having a field of that name, that counts as new, which is the way to narrow a number or to change a type. A rule with
     * no version keeps a field whose type is the same.
     */
    public Migration dropField(String struct, String field) {
        return with(Kind.DROP_FIELD, struct, name(field), "");
    }

    /**
     * Gives a field a value wherever a save lacks it: also in a struct or an item of an array that a later version adds. The
     * path and the value are as for {@link ElementConverter.Target#set}.
     */
    public Migration withDefault(String struct, String field, Object value) {
        return with(
                Kind.DEFAULT, struct, Objects.requireNonNull(field, "field"), Objects.requireNonNull(value, "value"));
    }

    /** Runs the program's code on each element of a struct, also where it is nested in another. */
    public Migration convert(String struct, ElementConverter converter) {
        return with(Kind.CONVERT, struct, "", Objects.requireNonNull(converter, "converter"));
    }

    private Migration rename(Kind kind, String type, String member, String to) {
        return to.equals(member.isEmpty() ? type : member) ? this : with(kind, type, member, to);
    }

    private Migration with(Kind kind, String type, String member, Object value) {
        return new Migration(rules.with(kind, typeName(type), member, value));
    }

    private static String typeName(String name) {
        if (!Arrays.stream(name.split("\\.", -1)).allMatch(Migration::isIdentifier)) {
            throw new IllegalArgumentException("\"" + name + "\" is not the name of a type");
        }
        return name;
    }

    private static String name(String name) {
        if (!isIdentifier(name)) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is not a simple name; name a nested struct's field by that struct");
        }
        return name;
    }

    private static boolean isIdentifier(String name) {
        return !name.isEmpty() && name.codePoints().allMatch(Character::isJavaIdentifierPart);
    }
}
