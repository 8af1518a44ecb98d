package dev.noalloc.assets;

import dev.noalloc.assets.internal.CheckedEntry;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The resources of a class loader.
 *
 * @param prefix empty, or a folder with its final slash
 */
record ClassPathSource(ClassLoader loader, String prefix) implements ListedSource {
    ClassPathSource {
        Objects.requireNonNull(loader, "loader");
    }

    @Override
    public InputStream open(String name) throws IOException {
        URL url = loader.getResource(prefix + name);
        ZipEntry entry = url == null ? null : jarEntry(url);
        // A class loader gives a folder as a listing or as nothing, either of which would pass for an asset.
        boolean isFile = url != null && (entry != null ? !entry.isDirectory() : asFolder(url) == null);
        if (!isFile) {
            throw new NoSuchFileException(name);
        }
        InputStream in = loader.getResourceAsStream(prefix + name);
        if (in == null) {
            throw new IOException("resource " + url + " is there, but cannot be opened");
        }
        return entry == null ? in : new CheckedEntry(in, "resource " + url, entry.getSize(), entry.getCrc());
    }

    private static @Nullable ZipEntry jarEntry(URL url) throws IOException {
        JarURLConnection jar = asJar(url);
        if (jar == null) {
            return null;
        }
        try (ZipFile zip = jar.getJarFile()) {
            return zip.getEntry(jar.getEntryName());
        }
    }

    private static @Nullable JarURLConnection asJar(URL url) throws IOException {
        URLConnection connection = url.getProtocol().equals("file") ? null : url.openConnection();
        if (connection instanceof JarURLConnection jar) {
            jar.setUseCaches(false);
            return jar;
        }
        return null;
    }

    private static @Nullable Path asFolder(URL url) {
        if (!url.getProtocol().equals("file")) {
            return null;
        }
        Path path;
        try {
            path = Path.of(url.toURI());
        } catch (URISyntaxException e) {
            path = Path.of(url.getPath());
        }
        return Files.isDirectory(path) ? path : null;
    }

    /** A class loader lists nothing, so this looks in the folders and jars that have the prefix or a manifest. */
    @Override
    public @Nullable String findIgnoringCase(String name) throws IOException {
        for (String landmark : prefix.isEmpty() ? List.of("", JarFile.MANIFEST_NAME) : List.of(prefix)) {
            for (URL url : Collections.list(loader.getResources(landmark))) {
                Path folder = asFolder(url);
                String found = folder != null ? new FolderSource(folder).findIgnoringCase(name) : findInJar(url, name);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    private @Nullable String findInJar(URL url, String name) throws IOException {
        JarURLConnection jar = asJar(url);
        if (jar == null) {
            return null;
        }
        try (ZipFile zip = jar.getJarFile()) {
            return zip.stream()
                    .map(entry -> AssetNames.compose(entry.getName()))
                    .filter((prefix + name)::equalsIgnoreCase)
                    .map(found -> found.substring(prefix.length()))
                    .findFirst()
                    .orElse(null);
        }
    }

    /** A named module hides each resource whose folder is a legal package name, unless it opens that package. */
    @Override
    public @Nullable String explainAbsence(String name) throws IOException {
        String path = prefix + name;
        String folder = path.substring(0, Math.max(0, path.lastIndexOf('/'))).replace('/', '.');
        for (Module module : ModuleLayer.boot().modules()) {
            if (loader.equals(module.getClassLoader())
                    && module.getPackages().contains(folder)
                    && !module.isOpen(folder)) {
                return "module " + module.getName() + " hides the resources of its package " + folder
                        + "; that must be opened, so add \"opens " + folder + ";\" to its module-info.java";
            }
        }
        String otherCase = ListedSource.super.explainAbsence(name);
        // The modules of a layer that a program has made cannot be found from their class loader.
        boolean mayHaveModules =
                !(loader instanceof URLClassLoader) && !loader.equals(ClassLoader.getSystemClassLoader());
        return otherCase == null && mayHaveModules && !folder.isEmpty()
                ? "if it is in a named module, its package must be opened with \"opens " + folder + ";\""
                : otherCase;
    }

    @Override
    public String toString() {
        return "class path /" + prefix;
    }
}
