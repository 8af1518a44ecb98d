import japicmp.JApiCmp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtConstructor;
import javassist.CtField;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.NotFoundException;
import javassist.bytecode.AccessFlag;
import javassist.bytecode.ClassFile;
import javassist.bytecode.MethodInfo;

/**
 * Usage: CheckApi MAY_DIFFER OLD_FOLDER NEW_FOLDER. Compares two folders of jars with japicmp.
 *
 * <p>Excluding a base class from japicmp would also exclude the methods that users call through its subclasses. So each
 * side is first rewritten as users see it, with those methods declared in the subclasses.
 */
public final class CheckApi {
    private final List<String> excluded = new ArrayList<>();
    private final List<Pattern> bases = new ArrayList<>();
    private final List<Pattern> withoutProtected = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        CheckApi check = new CheckApi(Path.of(args[0]));
        JApiCmp.main(new String[] {
            "--old", check.rewrite(Path.of(args[1])).toString(),
            "--new", check.rewrite(Path.of(args[2])).toString(),
            "--exclude", String.join(";", check.excluded),
            "--only-incompatible",
            "--ignore-missing-classes",
            "--error-on-binary-incompatibility",
            "--error-on-source-incompatibility"
        });
    }

    private CheckApi(Path list) throws IOException {
        for (String line : Files.readAllLines(list)) {
            if (line.isBlank() || line.startsWith("#")) {
                continue;
            }
            String[] words = line.strip().split("\\s+", 2);
            switch (words.length == 2 ? words[0] : "") {
                case "any" -> excluded.add(words[1]);
                case "base" -> bases.add(glob(words[1]));
                case "protected" -> withoutProtected.add(glob(words[1]));
                default -> throw new IllegalArgumentException(list + ": cannot read \"" + line + "\"");
            }
        }
    }

    private Path rewrite(Path folder) throws Exception {
        // Bases are read from a pool of their own, so the order in which classes are rewritten does not matter.
        ClassPool original = new ClassPool(true);
        ClassPool changed = new ClassPool(true);
        List<String> names = new ArrayList<>();
        try (var jars = Files.newDirectoryStream(folder, "*.jar")) {
            for (Path jar : jars) {
                original.appendClassPath(jar.toString());
                changed.appendClassPath(jar.toString());
                try (JarFile file = new JarFile(jar.toFile())) {
                    file.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.startsWith("dev/") && name.endsWith(".class"))
                            .forEach(name -> names.add(name.replace(".class", "").replace('/', '.')));
                }
            }
        }
        if (names.isEmpty()) {
            throw new IllegalArgumentException(folder + " has no classes to compare");
        }
        Path result = Path.of(folder + ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(result))) {
            for (String name : names) {
                CtClass type = changed.get(name);
                if (isHiddenBase(type)) {
                    continue;
                }
                if (matches(withoutProtected, name)) {
                    removeProtected(type);
                }
                inheritFromHiddenBases(type.getClassFile(), original);
                out.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"));
                out.write(type.toBytecode());
            }
        }
        return result;
    }

    private boolean isHiddenBase(CtClass type) {
        return !type.isInterface()
                && Modifier.isAbstract(type.getModifiers())
                && (Modifier.isPackage(type.getModifiers()) || matches(bases, type.getName()));
    }

    private void inheritFromHiddenBases(ClassFile type, ClassPool original) throws Exception {
        while (type.getSuperclass().startsWith("dev.") && isHiddenBase(original.get(type.getSuperclass()))) {
            ClassFile base = original.get(type.getSuperclass()).getClassFile();
            for (MethodInfo method : base.getMethods()) {
                if (method.isMethod() && AccessFlag.isPublic(method.getAccessFlags())) {
                    inherit(type, method);
                }
            }
            for (String name : base.getInterfaces()) {
                if (!Set.of(type.getInterfaces()).contains(name)) {
                    type.addInterface(name);
                }
            }
            type.setSuperclass(base.getSuperclass());
        }
    }

    private static void inherit(ClassFile type, MethodInfo method) throws Exception {
        for (MethodInfo own : type.getMethods()) {
            if (own.getName().equals(method.getName()) && own.getDescriptor().equals(method.getDescriptor())) {
                // javac gives a public class a bridge to each public method of a package-private base.
                own.setAccessFlags(own.getAccessFlags() & ~(AccessFlag.BRIDGE | AccessFlag.SYNTHETIC));
                return;
            }
        }
        MethodInfo copy = new MethodInfo(type.getConstPool(), method.getName(), method, null);
        copy.setAccessFlags(method.getAccessFlags() & ~AccessFlag.FINAL);
        type.addMethod2(copy);
    }

    private static void removeProtected(CtClass type) throws NotFoundException {
        for (CtMethod method : type.getDeclaredMethods()) {
            if (Modifier.isProtected(method.getModifiers())) {
                type.removeMethod(method);
            }
        }
        for (CtConstructor constructor : type.getDeclaredConstructors()) {
            if (Modifier.isProtected(constructor.getModifiers())) {
                type.removeConstructor(constructor);
            }
        }
        for (CtField field : type.getDeclaredFields()) {
            if (Modifier.isProtected(field.getModifiers())) {
                type.removeField(field);
            }
        }
    }

    private static Pattern glob(String name) {
        return Pattern.compile(Pattern.quote(name).replace("*", "\\E.*\\Q"));
    }

    private static boolean matches(List<Pattern> patterns, String name) {
        return patterns.stream().anyMatch(pattern -> pattern.matcher(name).matches());
    }
}
