package dev.noalloc.processor;

import dev.noalloc.processor.FieldShape.Choice;
import dev.noalloc.processor.FieldShape.Composite;
import dev.noalloc.processor.FieldShape.Member;
import dev.noalloc.processor.FieldShape.Primitive;
import dev.noalloc.processor.FieldShape.Sequence;
import dev.noalloc.processor.FieldShape.Text;
import java.util.ArrayList;
import java.util.List;

/** Writes the methods that write. Each checks all of its value first, so that a refused call changes nothing. */
final class Setters {
    private final ViewClass view;

    Setters(ViewClass view) {
        this.view = view;
    }

    @SuppressWarnings("IfChainToSwitch") // the source keeps to Java 17 syntax
    void add(FieldPlace place) {
        FieldShape shape = place.shape();
        String field = place.isRoot() ? "the element" : "{@code " + place.path() + "}";
        if (shape instanceof Composite struct) {
            List<String> body = check(place, "value");
            for (Member member : struct.members()) {
                body.add(set(place.member(member), "value." + member.name() + "()"));
            }
            setter(place, "Overwrites every field of " + field + ".", body);
        } else if (shape instanceof Sequence array) {
            addArray(place, array, field);
        } else if (shape instanceof Text) {
            addText(place, field);
        } else {
            view.scalarAccessor(
                    place,
                    "Writes " + field + ".",
                    "void",
                    place.method("set"),
                    parameter(place),
                    access -> List.of(write(place, access)));
        }
    }

    private static String write(FieldPlace place, Scalars.Access access) {
        if (place.shape() instanceof Choice) {
            return access.write(place, "int", "ordinalOf(value, " + place.label() + ")");
        }
        String type = place.shape().description();
        return type.equals("boolean")
                ? access.write(place, "byte", "(byte) (value ? 1 : 0)")
                : access.write(place, type, "value");
    }

    /** Adds the private method that {@link #check} calls for a struct or an array. */
    void addCheck(FieldPlace place) {
        List<String> body = new ArrayList<>(List.of("checkPresent(value, " + place.label() + ");"));
        if (place.shape() instanceof Composite struct) {
            struct.members()
                    .forEach(member -> body.addAll(check(place.member(member), "value." + member.name() + "()")));
        } else if (place.shape() instanceof Sequence array) {
            String count = place.countConstant(array);
            body.add("checkLength(value.length, " + (array.bounded() ? "0" : count) + ", " + count + ", "
                    + place.label() + ");");
            FieldPlace item = place.item(array);
            check(item, "value[" + item.lastIndex() + "]")
                    .forEach(line -> body.add(ViewClass.loop(item, "value.length", line)));
        } else {
            return;
        }
        view.method(place, "private void", place.method("validate"), parameter(place), body);
    }

    /** Adds the methods through which setters learn and change the size of a bounded list. */
    void addSize(FieldPlace place) {
        if (place.shape() instanceof Sequence list && list.bounded()) {
            view.scalarMethod(
                    place,
                    "int",
                    place.sizeMethod(),
                    List.of(),
                    access -> List.of("return " + place.checkedSize(access.peekSize(place), list) + ";"));
            view.scalarMethod(
                    place,
                    "void",
                    place.resizeMethod(),
                    List.of("int size"),
                    access -> List.of(access.write(place, "int", "size")));
        }
    }

    private void addArray(FieldPlace place, Sequence array, String field) {
        FieldPlace item = place.item(array);
        List<String> body = check(place, "value");
        if (array.bounded()) {
            body.add(place.call(place.method("clear")) + ";");
            body.add(setSize(place, "value.length"));
        }
        body.add(ViewClass.loop(item, "value.length", set(item, "value[" + item.lastIndex() + "]")));
        setter(place, "Replaces the items of " + field + " with those of the array.", body);
        if (array.bounded()) {
            addAppends(place, array, field);
            addRemovals(place, array, field);
        }
    }

    private void addText(FieldPlace place, String field) {
        List<String> value = List.of(view.file.name("java.lang.CharSequence") + " value");
        view.accessor(
                place,
                "Writes " + field + ". Throws {@code IllegalArgumentException} if the text does not fit.",
                "void",
                place.method("set"),
                value,
                List.of("writeText(" + place.textArguments() + ", value);"));
        view.accessor(
                place,
                "Writes " + field + ", or returns false if the text does not fit.",
                "boolean",
                place.method("trySet"),
                value,
                List.of("return tryWriteText(" + place.textArguments() + ", value);"));
    }

    private void addAppends(FieldPlace place, Sequence list, String field) {
        FieldPlace item = place.item(list);
        String capacity = place.countConstant(list);
        String add = place.method("addTo");
        String refusal = " Throws {@code CollectionFullException} if it is full.";
        List<String> zeroed = List.of(
                "int size = " + place.size(list) + ";",
                "checkRoom(size, " + capacity + ", " + place.label() + ");",
                setSize(place, "size + 1"),
                "return size;");
        view.accessor(
                place,
                "Appends a zeroed item to " + field + " and returns its position." + refusal,
                "int",
                add,
                List.of(),
                zeroed);

        List<String> given = check(item, "value");
        given.add(place.call(item.method("set"), place.call(add), "value") + ";");
        view.accessor(place, "Appends an item to " + field + "." + refusal, "void", add, parameter(item), given);

        List<String> tried = List.of(
                "if (" + place.size(list) + " == " + capacity + ") {\n    return false;\n}",
                place.call(add, "value") + ";",
                "return true;");
        String doc = "Appends an item to " + field + ", or returns false if it is full.";
        view.accessor(place, doc, "boolean", place.method("tryAddTo"), parameter(item), tried);
    }

    private void addRemovals(FieldPlace place, Sequence list, String field) {
        FieldPlace item = place.item(list);
        long itemBytes = list.item().bytes();
        String end = item.offset() + place.itemOffsets() + " + " + itemBytes + " * size";
        List<String> remove = List.of(
                "int size = " + place.size(list) + ";",
                "removeBytes(" + item.address() + ", " + itemBytes + ", " + end + ");",
                setSize(place, "size - 1"));
        String doc = "Removes an item of " + field + ", moving the later ones down.";
        view.accessor(item, doc, "void", place.method("removeFrom"), List.of(), remove);

        List<String> clear = List.of("zeroBytes(" + place.address() + ", " + list.bytes() + ");");
        view.accessor(place, "Empties " + field + ".", "void", place.method("clear"), List.of(), clear);
    }

    /** The statements, at most one, that refuse a value which cannot be stored at the place. */
    private static List<String> check(FieldPlace place, String value) {
        List<String> statements = new ArrayList<>();
        if (place.shape() instanceof Choice) {
            statements.add("checkPresent(" + value + ", " + place.label() + ");");
        } else if (place.shape() instanceof Text) {
            statements.add("checkText(" + value + ", " + place.capacityConstant() + ", " + place.label() + ");");
        } else if (!(place.shape() instanceof Primitive)) {
            statements.add(place.method("validate") + "(" + value + ");");
        }
        return statements;
    }

    private static String set(FieldPlace place, String value) {
        return place.call(place.method("set"), value) + ";";
    }

    private static String setSize(FieldPlace list, String size) {
        return list.call(list.resizeMethod(), size) + ";";
    }

    private List<String> parameter(FieldPlace place) {
        return List.of(view.type(place.shape()) + " value");
    }

    private void setter(FieldPlace place, String doc, List<String> body) {
        view.accessor(place, doc, "void", place.method("set"), parameter(place), body);
    }
}
