package dev.noalloc.model.snapshot;

import dev.noalloc.collections.Scalar;
import dev.noalloc.collections.StructType;
import dev.noalloc.collections.StructView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A struct that is laid out at run time, as the processor would lay it out. Its values are maps, lists, the names of
 * constants, and small whole numbers, which every type of number can hold.
 */
record RandomStruct(String name, List<Field> fields) {
    static final List<String> NUMBERS = List.of("byte", "short", "int", "long", "float", "double");

    /** A type is the name of a number, a {@link Choice}, a {@link Bounded} or a struct. */
    record Field(String name, Object type) {}

    record Choice(List<String> constants) {}

    record Bounded(Object item, int capacity) {}

    private static int alignment(Object type) {
        if (type instanceof RandomStruct struct) {
            return struct.fields.stream()
                    .mapToInt(field -> alignment(field.type))
                    .max()
                    .orElseThrow();
        }
        if (type instanceof Bounded list) {
            return Math.max(4, alignment(list.item));
        }
        return type instanceof Choice ? 4 : List.of(1, 2, 4, 8, 4, 8).get(NUMBERS.indexOf((String) type));
    }

    private static int bytes(Object type) {
        int end = alignment(type);
        if (type instanceof RandomStruct struct) {
            end = struct.offsetOf(struct.fields.getLast()) + bytes(struct.fields.getLast().type);
        } else if (type instanceof Bounded list) {
            end += list.capacity * bytes(list.item);
        }
        return Math.ceilDiv(end, alignment(type)) * alignment(type);
    }

    private int offsetOf(Field field) {
        int index = fields.indexOf(field);
        int end = index == 0 ? 0 : offsetOf(fields.get(index - 1)) + bytes(fields.get(index - 1).type);
        return Math.ceilDiv(end, alignment(field.type)) * alignment(field.type);
    }

    private static String describe(Object type) {
        if (type instanceof Bounded list) {
            return describe(list.item) + "[0.." + list.capacity + "]";
        }
        if (type instanceof Choice choice) {
            return "Kind{" + String.join(",", choice.constants) + "}";
        }
        return type instanceof RandomStruct struct ? struct.name : (String) type;
    }

    private void list(String prefix, int start, List<StructType.Field> out) {
        for (Field field : fields) {
            int offset = start + offsetOf(field);
            Object inner = field.type;
            if (field.type instanceof Bounded list) {
                out.add(new StructType.Field(prefix + field.name + ".size()", "int", offset));
                offset += alignment(list);
                inner = list.item;
            }
            out.add(new StructType.Field(prefix + field.name, describe(field.type), offset));
            if (inner instanceof RandomStruct struct) {
                struct.list(prefix + field.name + ".", offset, out);
            }
        }
    }

    /** From now on it is the program's struct of its name. */
    StructType<View> define() {
        return View.define(this);
    }

    static final class View extends StructView {
        private final RandomStruct struct;
        private final int stride;

        private View(RandomStruct struct) {
            this.struct = struct;
            stride = bytes(struct);
        }

        static StructType<View> define(RandomStruct struct) {
            List<StructType.Field> fields = new ArrayList<>();
            struct.list("", 0, fields);
            return defineType(
                    3,
                    () -> new View(struct),
                    () -> new View(struct),
                    RandomStruct.class,
                    struct.name,
                    "random." + struct.name + "View",
                    bytes(struct),
                    alignment(struct),
                    fields.toArray(StructType.Field[]::new));
        }

        Object read(int index) {
            return read(index, struct, 0);
        }

        private Object read(int index, Object type, int at) {
            if (type instanceof RandomStruct nested) {
                return nested.fields.stream()
                        .collect(Collectors.toMap(
                                Field::name, field -> read(index, field.type, at + nested.offsetOf(field))));
            }
            if (type instanceof Bounded list) {
                return IntStream.range(0, readIndirectInt(index, new Scalar.OfInt(stride, at), 0))
                        .mapToObj(item -> read(index, list.item, at + alignment(list) + item * bytes(list.item)))
                        .toList();
            }
            if (type instanceof Choice choice) {
                return choice.constants.get(readIndirectInt(index, new Scalar.OfInt(stride, at), 0));
            }
            return switch ((String) type) {
                case "byte" -> (long) readIndirectByte(index, new Scalar.OfByte(stride, at), 0);
                case "short" -> (long) readIndirectShort(index, new Scalar.OfShort(stride, at), 0);
                case "int" -> (long) readIndirectInt(index, new Scalar.OfInt(stride, at), 0);
                case "long" -> readIndirectLong(index, new Scalar.OfLong(stride, at), 0);
                case "float" -> (long) readIndirectFloat(index, new Scalar.OfFloat(stride, at), 0);
                default -> (long) readIndirectDouble(index, new Scalar.OfDouble(stride, at), 0);
            };
        }

        void write(int index, Object value) {
            zeroBytes(index, 0, stride);
            write(index, struct, 0, value);
        }

        private void write(int index, Object type, int at, Object value) {
            if (type instanceof RandomStruct nested) {
                nested.fields.forEach(field ->
                        write(index, field.type, at + nested.offsetOf(field), ((Map<?, ?>) value).get(field.name)));
            } else if (type instanceof Bounded list) {
                List<?> items = (List<?>) value;
                writeIndirectInt(index, new Scalar.OfInt(stride, at), 0, items.size());
                for (int item = 0; item < items.size(); item++) {
                    write(index, list.item, at + alignment(list) + item * bytes(list.item), items.get(item));
                }
            } else if (type instanceof Choice choice) {
                writeIndirectInt(index, new Scalar.OfInt(stride, at), 0, choice.constants.indexOf((String) value));
            } else {
                long number = (Long) value;
                switch ((String) type) {
                    case "byte" -> writeIndirectByte(index, new Scalar.OfByte(stride, at), 0, (byte) number);
                    case "short" -> writeIndirectShort(index, new Scalar.OfShort(stride, at), 0, (short) number);
                    case "int" -> writeIndirectInt(index, new Scalar.OfInt(stride, at), 0, (int) number);
                    case "long" -> writeIndirectLong(index, new Scalar.OfLong(stride, at), 0, number);
                    case "float" -> writeIndirectFloat(index, new Scalar.OfFloat(stride, at), 0, (float) number);
                    default -> writeIndirectDouble(index, new Scalar.OfDouble(stride, at), 0, (double) number);
                }
            }
        }

        @Override
        public Record get(int index) {
            throw new UnsupportedOperationException("it has no record");
        }

        @Override
        protected void print(StringBuilder text, int index) {
            text.append(read(index));
        }

        @Override
        protected void writeRecord(int index, Record value) {
            throw new UnsupportedOperationException("it has no record");
        }
    }
}
