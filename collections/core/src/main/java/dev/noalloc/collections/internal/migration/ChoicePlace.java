package dev.noalloc.collections.internal.migration;

import dev.noalloc.collections.internal.migration.Shape.Choice;
import dev.noalloc.memory.internal.Bytes;
import dev.noalloc.memory.internal.MigrationRules.Kind;
import dev.noalloc.memory.internal.MigrationRules.Rule;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An enum. */
final class ChoicePlace extends LeafPlace {
    private final int lastStage;
    private final MemberNames names;

    /** By saved index. */
    private final List<MemberNames.Saved> constants;

    /** Today's constants. */
    private final List<String> targets;

    ChoicePlace(TypeHistory type, @Nullable Choice saved, @Nullable Choice today, String path) {
        super(saved, today, path);
        lastStage = type.plan.lastStage;
        targets = today == null ? List.of() : today.constants();
        names = new MemberNames(type, today == null ? null : targets, Kind.RENAME_CONSTANT);
        constants = names.follow(
                saved == null ? List.of() : saved.constants(), true, (constant, history) -> history.getLast());
    }

    /** Whether each saved constant is one of today's. */
    boolean keepsAll() {
        return constants.stream().allMatch(constant -> targets.contains(constant.names()[lastStage]));
    }

    @Override
    Stream<Rule> rules() {
        return names.needed();
    }

    @Override
    String getSaved(MemorySegment segment, long at, int stage) {
        int index = segment.get(Bytes.INT, at);
        if (index < 0 || index >= constants.size()) {
            throw new IllegalArgumentException(path + " is no constant of " + saved + ", but number " + index);
        }
        MemberNames.Saved constant = constants.get(index);
        if (!constant.isCertain() && stage > 0) {
            throw new IllegalArgumentException(AgeGuess.refusal(saved + "." + constant.names()[0]));
        }
        return Objects.requireNonNull(constant.names()[stage]);
    }

    @Override
    Object getGiven(Given given, int stage) {
        if (!(given.value() instanceof String name)) {
            return given.value();
        }
        return given.stage() <= stage
                ? Objects.requireNonNull(names.forward(name, given.stage(), stage))
                : nameAt(name, stage);
    }

    @Override
    Object zero(int stage) {
        return nameAt(targets.getFirst(), stage);
    }

    private String nameAt(String todaysName, int stage) {
        return Objects.requireNonNullElse(names.history(todaysName, lastStage)[stage], todaysName);
    }

    @Override
    void writeSaved(MemorySegment from, long fromAt, MemorySegment to, long toAt) {
        names.checkRules();
        String name = getSaved(from, fromAt, lastStage);
        if (!store(name, to, toAt)) {
            throw new IllegalArgumentException(
                    path + " is " + name + ", which " + today + " no longer has; add renameConstant(\"" + today
                            + "\", \"" + name + "\", ...) to say what replaces it");
        }
    }

    @Override
    boolean writeGiven(Given given, MemorySegment segment, long at) {
        return getGiven(given, lastStage) instanceof String name && store(name, segment, at);
    }

    private boolean store(String name, MemorySegment segment, long at) {
        int index = targets.indexOf(name);
        segment.set(Bytes.INT, at, Math.max(0, index));
        return index >= 0;
    }
}
