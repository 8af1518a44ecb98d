package dev.noalloc.bench.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Java samples of one Markdown page, as one source file. A sample's type declarations go to the top level, where
 * later samples can use them, and its statements become a method. That method also runs any class whose name ends in
 * {@code Test}. A block that starts with a package is a whole file, and is left to {@code .ci/check-consumer}.
 *
 * <p>A sample claims output with a comment after {@code System.out.println(...);}, which may go on after a colon or a
 * comma, or with a {@code text} block right below it. The method throws if the output differs.
 */
record Page(String packageName, int samples, String source) {
    static final String CLASS = "Samples";

    private static final Pattern SAMPLE = Pattern.compile(
            "^```java\\n(?!package )(.*?)^```$(?:\\s*^```text\\n(.*?)^```$)?", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern CLAIM = Pattern.compile("(?m)^( *)System\\.out\\.println\\((.*)\\); *// (.*)$");
    private static final Pattern PRINT = Pattern.compile("System\\.out\\.println\\((.*)\\);");
    private static final String CHECK = """
            static void check(Object printed, String claimed) {
                String text = String.valueOf(printed).strip();
                if (!claimed.equals(text) && !claimed.startsWith(text + ": ") && !claimed.startsWith(text + ", ")) {
                    throw new AssertionError("the sample prints " + text + ", but claims " + claimed);
                }
            }
            """;
    private static final Pattern TYPE =
            Pattern.compile("(@\\w+\\s*)*((final|abstract|sealed) )*(class|record|interface|enum) .*|@\\w+");
    private static final List<String> IMPORTS = List.of(
            "java.io",
            "java.lang.foreign",
            "java.nio",
            "java.nio.file",
            "java.util",
            "java.util.concurrent",
            "jdk.incubator.vector",
            "dev.noalloc.assets",
            "dev.noalloc.collections",
            "dev.noalloc.intrusive",
            "dev.noalloc.jobs",
            "dev.noalloc.memory",
            "dev.noalloc.memory.range",
            "dev.noalloc.memory.report",
            "dev.noalloc.pools",
            "dev.noalloc.testing",
            "static org.junit.jupiter.api.Assertions");

    /** One by one, because these packages share names, such as {@code Tag}, with others. */
    private static final List<String> TEST_IMPORTS = List.of(
            "com.badlogic.gdx.scenes.scene2d.Action",
            "com.badlogic.gdx.scenes.scene2d.Actor",
            "com.badlogic.gdx.utils.Pool",
            "net.jqwik.api.Arbitraries",
            "net.jqwik.api.Arbitrary",
            "net.jqwik.api.ForAll",
            "net.jqwik.api.Property",
            "net.jqwik.api.Provide",
            "org.junit.jupiter.api.Test",
            "org.junit.jupiter.api.extension.RegisterExtension");

    private static final Pattern TEST_CLASS = Pattern.compile("(?m)^class (\\w+Test) ");

    static Page parse(String packageName, String markdown) {
        StringBuilder types = new StringBuilder("package " + packageName + ";\n");
        IMPORTS.forEach(name -> types.append("import " + name + ".*;\n"));
        TEST_IMPORTS.forEach(name -> types.append("import " + name + ";\n"));
        List<String> methods = new ArrayList<>();
        for (Matcher sample = SAMPLE.matcher(markdown); sample.find(); ) {
            StringBuilder statements = new StringBuilder();
            split(withChecks(sample.group(1), sample.group(2)), types, statements);
            for (Matcher test = TEST_CLASS.matcher(sample.group(1)); test.find(); ) {
                statements.append(SampleLauncher.class.getName() + ".run(" + test.group(1) + ".class);\n");
            }
            methods.add("public static void sample" + methods.size() + "() throws Exception {\n" + statements + "}\n");
        }
        String source = types + "public final class " + CLASS + " {\n" + CHECK + String.join("", methods) + "}\n";
        return new Page(packageName, methods.size(), source);
    }

    private static String withChecks(String sample, String claimedBelow) {
        String checked = CLAIM.matcher(sample)
                .replaceAll(line -> Matcher.quoteReplacement(line.group(1) + check(line.group(2), line.group(3))));
        return claimedBelow == null
                ? checked
                : PRINT.matcher(checked)
                        .replaceAll(call -> Matcher.quoteReplacement(check(call.group(1), claimedBelow.strip())));
    }

    private static String check(String expression, String claimed) {
        String literal = claimed.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        return CLASS + ".check(" + expression + ", \"" + literal + "\");";
    }

    private static void split(String sample, StringBuilder types, StringBuilder statements) {
        boolean inType = false;
        long depth = 0;
        for (String line : sample.lines().toList()) {
            inType |= depth == 0 && TYPE.matcher(line).matches();
            (inType ? types : statements).append(line).append('\n');
            long closed = line.chars().filter(c -> c == '}').count();
            depth += line.chars().filter(c -> c == '{').count() - closed;
            inType &= depth > 0 || closed == 0;
        }
    }
}
