package dev.noalloc.collections.internal.migration;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.noalloc.memory.ElementConverter;
import dev.noalloc.memory.internal.MigrationRules;
import dev.noalloc.memory.internal.MigrationRules.Kind;
import java.lang.foreign.MemorySegment;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Converts one element between two layout texts, so that a struct can have several versions without several classes. */
abstract class RulesFixture {
    MigrationRules rules = MigrationRules.NONE;
    int saveVersion;

    /** The saved element, as ints. */
    int[] ints = {1, 2, 3, 4};

    final void add(Kind kind, String type, String member, Object value) {
        rules = rules.with(kind, type, member, value);
    }

    final void addConverter(String type, ElementConverter converter) {
        add(Kind.CONVERT, type, "", converter);
    }

    /** Of Unit: {@code a>b} renames, {@code -a} drops, {@code a=9} is a default, and a number starts that version. */
    final void add(String words) {
        for (String word : words.split(" +", -1)) {
            String[] parts = word.split("[>=]", -1);
            if (word.contains(">")) {
                add(Kind.RENAME_FIELD, "Unit", parts[0], parts[1]);
            } else if (word.contains("=")) {
                add(Kind.DEFAULT, "Unit", parts[0], Integer.parseInt(parts[1]));
            } else if (word.startsWith("-")) {
                add(Kind.DROP_FIELD, "Unit", word.substring(1), "");
            } else {
                rules = rules.since(Integer.parseInt(word));
            }
        }
    }

    static String unit(String fields) {
        String[] names = fields.split(" ", -1);
        return IntStream.range(0, names.length)
                .mapToObj(i -> "int " + names[i] + " @" + 4 * i)
                .collect(Collectors.joining(", ", "Unit(", ") of " + 4 * names.length + " bytes"));
    }

    final String convert(String saved, String today) {
        Shape shape = LayoutText.parse(today);
        MemorySegment result = MemorySegment.ofArray(new int[16]);
        new ElementMapper(new Plan(rules, saveVersion), LayoutText.parse(saved), shape, Owner.UNKNOWN)
                .convert(MemorySegment.ofArray(ints), 0, result, 0);
        return shape.print(result, 0);
    }

    final void assertRefused(String saved, String today, String... words) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> convert(saved, today))
                .withMessageContainingAll(words);
    }
}
