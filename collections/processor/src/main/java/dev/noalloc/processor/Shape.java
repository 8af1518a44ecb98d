package dev.noalloc.processor;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** The stored form of a type that a struct may hold. */
sealed interface Shape {
    /** Padding included, so always a multiple of the alignment. */
    long bytes();

    int alignment();

    /** Goes into the fingerprint of the struct, so it may never change. */
    String description();

    static long align(long offset, int alignment) {
        return (offset + alignment - 1) & -alignment;
    }

    record Primitive(TypeKind kind) implements Shape {
        @Override
        public long bytes() {
            return alignment();
        }

        @Override
        public int alignment() {
            return switch (kind) {
                case BOOLEAN, BYTE -> 1;
                case SHORT, CHAR -> 2;
                case INT, FLOAT -> 4;
                default -> 8;
            };
        }

        @Override
        public String description() {
            return kind.name().toLowerCase(Locale.ROOT);
        }
    }

    /** An enum, stored as its ordinal. */
    record Choice(TypeElement type) implements Shape {
        @Override
        public long bytes() {
            return Integer.BYTES;
        }

        @Override
        public int alignment() {
            return Integer.BYTES;
        }

        @Override
        public String description() {
            return type.getEnclosedElements().stream()
                    .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                    .map(Element::getSimpleName)
                    .collect(joining(",", type.getSimpleName() + "{", "}"));
        }
    }

    /** A struct. */
    record Composite(TypeElement type, List<Member> members, long bytes, int alignment) implements Shape {
        @Override
        public String description() {
            return type.getSimpleName().toString();
        }
    }

    /** One field of a struct. */
    record Member(Element element, Shape shape, long offset) {
        String name() {
            return element.getSimpleName().toString();
        }
    }

    /** An inline array of {@code count} items or, if {@code bounded}, an {@code int} size and room for that many. */
    record Sequence(Shape item, int count, boolean bounded) implements Shape {
        long itemsOffset() {
            return bounded ? alignment() : 0;
        }

        @Override
        public long bytes() {
            return align(itemsOffset() + count * item.bytes(), alignment());
        }

        @Override
        public int alignment() {
            return Math.max(item.alignment(), bounded ? Integer.BYTES : 1);
        }

        @Override
        public String description() {
            return item.description() + (bounded ? "[0.." : "[") + count + "]";
        }
    }
}
