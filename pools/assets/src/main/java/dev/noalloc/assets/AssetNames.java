package dev.noalloc.assets;

import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each asset one spelling, the same in a folder, an archive and on the class path, on every system. */
final class AssetNames {
    private static final char FIRST_COMBINING_MARK = 0x300;

    private AssetNames() {}

    /** Resolves {@code .}, {@code ..} and doubled slashes, and composes accents. Allocates only if there are any. */
    static String normalize(String name) {
        Objects.requireNonNull(name, "name");
        if (name.indexOf('\\') >= 0 || name.indexOf(':') >= 0 || name.indexOf('\0') >= 0) {
            throw refusal(name, "has a backslash, a colon or a NUL");
        }
        if (name.startsWith("/")) {
            throw refusal(name, "is absolute");
        }
        boolean plain = !name.isEmpty()
                && !name.endsWith("/")
                && !name.endsWith(".")
                && !name.contains("./")
                && !name.contains("//");
        return compose(plain ? name : resolve(name));
    }

    /** As {@link #normalize}, for a path from an asset's file, which a tool on Windows may have written. */
    static String normalizeFromFile(String path) {
        return normalize(Objects.requireNonNull(path, "name").replace('\\', '/'));
    }

    /** The clean name of an archive's entry, which ends with a slash for a folder. Null if no name can reach it. */
    static @Nullable String ofEntry(String entry) {
        try {
            // With the dot in front, an entry that begins with a separator lies at the root.
            return normalizeFromFile("./" + entry) + (entry.endsWith("/") || entry.endsWith("\\") ? "/" : "");
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** Joins letters and their accents, as most systems but macOS store them. Allocates only if there are any apart. */
    static String compose(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (mayCombine(name.charAt(i))) {
                return Normalizer.normalize(name, Normalizer.Form.NFC);
            }
        }
        return name;
    }

    private static boolean mayCombine(char c) {
        if (c < FIRST_COMBINING_MARK) {
            return false;
        }
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || Character.UnicodeBlock.HANGUL_JAMO.equals(Character.UnicodeBlock.of(c));
    }

    static boolean isAscii(String name) {
        return name.chars().allMatch(c -> c < 0x80);
    }

    static String sibling(String name, String path) {
        // An empty or absolute path is refused as it stands. With the folder in front, it would look valid.
        boolean bad = path.isEmpty() || path.startsWith("/") || path.startsWith("\\");
        return normalizeFromFile(bad ? path : name.substring(0, name.lastIndexOf('/') + 1) + path);
    }

    private static String resolve(String name) {
        Deque<String> parts = new ArrayDeque<>();
        for (String part : name.split("/", -1)) {
            if (part.equals("..")) {
                if (parts.pollLast() == null) {
                    throw refusal(name, "leaves the source's root");
                }
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        if (parts.isEmpty()) {
            throw refusal(name, "names no file");
        }
        return String.join("/", parts);
    }

    static IllegalArgumentException refusal(String name, String fault) {
        return new IllegalArgumentException(
                "asset name \"" + name + "\" " + fault + "; give a path below the root, with / between its parts");
    }
}
