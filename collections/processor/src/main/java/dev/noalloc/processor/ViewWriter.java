package dev.noalloc.processor;

import dev.noalloc.processor.FieldShape.Choice;
import dev.noalloc.processor.FieldShape.Composite;
import dev.noalloc.processor.FieldShape.Primitive;
import dev.noalloc.processor.FieldShape.Sequence;
import dev.noalloc.processor.FieldShape.Text;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Elements;

/** Puts together the two classes of one struct: the view, and its superclass that can only read. */
final class ViewWriter {
    private static final String BASE = Marks.PACKAGE + ".StructView";

    /** Must equal the constant of that name in {@code StructView}, which refuses a view with another. */
    private static final int GENERATED_FORM = 3;

    private record Field(String path, FieldShape shape, long offset) {}

    private final Composite struct;
    private final String viewName;
    private final String readOnlyName;
    private final Signatures signatures;
    private final ViewClass readOnly;
    private final ViewClass view;
    private final Getters getters;
    private final Scalars scalars;

    /** Every place in the struct, each before those inside it. */
    private final List<FieldPlace> places = new ArrayList<>();

    ViewWriter(Elements elements, Composite struct, String viewName) {
        this.struct = struct;
        this.viewName = viewName;
        this.readOnlyName = "ReadOnly" + viewName;
        PackageElement ownPackage = elements.getPackageOf(struct.type());
        signatures = new Signatures(elements, elements.getTypeElement(elements.getModuleOf(ownPackage), BASE));
        SourceFile readOnlyFile = new SourceFile(ownPackage, readOnlyName, viewName);
        scalars = new Scalars(readOnlyFile);
        readOnly = new ViewClass(readOnlyFile, signatures, scalars);
        view = new ViewClass(new SourceFile(ownPackage, viewName, readOnlyName), signatures, scalars);
        getters = new Getters(readOnly);
        collect(FieldPlace.of(struct, false), places);
        writeReadOnly();
        writeView();
    }

    /** Reports each field whose accessors collide; true if there is none. */
    boolean checkNames(Problems problems) {
        return signatures.report(problems);
    }

    List<SourceFile> files() {
        return List.of(readOnly.file, view.file);
    }

    String qualifiedViewName() {
        return view.file.qualifiedName();
    }

    private static void collect(FieldPlace place, List<FieldPlace> found) {
        found.add(place);
        if (place.shape() instanceof Composite composite) {
            composite.members().forEach(member -> collect(place.member(member), found));
        } else if (place.shape() instanceof Sequence array) {
            collect(place.item(array), found);
        }
    }

    private void writeReadOnly() {
        places.forEach(getters::add);
        places.forEach(new Printers(readOnly)::add);

        List<String> first = new ArrayList<>();
        for (FieldPlace place : places) {
            if (place.shape() instanceof Sequence array) {
                signatures.declare(place, place.countConstant(array));
                first.add("/** How many items {@code %s} %s. */\npublic static final int %s = %s;"
                        .formatted(
                                place.path(),
                                array.bounded() ? "can hold" : "has",
                                place.countConstant(array),
                                array.count()));
            } else if (place.shape() instanceof Text text) {
                signatures.declare(place, place.capacityConstant());
                first.add("/** How many bytes of UTF-8 {@code %s} can hold. */\npublic static final int %s = %s;"
                        .formatted(place.path(), place.capacityConstant(), text.capacity()));
            }
        }
        first.add("static final int STRIDE = " + struct.bytes() + ";");
        first.addAll(scalars.constants());
        first.addAll(getters.enumTables());
        first.add(readOnlyName + "() {}");
        String doc = "The getters of {@link " + viewName + "}, for code that must not write.";
        String base = readOnly.file.name(BASE);
        readOnly.file.open(declaration(readOnly, doc, "abstract class " + readOnlyName + " extends " + base), first);
    }

