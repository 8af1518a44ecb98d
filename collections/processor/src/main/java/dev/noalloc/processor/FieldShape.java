package dev.noalloc.processor;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** The stored form of a type that a struct may hold. */
sealed interface FieldShape {
    /** Padding included, so always a multiple of the alignment. */
    long bytes();

    int alignment();

    /** The alignment that it would have without any {@code @Struct.Align}: the size of its widest primitive. */
    default int naturalAlignment() {
        return alignment();
    }

    /** Where the items of a bounded list or a text start, after its stored size; otherwise 0. */
    default long itemsOffset() {
        return 0;
    }

    /** Goes into the fingerprint of the struct, so it may never change. */
    String description();

    static long align(long offset, int alignment) {
        return (offset + alignment - 1) & -alignment;
    }

    record Primitive(TypeKind kind) implements FieldShape {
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
    record Choice(TypeElement type) implements FieldShape {
        @Override
        public long bytes() {
            return Integer.BYTES;
        }

        @Override
        public int alignment() {
            return Integer.BYTES;
        }

        /** In the compiler's order, which need not be that of the running enum. */
        @Override
        public String description() {
            return type.getEnclosedElements().stream()
                    .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                    .map(Element::getSimpleName)
                    .collect(joining(",", type.getSimpleName() + "{", "}"));
        }
    }

    /** An {@code int} size, and room for {@code capacity} bytes of UTF-8. */
    record Text(int capacity) implements FieldShape {
        @Override
        public long itemsOffset() {
            return Integer.BYTES;
        }

        @Override
        public long bytes() {
            return align(itemsOffset() + capacity, Integer.BYTES);
        }

        @Override
        public int alignment() {
            return Integer.BYTES;
        }

        @Override
        public String description() {
            return "utf-8[0.." + capacity + "]";
        }
    }

    /** A struct. */
    record Composite(TypeElement type, List<Member> members, long bytes, int alignment) implements FieldShape {
        String name() {
            return type.getSimpleName().toString();
        }

        @Override
        public int naturalAlignment() {
            return members.stream()
                    .mapToInt(member -> member.shape().naturalAlignment())
                    .max()
                    .orElse(1);
        }

        /** Gives the size too, as in {@code Vec:32}, where it cannot be worked out from the fields. */
        @Override
        public String description() {
            Member last = members.getLast();
            return bytes == align(last.offset() + last.shape().bytes(), naturalAlignment())
                    ? name()
                    : name() + ":" + bytes;
        }
    }

    /** One field of a struct. */
    record Member(Element element, FieldShape shape, long offset) {
        String name() {
            return element.getSimpleName().toString();
        }
    }

    /** An inline array of {@code count} items or, if {@code bounded}, an {@code int} size and room for that many. */
    record Sequence(FieldShape item, int count, boolean bounded) implements FieldShape {
        @Override
        public long itemsOffset() {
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
        public int naturalAlignment() {
            return Math.max(item.naturalAlignment(), bounded ? Integer.BYTES : 1);
        }

        @Override
        public String description() {
            return item.description() + brackets();
        }

        String brackets() {
            return (bounded ? "[0.." : "[") + count + "]";
        }
    }
}
