package dev.noalloc.processor;

import dev.noalloc.processor.FieldShape.Composite;
import dev.noalloc.processor.FieldShape.Member;
import dev.noalloc.processor.FieldShape.Sequence;
import java.util.ArrayList;
import java.util.List;

/** Writes the methods behind {@code toString(index)}. A record's own text would not show the items of its arrays. */
final class Printers {
    private final ViewClass view;

    Printers(ViewClass view) {
        this.view = view;
    }

    void add(FieldPlace place) {
        List<String> body = new ArrayList<>();
        if (place.shape() instanceof Composite struct) {
            String before = struct.name() + "[";
            for (Member member : struct.members()) {
                body.add(print(place.member(member), "text.append(\"" + before + member.name() + "=\")"));
                before = ", ";
            }
        } else if (place.shape() instanceof Sequence array) {
            FieldPlace item = place.item(array);
            body.add("text.append('[');");
            String separated = "text.append(" + item.lastIndex() + " == 0 ? \"\" : \", \")";
            body.add(ViewClass.loop(item, place.size(array), print(item, separated)));
        } else {
            return;
        }
        body.add("text.append(']');");
        List<String> parameters = new ArrayList<>(List.of(view.file.name("java.lang.StringBuilder") + " text"));
        place.indexes().forEach(index -> parameters.add("int " + index));
        String override = view.override() + "protected final void";
        view.method(place, place.isRoot() ? override : "private void", place.method("print"), parameters, body);
    }

    /** A statement that appends what is at the place to the builder that {@code text} gives. */
    private static String print(FieldPlace place, String text) {
        return place.shape() instanceof Composite || place.shape() instanceof Sequence
                ? place.method("print") + "(" + text + ", " + String.join(", ", place.indexes()) + ");"
                : text + ".append(" + place.call(place.getter()) + ");";
    }
}
