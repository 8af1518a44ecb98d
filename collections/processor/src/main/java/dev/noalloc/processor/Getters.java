package dev.noalloc.processor;

import dev.noalloc.processor.FieldShape.Choice;
import dev.noalloc.processor.FieldShape.Composite;
import dev.noalloc.processor.FieldShape.Sequence;
import dev.noalloc.processor.FieldShape.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.lang.model.element.TypeElement;

/** Writes the methods that read. */
final class Getters {
    /** Matches a type's name if, in an expression, a constant of the view might hide it. */
    private static final Pattern HIDDEN_NAME =
            Pattern.compile("(STRIDE|FIELD_\\d+|[^.]+_(LENGTH|CAPACITY|VALUES(_\\d+)?))(\\..*)?");

    private final ViewClass view;
    private final Map<TypeElement, String> tableOfEnum = new HashMap<>();
    private final List<String> tables = new ArrayList<>();

    Getters(ViewClass view) {
        this.view = view;
    }

    /** The declarations of the arrays of enum constants, which spare each read a call of {@code values()}. */
    List<String> enumTables() {
        return tables;
    }

    @SuppressWarnings("IfChainToSwitch") // the source keeps to Java 17 syntax
    void add(FieldPlace place) {
        FieldShape shape = place.shape();
        String field = place.isRoot() ? "the element" : "{@code " + place.path() + "}";
        if (shape instanceof Composite struct) {
            List<String> arguments = struct.members().stream()
                    .map(place::member)
                    .map(member -> member.call(member.getter()))
                    .toList();
            String separator = String.join(", ", arguments).length() > 70 ? "\n        " : "";
            String list = separator + String.join(separator.isEmpty() ? ", " : "," + separator, arguments);
            getter(place, "A copy of " + field + ". Allocates.", "return new " + view.type(struct) + "(" + list + ");");
        } else if (shape instanceof Sequence array) {
            addArray(place, array, field);
        } else if (shape instanceof Text) {
            addText(place, field);
        } else {
            view.scalarAccessor(
                    place,
                    "Reads " + field + ".",
                    view.type(shape),
                    place.getter(),
                    List.of(),
                    access -> List.of("return " + read(place, access) + ";"));
        }
    }

    private String read(FieldPlace place, Scalars.Access access) {
        if (place.shape() instanceof Choice choice) {
            return "%1$s[atMost(index, %2$s, %1$s.length - 1, %3$s)]"
                    .formatted(table(choice), access.read(place, "int"), place.label());
        }
        String type = place.shape().description();
        return type.equals("boolean") ? access.read(place, "byte") + " != 0" : access.read(place, type);
    }

    private void addArray(FieldPlace place, Sequence array, String field) {
        FieldPlace item = place.item(array);
        getter(
                place,
                "A copy of the items of " + field + ". Allocates.",
                view.type(array) + " items = new " + view.type(array.item()) + "[" + place.size(array) + "];",
                ViewClass.loop(
                        item, "items.length", "items[" + item.lastIndex() + "] = " + item.call(item.getter()) + ";"),
                "return items;");
        if (array.bounded()) {
            view.scalarAccessor(
                    place,
                    "The number of items in " + field + ".",
                    "int",
                    place.sizeMethod(),
                    List.of(),
                    access -> List.of("return " + place.checkedSize(access.read(place, "int"), array) + ";"));
        }
    }

    private void addText(FieldPlace place, String field) {
        String stored = place.textArguments();
        String builder = view.file.name("java.lang.StringBuilder");
        List<String> text = List.of(view.file.name("java.lang.CharSequence") + " text");
        String order = "Negative, zero or positive as " + field + " sorts before, with or after ";
        getter(place, "A copy of " + field + ". Allocates.", "return readText(" + stored + ");");
        view.scalarAccessor(
                place,
                "The length of " + field + " in bytes of UTF-8.",
                "int",
                place.name() + "Bytes",
                List.of(),
                access -> List.of("return atMost(index, %s, %s, %s);"
                        .formatted(access.read(place, "int"), place.capacityConstant(), place.label())));
        view.accessor(
                place,
                "Appends " + field + " to the builder, and returns that.",
                builder,
                place.method("append"),
                List.of(builder + " target"),
                List.of("return appendText(" + stored + ", target);"));
        view.accessor(
                place,
                "Whether " + field + " has the same characters as the text.",
                "boolean",
                place.name() + "Equals",
                text,
                List.of("return compareText(" + stored + ", text) == 0;"));
        view.accessor(
                place,
                order + "the text, by code point.",
                "int",
                place.method("compare"),
                text,
                List.of("return compareText(" + stored + ", text);"));
        if (place.indexes().size() == 1) {
            view.accessor(
                    place,
                    order + "that of another element, by code point.",
                    "int",
                    place.method("compare"),
                    List.of("int otherIndex"),
                    List.of("return compareStoredTexts(" + stored + ", otherIndex);"));
        }
    }

    private void getter(FieldPlace place, String doc, String... body) {
        view.accessor(place, doc, view.type(place.shape()), place.getter(), List.of(), List.of(body));
    }

    /** The name of the array of an enum's constants. */
    String table(Choice choice) {
        return tableOfEnum.computeIfAbsent(choice.type(), type -> {
            String plain = FieldPlace.upperCase(type.getSimpleName().toString()) + "_VALUES";
            String name = tableOfEnum.containsValue(plain) ? plain + "_" + tables.size() : plain;
            // Not getEnumConstants(), which finds values() by name and so gives null after a shrinker.
            String declaration = HIDDEN_NAME.matcher(view.type(choice)).matches()
                    ? "@%3$s(\"static\")\nstatic final %1$s[] %2$s = ((%1$s) null).values();"
                    : "static final %1$s[] %2$s = %1$s.values();";
            tables.add(declaration.formatted(view.type(choice), name, view.file.name("java.lang.SuppressWarnings")));
            return name;
        });
    }
}
