package dev.noalloc.processor;

import dev.noalloc.processor.FieldShape.Choice;
import dev.noalloc.processor.FieldShape.Composite;
import dev.noalloc.processor.FieldShape.Sequence;
import dev.noalloc.processor.FieldShape.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One of the two generated classes. It declares each method to the {@link Signatures} that both share. */
final class ViewClass {
    final SourceFile file;
    private final Signatures signatures;
    private final Scalars scalars;

    ViewClass(SourceFile file, Signatures signatures, Scalars scalars) {
        this.file = file;
        this.scalars = scalars;
        this.signatures = signatures;
    }

    /** The Java type that holds a shape. */
    String type(FieldShape shape) {
        if (shape instanceof Sequence array) {
            return type(array.item()) + "[]";
        }
        if (shape instanceof Composite struct) {
            return file.name(struct.type());
        }
        if (shape instanceof Text) {
            return file.name("java.lang.String");
        }
        return shape instanceof Choice choice ? file.name(choice.type()) : shape.description();
    }

    String override() {
        return "@" + file.name("java.lang.Override") + "\n";
    }

    /** Adds a public method whose parameters are the indexes of {@code place}, then {@code more}. */
    void accessor(FieldPlace place, String doc, String result, String name, List<String> more, List<String> body) {
        List<String> parameters = parameters(place, more);
        String annotation = place.isRoot() && name.equals(place.getter()) ? override() : "";
        method(place, "/** " + doc + " */\n" + annotation + "public " + result, name, parameters, body);
    }

    /** As {@link #accessor}, for a body that reaches primitives itself, and so has a second form for a queue. */
    void scalarAccessor(
            FieldPlace place,
            String doc,
            String result,
            String name,
            List<String> more,
            Function<Scalars.Access, List<String>> body) {
        accessor(place, doc, result, name, more, body.apply(scalars.plain));
        scalars.override("public " + result, name, parameters(place, more), body.apply(scalars.indirect));
    }

    /** The same, for a method that only the view calls. */
    void scalarMethod(
            FieldPlace place,
            String result,
            String name,
            List<String> more,
            Function<Scalars.Access, List<String>> body) {
        method(place, result, name, parameters(place, more), body.apply(scalars.plain));
        scalars.override(result, name, parameters(place, more), body.apply(scalars.indirect));
    }

    private static List<String> parameters(FieldPlace place, List<String> more) {
        List<String> parameters = new ArrayList<>();
        place.indexes().forEach(index -> parameters.add("int " + index));
        parameters.addAll(more);
        return parameters;
    }

    void method(FieldPlace place, String prefix, String name, List<String> parameters, List<String> body) {
        signatures.declareMethod(place, name, parameters);
        file.add(methodText(prefix, name, parameters, body));
    }

    static String methodText(String prefix, String name, List<String> parameters, List<String> body) {
        String statements = String.join("\n", body).indent(4);
        return prefix + " " + name + "(" + String.join(", ", parameters) + ") {\n" + statements + "}";
    }

    /** A loop over {@code count} items, counted by the last index of {@code item}. */
    static String loop(FieldPlace item, String count, String statement) {
        return "for (int %1$s = 0; %1$s < %2$s; %1$s++) {\n    %3$s\n}".formatted(item.lastIndex(), count, statement);
    }
}
