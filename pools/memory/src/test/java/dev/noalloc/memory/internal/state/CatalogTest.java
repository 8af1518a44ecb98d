package dev.noalloc.memory.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.noalloc.memory.internal.CollectionType;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private static Catalog withHeap(String name) {
        Catalog catalog = new Catalog();
        catalog.addSection().name = name;
        return catalog;
    }

    @Test
    void heapsThatDifferInAnyRespectAreNotTheSame() {
        List<Consumer<Catalog>> changes = List.of(
                Catalog::addSection,
                catalog -> catalog.section(0).name = "level",
                catalog -> catalog.section(0).number++,
                catalog -> catalog.section(0).kind = SectionKind.STACK,
                catalog -> catalog.section(0).guarded = true,
                catalog -> catalog.section(0).bytes++);

        for (Consumer<Catalog> change : changes) {
            Catalog changed = withHeap("world");
            assertThat(changed.hasSameHeapsAs(withHeap("world"))).isTrue();
            change.accept(changed);
            assertThat(changed.hasSameHeapsAs(withHeap("world"))).isFalse();
        }
    }

    @Test
    void aReusedCatalogKeepsNothingOfItsLastState() {
        Catalog reused = withHeap("old");
        reused.addSection();
        reused.types.add(new CollectionType("Old", 1));
        reused.nameTag(200, "old");
        reused.roots.set("old", 1);
        reused.summed = true;
        Catalog source = withHeap("new");
        source.nameTag(32, "new");

        reused.copyFrom(source);

        assertThat(reused.sections()).extracting("name").containsExactly("new");
        assertThat(reused.types).isEmpty();
        assertThat(reused.tagNames).containsOnly("new", null);
        assertThat(reused.roots.names()).isEmpty();
        assertThat(reused.summed).isFalse();
    }

    @Test
    void aCatalogMakesRoomForAnyNumberOfTagsAndRoots() {
        Catalog source = withHeap("world");
        source.nameTag(200, "late");
        for (int i = 1; i <= 40; i++) {
            source.roots.set("root " + i, i);
        }
        Catalog copy = new Catalog();

        copy.startLike(source);

        assertThat(copy.tagNames[200]).isEqualTo("late");
        assertThat(copy.roots.nameOf(33)).isEqualTo("root 33");
        assertThat(copy.roots.nameOf(255)).isEqualTo("0xff");
        assertThat(copy.sections()).isEmpty();
    }
}
