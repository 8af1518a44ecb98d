import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the typed classes from every {@code *.template} in a folder: {@code Generate templates output}.
 *
 * <p>A line that starts with {@code #} is a directive:
 *
 * <pre>
 * #each E in int long     repeats the template for each type; several give every combination
 * #class Native${E.Name}  starts a file; a template may have several
 * #if E in float double   with #else and #end; they nest
 * #let NAME any text      gives ${NAME} a value, which may be empty or hold placeholders
 * #include Name.part      stands for the lines of that file
 * </pre>
 *
 * For {@code int}, the placeholders {@code ${E}}, {@code ${E.Name}}, {@code ${E.NAME}}, {@code ${E.Box}} and
 * {@code ${E.bytes}} give {@code int}, {@code Int}, {@code INT}, {@code Integer} and {@code 4}.
 */
public final class Generate {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]*)}");
    private static final Map<String, Integer> BYTES =
            Map.of("byte", 1, "short", 2, "int", 4, "long", 8, "float", 4, "double", 8);

    private final Map<String, StringBuilder> files = new TreeMap<>();

    public static void main(String[] args) throws IOException {
        Generate generator = new Generate();
        for (Path template : list(Path.of(args[0]), ".template")) {
            List<String> lines = read(template);
            for (Map<String, String> values : combinations(lines)) {
                generator.expand(template.getFileName().toString(), lines, values);
            }
        }
        generator.write(Files.createDirectories(Path.of(args[1])));
    }

    private static List<String> read(Path template) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line : Files.readAllLines(template)) {
            lines.addAll(line.startsWith("#include ") ? read(template.resolveSibling(line.split(" +")[1])) : List.of(line));
        }
        return lines;
    }

    private static List<Map<String, String>> combinations(List<String> lines) {
        List<Map<String, String>> all = List.of(Map.of());
        for (String line : lines) {
            if (line.startsWith("#each ")) {
                List<String> words = List.of(line.split(" +"));
                List<Map<String, String>> longer = new ArrayList<>();
                for (Map<String, String> values : all) {
                    words.subList(3, words.size()).forEach(type -> longer.add(with(values, words.get(1), type)));
                }
                all = longer;
            }
        }
        return all;
    }

    private static Map<String, String> with(Map<String, String> values, String variable, String type) {
        String name = Character.toUpperCase(type.charAt(0)) + type.substring(1);
        Map<String, String> more = new HashMap<>(values);
        more.put(variable, type);
        more.put(variable + ".Name", name);
        more.put(variable + ".NAME", type.toUpperCase(Locale.ROOT));
        if (BYTES.containsKey(type)) {
            more.put(variable + ".Box", type.equals("int") ? "Integer" : name);
            more.put(variable + ".bytes", BYTES.get(type).toString());
        }
        return more;
    }

    private void expand(String template, List<String> lines, Map<String, String> types) {
        Map<String, String> values = new HashMap<>(types);
        Deque<Boolean> conditions = new ArrayDeque<>();
        StringBuilder file = new StringBuilder();
        for (String line : lines) {
            String where = template + ", at \"" + line + "\"";
            List<String> words = List.of(line.split(" +"));
            boolean active = !conditions.contains(false);
            switch (line.startsWith("#") ? words.get(0) : "") {
                case "#each" -> {}
                case "#if" -> conditions.push(words.subList(3, words.size()).contains(get(values, words.get(1), where)));
                case "#let" -> {
                    if (active) {
                        values.put(words.get(1), fill(String.join(" ", words.subList(2, words.size())), values, where));
                    }
                }
                case "#else" -> conditions.push(!conditions.pop());
                case "#end" -> conditions.pop();
                case "#class" -> file = active ? open(fill(words.get(1), values, where), template) : file;
                case "" -> file.append(active ? fill(line, values, where) + "\n" : "");
                default -> throw new IllegalArgumentException(where + ": unknown directive " + words.get(0));
            }
        }
        if (!conditions.isEmpty()) {
            throw new IllegalArgumentException(template + ": an #if has no #end");
        }
    }

    private StringBuilder open(String className, String template) {
        StringBuilder file = new StringBuilder("// Generated from " + template + "; edit that instead.\n");
        if (files.put(className + ".java", file) != null) {
            throw new IllegalArgumentException(template + ": " + className + " is generated twice");
        }
        return file;
    }

    private static String fill(String text, Map<String, String> values, String where) {
        String filled = PLACEHOLDER.matcher(text).replaceAll(found -> Matcher.quoteReplacement(get(values, found.group(1), where)));
        // An empty value between two words leaves two spaces.
        return filled.equals(text) ? text : filled.replaceAll("(?<=\\w)  (?=\\w)", " ");
    }

    private static String get(Map<String, String> values, String placeholder, String where) {
        String value = values.get(placeholder);
        if (value == null) {
            throw new IllegalArgumentException(where + ": " + placeholder + " is not one of " + values.keySet());
        }
        return value;
    }

    /** Leaves an unchanged file alone, so that the compiler can skip it. */
    private void write(Path folder) throws IOException {
        for (Path old : list(folder, ".java")) {
            if (!files.containsKey(old.getFileName().toString())) {
                Files.delete(old);
            }
        }
        for (Map.Entry<String, StringBuilder> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            if (!Files.exists(path) || !Files.readString(path).contentEquals(file.getValue())) {
                Files.writeString(path, file.getValue());
            }
        }
    }

    private static List<Path> list(Path folder, String suffix) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.filter(path -> path.toString().endsWith(suffix)).sorted().toList();
        }
    }
}
