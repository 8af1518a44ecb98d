package dev.noalloc.memory.report;

import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Writes JSON in printable ASCII and without markup characters, so that it is inert inside a script element. */
final class JsonWriter {
    private final StringBuilder out = new StringBuilder();

    JsonWriter object(Runnable members) {
        return enclose('{', members, '}');
    }

    <T> JsonWriter objects(Iterable<T> items, Consumer<T> members) {
        return enclose('[', () -> items.forEach(item -> object(() -> members.accept(item))), ']');
    }

    JsonWriter texts(Iterable<String> texts) {
        return enclose('[', () -> texts.forEach(this::text), ']');
    }

    JsonWriter numbers(int count, IntToLongFunction values) {
        separate().append('[');
        for (int i = 0; i < count; i++) {
            separate().append(values.applyAsLong(i));
        }
        out.append(']');
        return this;
    }

    JsonWriter numbers(double[] values) {
        separate().append('[');
        for (double value : values) {
            number(value);
        }
        out.append(']');
        return this;
    }

    JsonWriter key(String name) {
        text(name);
        out.append(':');
        return this;
    }

    JsonWriter put(String name, long value) {
        key(name).out.append(value);
        return this;
    }

    JsonWriter put(String name, boolean value) {
        key(name).out.append(value);
        return this;
    }

    JsonWriter put(String name, @Nullable String value) {
        return key(name).text(value);
    }

    /** To four decimal places. */
    JsonWriter number(double value) {
        if (value == Math.rint(value)) {
            separate().append((long) value);
        } else {
            separate().append(Math.rint(value * 1e4) / 1e4);
        }
        return this;
    }

    private JsonWriter text(@Nullable String text) {
        if (text == null) {
            separate().append("null");
            return this;
        }
        separate().append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c < ' ' || c > '~' || c == '<' || c == '>' || c == '&') {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        out.append('"');
        return this;
    }

    private JsonWriter enclose(char open, Runnable contents, char close) {
        separate().append(open);
        contents.run();
        out.append(close);
        return this;
    }

    private StringBuilder separate() {
        char last = out.isEmpty() ? '[' : out.charAt(out.length() - 1);
        return last == '[' || last == '{' || last == ':' ? out : out.append(',');
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
