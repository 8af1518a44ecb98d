package dev.noalloc.processor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.noalloc.processor.FieldShape.Choice;
import dev.noalloc.processor.FieldShape.Composite;
import dev.noalloc.processor.FieldShape.Member;
import dev.noalloc.processor.FieldShape.Primitive;
import dev.noalloc.processor.FieldShape.Sequence;
import dev.noalloc.processor.FieldShape.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Lays out one {@code @Struct} record, and says of each field that cannot be stored why not. */
final class StructReader {
    static final int MAX_STRIDE = 1 << 24;

    /** The most that a heap gives a block. */
    private static final int MAX_ALIGNMENT = 1 << 16;

    private static final int REFUSED = 0;

    private final Elements elements;
    private final Types types;
    private final Problems problems;
    private final TypeElement root;

    /** The fields that lead from the root to the one being read. */
    private final List<Element> path = new ArrayList<>();

    private boolean unresolved;

    StructReader(ProcessingEnvironment environment, Problems problems, TypeElement root) {
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
        this.problems = problems;
        this.root = root;
    }

    /** Null if an error was reported, or {@link #metUnresolvedType()}. */
    @Nullable
    Composite read() {
        if (!isVisible(root)) {
            return refuse(
                    root,
                    "struct " + root.getSimpleName() + " is private, or inside a private class, so its"
                            + " generated view could not name it; remove the private modifier");
        }
        return struct(root);
    }

    /** Whether a field's type does not exist yet; another processor may be about to generate it. */
    boolean metUnresolvedType() {
        return unresolved;
    }

    private @Nullable Composite struct(TypeElement type) {
        String name = type.getSimpleName().toString();
        if (type.getKind() != ElementKind.RECORD) {
            return refuse(type, "@Struct applies only to records; declare " + name + " as a record");
        }
        if (!type.getTypeParameters().isEmpty()) {
            return refuse(
                    type, "struct " + name + " is generic, but a struct has one layout; remove its type parameters");
        }
        if (type.getRecordComponents().isEmpty()) {
            return refuse(type, "struct " + name + " has no fields, so it has nothing to store; add one");
        }
        List<Member> members = new ArrayList<>();
        long end = 0;
        int alignment = 1;
        for (Element field : type.getRecordComponents()) {
            path.add(field);
            FieldShape shape = field(field);
            path.removeLast();
            int fieldAlignment = shape == null ? REFUSED : alignment(field, "field " + name(field), shape.alignment());
            if (shape != null && fieldAlignment != REFUSED) {
                long offset = FieldShape.align(end, fieldAlignment);
                members.add(new Member(field, shape, offset));
                end = offset + shape.bytes();
                alignment = Math.max(alignment, fieldAlignment);
                if (end > MAX_STRIDE) {
                    return refuseField(
                            field,
                            "makes the struct " + end + " bytes, but the limit is " + MAX_STRIDE
                                    + "; keep that much data in a collection of its own, and its handle in a long field");
                }
            }
        }
        alignment = alignment(type, "struct " + name, alignment);
        boolean whole = members.size() == type.getRecordComponents().size() && alignment != REFUSED;
        return whole ? new Composite(type, members, FieldShape.align(end, alignment), alignment) : null;
    }

    /** The alignment of a field or a record whose contents need {@code least}, or {@link #REFUSED}. */
    private int alignment(Element element, String subject, int least) {
        if (!Marks.has(element, Marks.ALIGN)) {
            return least;
        }
        Optional<Integer> value = Marks.value(element, Marks.ALIGN, Integer.class);
        if (value.isEmpty()) {
            unresolved = true;
            return REFUSED;
        }
        int asked = value.get();
        String fault = subject + " has @Struct.Align(" + asked + "), but ";
        if (asked < 1 || asked > MAX_ALIGNMENT || Integer.bitCount(asked) != 1) {
            problems.report(element, fault + "it must be a power of two from 1 to " + MAX_ALIGNMENT);
            return REFUSED;
        }
        if (asked < least) {
            problems.report(
                    element,
                    fault + "what it holds needs " + least + ", and structs are never packed; ask for at least that");
            return REFUSED;
        }
        return asked;
    }

    private @Nullable FieldShape field(Element field) {
        if (Marks.has(field, Marks.TEXT)) {
            return text(field);
        }
        boolean fixed = Marks.has(field, Marks.LENGTH);
        boolean bounded = Marks.has(field, Marks.CAPACITY);
        String mark = bounded ? "@Struct.Capacity" : "@Struct.Length";
        if (field.asType().getKind() != TypeKind.ARRAY) {
            return fixed || bounded
                    ? refuseField(field, "has " + mark + " but is not an array; make it one, or remove the annotation")
                    : item(field, field.asType());
        }
        if (fixed == bounded) {
            return refuseField(
                    field,
                    "is an array, so it needs exactly one of @Struct.Length(n), for n items, and"
                            + " @Struct.Capacity(n), for a list of up to n");
        }
        int count = count(field, bounded ? Marks.CAPACITY : Marks.LENGTH, mark);
        FieldShape item = count == REFUSED ? null : item(field, ((ArrayType) field.asType()).getComponentType());
        return item == null ? null : new Sequence(item, count, bounded);
    }

