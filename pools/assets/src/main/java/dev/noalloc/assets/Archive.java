package dev.noalloc.assets;

import dev.noalloc.assets.internal.FileStamp;
import dev.noalloc.assets.internal.ZipReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.jspecify.annotations.Nullable;

/** The files of one build of a zip or jar, under the names that they would have in the folder that it was made from. */
final class Archive implements Closeable {
    // As on Linux.
    private static final int MAX_LINKS = 40;
    private static final int MAX_LINK_BYTES = 4096;

    private final ZipReader zip;

    /** By clean name. A folder's ends with a slash. */
    private final NavigableMap<String, ZipArchiveEntry> entries = new TreeMap<>();

    /** A second entry of a name that {@link #entries} has. */
    private final Map<String, ZipArchiveEntry> rivals = new HashMap<>();

    Archive(Path path) throws IOException {
        zip = new ZipReader(path);
        for (ZipArchiveEntry entry : zip.entries()) {
            String name = AssetNames.ofEntry(ZipReader.spellingOf(entry));
            if (name != null && entries.putIfAbsent(name, entry) != null) {
                rivals.put(name, entry);
            }
        }
    }

    InputStream open(String name) throws IOException {
        ZipArchiveEntry entry = find(name);
        if (entry == null) {
            throw new NoSuchFileException(name);
        }
        return zip.open(entry);
    }

    @Nullable
    FileStamp stamp(String name) throws IOException {
        ZipArchiveEntry entry = find(name);
        return entry == null ? null : FileStamp.ofEntry(entry.getCrc(), entry.getSize());
    }

    private @Nullable ZipArchiveEntry find(String name) throws IOException {
        return entry(new Lookup(name).follow("", name));
    }

    private @Nullable ZipArchiveEntry entry(String name) throws ZipException {
        ZipArchiveEntry entry = entries.get(name);
        ZipArchiveEntry rival = rivals.get(name);
        if (entry != null && rival != null) {
            throw new ZipException(zip.describe(entry) + " and entry \"" + ZipReader.spellingOf(rival)
                    + "\" are the same name, apart from separators or the form of accents; remove one");
        }
        return entry;
    }

    private boolean isFileOrFolder(String name) {
        String inside = entries.ceilingKey(name + "/");
        return name.isEmpty() || entries.containsKey(name) || (inside != null && inside.startsWith(name + "/"));
    }

    @Nullable
    String findIgnoringCase(String name) {
        return entries.keySet().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElse(null);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static String parentOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    /** Follows the symbolic links on the way to one asset. */
    private final class Lookup {
        private final String asset;
        private int links;

        Lookup(String asset) {
            this.asset = asset;
        }

        /** The name without links that a path from a folder leads to. */
        String follow(String folder, String path) throws IOException {
            String place = folder;
            for (String part : path.split("/", -1)) {
                if (part.equals("..")) {
                    checkInside(!place.isEmpty());
                    place = parentOf(place);
                } else if (!part.isEmpty() && !part.equals(".")) {
                    String next = place.isEmpty() ? part : place + "/" + part;
                    ZipArchiveEntry entry = entry(next);
                    place = entry != null && entry.isUnixSymlink() ? followLink(place, entry) : next;
                }
            }
            return place;
        }

        private String followLink(String folder, ZipArchiveEntry link) throws IOException {
            if (++links > MAX_LINKS) {
                throw new ZipException(zip.describe(link) + " is a symbolic link in a loop");
            }
            String target;
            try (InputStream in = zip.open(link)) {
                target = AssetNames.compose(ZipReader.decode(in.readNBytes(MAX_LINK_BYTES)));
            }
            checkInside(!target.startsWith("/"));
            String place = follow(folder, target);
            if (!isFileOrFolder(place)) {
                throw new ZipException(
                        zip.describe(link) + " is a symbolic link to \"" + target + "\", which is missing");
            }
            return place;
        }

        private void checkInside(boolean inside) {
            if (!inside) {
                throw AssetNames.refusal(asset, "leaves its archive through a link");
            }
        }
    }
}
