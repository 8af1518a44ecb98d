package dev.noalloc.processor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the calls that reach a struct's primitives, and keeps the constants that say where those lie.
 *
 * <p>The elements of a queue, and a map's keys, take more arithmetic to find. Their view is a subclass that overrides
 * each such accessor, so other views pay nothing for it, and the JIT compiler tells the two apart at each call.
 */
final class Scalars {
    final Access plain = new Access("");
    final Access indirect = new Access("Indirect");

    private final SourceFile file;
    private final Map<String, String> constantOfPlace = new HashMap<>();
    private final List<String> constants = new ArrayList<>();
    private final List<String> overrides = new ArrayList<>();

    /** The constants are for {@code file}. */
    Scalars(SourceFile file) {
        this.file = file;
    }

    /** One of the two ways to an element. A {@code type} is the name of a primitive other than {@code boolean}. */
    final class Access {
        private final String way;

        private Access(String way) {
            this.way = way;
        }

        String read(FieldPlace place, String type) {
            return "read" + way + FieldPlace.capitalize(type) + "(" + arguments(place, type, false) + ")";
        }

        String write(FieldPlace place, String type, String value) {
            return "write" + way + FieldPlace.capitalize(type) + "(" + arguments(place, type, false) + ", " + value
                    + ");";
        }

        /** Reads the size of a bounded list with the right to write. */
        String peekSize(FieldPlace list) {
            return "peek" + way + "Int(" + arguments(list, "int", true) + ")";
        }

        private String arguments(FieldPlace place, String type, boolean alwaysShift) {
            String start = "index, " + constant(place, type);
            if (!place.itemOffsets().isEmpty()) {
                return start + ", " + place.itemOffsets().substring(" + ".length());
            }
            return alwaysShift || !way.isEmpty() ? start + ", 0" : start;
        }
    }

    private String constant(FieldPlace place, String type) {
        String name = constantOfPlace.get(type + place.offset());
        if (name == null) {
            name = "FIELD_" + constants.size();
            constantOfPlace.put(type + place.offset(), name);
            String record = file.name(Marks.PACKAGE + ".Scalar") + ".Of" + FieldPlace.capitalize(type);
            constants.add("static final %1$s %2$s = new %1$s(STRIDE, %3$s); // %4$s"
                    .formatted(record, name, place.offset(), place.path()));
        }
        return name;
    }

    void override(String prefix, String name, List<String> parameters, List<String> body) {
        overrides.add(ViewClass.methodText(prefix, name, parameters, body));
    }

    List<String> constants() {
        return constants.isEmpty() ? List.of() : List.of(String.join("\n", constants));
    }

    /** The method {@code newIndirect}, which makes a view of the subclass. */
    String indirectFactory(String viewName, String overrideAnnotation) {
        List<String> methods = overrides.stream()
                .map(method -> (overrideAnnotation + method).indent(4))
                .toList();
        String body = "return new " + viewName + "() {\n" + String.join("\n", methods) + "};";
        return ViewClass.methodText(
                "/** A view of a queue's elements or of a map's keys. */\nprivate static " + viewName,
                "newIndirect",
                List.of(),
                List.of(body));
    }
}