    private @Nullable FieldShape text(Element field) {
        if (field.asType().getKind() == TypeKind.ARRAY) {
            return refuseField(
                    field,
                    "has @Struct.Text but is an array; for many texts, use an array of a @Struct record that holds one");
        }
        if (!(types.asElement(field.asType()) instanceof TypeElement type)
                || !type.getQualifiedName().contentEquals("java.lang.String")) {
            return refuseField(field, "has @Struct.Text but is not a String; make it one, or remove the annotation");
        }
        if (Marks.has(field, Marks.LENGTH) || Marks.has(field, Marks.CAPACITY)) {
            return refuseField(
                    field, "is a text, whose room @Struct.Text gives; remove @Struct.Length or @Struct.Capacity");
        }
        int capacity = count(field, Marks.TEXT, "@Struct.Text");
        return capacity == REFUSED ? null : new Text(capacity);
    }

    /** The value of an annotation that counts something, or {@link #REFUSED}. */
    private int count(Element field, String annotation, String mark) {
        Optional<Integer> count = Marks.value(field, annotation, Integer.class);
        if (count.isEmpty()) {
            unresolved = true;
            return REFUSED;
        }
        if (count.get() < 1) {
            refuseField(field, "has " + mark + "(" + count.get() + "), but it must be at least 1");
            return REFUSED;
        }
        return count.get();
    }

    private @Nullable FieldShape item(Element field, TypeMirror type) {
        if (type.getKind().isPrimitive()) {
            return new Primitive(type.getKind());
        }
        if (type.getKind() == TypeKind.ERROR) {
            unresolved = true;
            return null;
        }
        if (!(types.asElement(type) instanceof TypeElement declared)) {
            return refuseField(field, "is an array of arrays; flatten it, or wrap the inner array in a @Struct record");
        }
        boolean isEnum = declared.getKind() == ElementKind.ENUM;
        if (!isEnum && !Marks.has(declared, Marks.STRUCT)) {
            return refuseField(
                    field,
                    "holds " + declared.getSimpleName() + ", which is not plain data: native memory"
                            + " cannot refer to a Java object; " + remedy(declared));
        }
        if (!isVisible(declared)) {
            return refuseField(
                    path.getFirst(),
                    "holds " + declared.getQualifiedName()
                            + ", which the generated view could not name; make it visible to the package of the struct");
        }
        if (isEnum) {
            return declared.getEnclosedElements().stream().anyMatch(e -> e.getKind() == ElementKind.ENUM_CONSTANT)
                    ? new Choice(declared)
                    : refuseField(field, "holds an enum with no constants, so it could have no value; add one");
        }
        if (path.stream().anyMatch(outer -> declared.equals(outer.getEnclosingElement()))) {
            String cycle = path.stream()
                    .dropWhile(outer -> !declared.equals(outer.getEnclosingElement()))
                    .map(StructReader::name)
                    .collect(joining(" -> "));
            return refuseField(
                    field,
                    "makes " + declared.getSimpleName() + " contain itself (" + cycle
                            + "), which no size could hold; store an int index or a long handle instead");
        }
        return struct(declared);
    }

    private String remedy(TypeElement type) {
        if (type.getKind() == ElementKind.RECORD) {
            return "mark " + type.getSimpleName() + " with @Struct";
        }
        if (isA(type, "java.lang.CharSequence")) {
            return "use @Struct.Text(n) String, which stores up to n bytes of UTF-8 inline";
        }
        if (isA(type, "java.util.Collection")) {
            return "use an array with @Struct.Capacity(n), or the long handle of a native collection";
        }
        if (elements.getPackageOf(type).getQualifiedName().contentEquals(Marks.PACKAGE)) {
            return "store its handle() in a long field";
        }
        for (TypeKind kind : TypeKind.values()) {
            if (kind.isPrimitive()
                    && types.boxedClass(types.getPrimitiveType(kind)).equals(type)) {
                return "use " + kind.name().toLowerCase(Locale.ROOT);
            }
        }
        return "use a primitive, an enum, a @Struct record, or an index or handle that stands for the object";
    }

    private boolean isA(TypeElement type, String supertype) {
        TypeMirror wanted = types.erasure(elements.getTypeElement(supertype).asType());
        return types.isSubtype(types.erasure(type.asType()), wanted);
    }

    /** Whether a top-level class in the root's package can name the type. */
    private boolean isVisible(TypeElement type) {
        boolean samePackage = elements.getPackageOf(type).equals(elements.getPackageOf(root));
        for (Element level = type; level instanceof TypeElement; level = level.getEnclosingElement()) {
            boolean open = samePackage
                    ? !level.getModifiers().contains(Modifier.PRIVATE)
                    : level.getModifiers().contains(Modifier.PUBLIC);
            if (!open) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Composite refuseField(Element field, String fault) {
        return refuse(field, "field " + name(field) + " " + fault);
    }

    private @Nullable Composite refuse(Element element, String message) {
        problems.report(element, message);
        return null;
    }

    private static String name(Element field) {
        return requireNonNull(field.getEnclosingElement()).getSimpleName() + "." + field.getSimpleName();
    }
}