    private void writeView() {
        Setters setters = new Setters(view);
        List<FieldPlace> written = new ArrayList<>();
        collect(FieldPlace.of(struct, true), written);
        written.forEach(setters::add);
        view.method(
                places.getFirst(),
                "/** Overwrites an element with one of {@code source}, which may be this view. */\npublic void",
                "copyFrom",
                List.of("int index", readOnlyName + " source", "int sourceIndex"),
                List.of("copyElement(index, source, sourceIndex);"));
        view.method(
                places.getFirst(),
                view.override() + "protected void",
                "writeRecord",
                List.of("int index", view.file.name("java.lang.Record") + " value"),
                List.of("set(index, (" + view.type(struct) + ") value);"));
        written.forEach(setters::addCheck);
        written.forEach(setters::addSize);
        view.file.add(scalars.indirectFactory(viewName, view.override()));

        String doc =
                "Reads and writes, by index, the {@link " + view.type(struct) + "} elements of a native collection.\n"
                        + " * Every access is checked, and none allocates unless it says so.";
        view.file.open(
                declaration(view, doc, "class " + viewName + " extends " + readOnlyName),
                List.of(typeConstant(), "private " + viewName + "() {}"));
    }

    private String typeConstant() {
        String type = view.file.name(Marks.PACKAGE + ".StructType");
        List<String> arguments = new ArrayList<>();
        arguments.add(GENERATED_FORM + ", " + viewName + "::new, " + viewName + "::newIndirect, " + view.type(struct)
                + ".class");
        // Saved files hold these names, so they are literals, which no shrinker renames.
        arguments.add('"' + struct.name() + "\", \"" + qualifiedViewName() + '"');
        arguments.add("STRIDE, " + struct.alignment());
        for (Field field : fields()) {
            arguments.add("new " + type + ".Field(\"" + field.path() + "\", " + description(field.shape()) + ", "
                    + field.offset() + ")");
        }
        return "/** The layout, which containers take when they are made. */\npublic static final " + type + "<"
                + viewName + "> TYPE = defineType(\n        " + String.join(",\n        ", arguments) + ");";
    }

    /** An expression for a shape's description. It lists an enum's constants as the running program has them. */
    private String description(FieldShape shape) {
        if (shape instanceof Sequence array && array.item() instanceof Choice) {
            return description(array.item()) + " + \"" + array.brackets() + '"';
        }
        return shape instanceof Choice choice
                ? "describeEnum(\"" + choice.type().getSimpleName() + "\", " + getters.table(choice) + ")"
                : '"' + shape.description() + '"';
    }

    /** What {@code TYPE.toString()} will give, except perhaps for the constants of enums. */
    String layout() {
        List<String> parts = fields().stream()
                .map(field -> field.shape().description() + " " + field.path() + " @" + field.offset())
                .toList();
        return struct.name() + "(" + String.join(", ", parts) + ") of " + struct.bytes() + " bytes";
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        String previous = "";
        for (FieldPlace place : places) {
            // An item has the path of its array, and follows it.
            if (!place.path().equals(previous)) {
                long itemsOffset = place.shape().itemsOffset();
                if (itemsOffset != 0) {
                    fields.add(new Field(place.path() + ".size()", new Primitive(TypeKind.INT), place.offset()));
                }
                fields.add(new Field(place.path(), place.shape(), place.offset() + itemsOffset));
            }
            previous = place.path();
        }
        return fields;
    }

    /** What these warnings would say of the view, they have already said of the record. */
    private String declaration(ViewClass target, String doc, String header) {
        return "/**\n * " + doc + "\n */\n@" + target.file.name("java.lang.SuppressWarnings")
                + "({\"deprecation\", \"removal\", \"exports\"})\n" + (isPublic() ? "public " : "")
                + header;
    }

    private boolean isPublic() {
        for (Element level = struct.type(); level instanceof TypeElement; level = level.getEnclosingElement()) {
            if (!level.getModifiers().contains(Modifier.PUBLIC)) {
                return false;
            }
        }
        return true;
    }
}
