package dev.noalloc.assets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.noalloc.memory.MemoryManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad files among many changed ones. Each reload that ends walks every asset, so those are counted. */
class ReloadCostTest {
    private static final int PAGES = 400;
    private static final int MAX_RELOADS = 30;

    private final MemoryManager memory =
            MemoryManager.builder().stackHeap("assets", 1 << 20).build();
    private final List<Asset<Integer>> pages = new ArrayList<>();

    @TempDir
    Path folder;

    private AssetManager assets;
    private int pageRuns;
    private int bookRuns;

    /** How often loaders have been followed by unloads, as at the end of each reload. */
    private int reloads;

    private boolean lastWasLoad;

    private final class PageLoader implements AssetLoader<Integer> {
        @Override
        public Integer load(LoadContext context) throws IOException {
            pageRuns++;
            lastWasLoad = true;
            context.allocate(64, 8);
            return Integer.valueOf(new String(context.open().readAllBytes(), UTF_8));
        }

        @Override
        public void unload(Integer page) {
            reloads += lastWasLoad ? 1 : 0;
            lastWasLoad = false;
        }
    }

    private Long loadBook(LoadContext context) throws IOException {
        bookRuns++;
        for (int page = 0; page < PAGES; page++) {
            context.require("page" + page, Integer.class);
        }
        return Long.valueOf(new String(context.open().readAllBytes(), UTF_8));
    }

    private void loadAndEdit(boolean inBook) throws IOException {
        assets = AssetManager.builder(memory, "assets")
                .source(folder)
                .loader(Integer.class, new PageLoader())
                .loader(Long.class, this::loadBook)
                .build();
        AssetScope scope = assets.push("game");
        writePages("1");
        Files.writeString(folder.resolve("book"), "1");
        if (inBook) {
            scope.load("book", Long.class);
        }
        for (int page = 0; page < PAGES; page++) {
            pages.add(inBook ? assets.find("page" + page, Integer.class) : scope.load("page" + page, Integer.class));
        }
        writePages("22");
        pageRuns = 0;
    }

    private void writePages(String text) throws IOException {
        for (int page = 0; page < PAGES; page++) {
            Files.writeString(folder.resolve("page" + page), text);
        }
    }

    private void pollWithFewSteps() {
        assertThatThrownBy(assets::reloadChanged).isInstanceOf(NumberFormatException.class);
        assertThat(reloads).isBetween(1, MAX_RELOADS);
        assertThat(bookRuns).isLessThanOrEqualTo(MAX_RELOADS);
    }

    @AfterEach
    void close() {
        assets.verify();
        assets.close();
        memory.close();
    }

    @ParameterizedTest
    @CsvSource({"false, 400", "true, 400", "false, 2", "true, 2"})
    void goodPagesAreReloadedTogetherHoweverManyAreBad(boolean inBook, int oneBadIn) throws IOException {
        loadAndEdit(inBook);
        for (int page = oneBadIn / 2; page < PAGES; page += oneBadIn) {
            Files.writeString(folder.resolve("page" + page), "a typing error");
        }

        pollWithFewSteps();

        assertThat(pageRuns).isLessThanOrEqualTo(4 * PAGES);
        for (int page = 0; page < PAGES; page++) {
            assertThat(pages.get(page).get()).isEqualTo(page % oneBadIn == oneBadIn / 2 ? 1 : 22);
        }
        assertThat(assets.reloadChanged()).isEmpty();
    }

    @Test
    void aBadBookIsNotTriedForEachOfItsPages() throws IOException {
        loadAndEdit(true);
        Files.writeString(folder.resolve("book"), "a typing error");

        pollWithFewSteps();

        assertThat(pageRuns).isLessThanOrEqualTo(5 * PAGES);
        assertThat(assets.reloadChanged()).isEmpty();
        Files.writeString(folder.resolve("book"), "2");
        assertThat(assets.reloadChanged()).hasSize(PAGES + 1);
    }
}
