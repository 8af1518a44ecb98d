package dev.noalloc.layers;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.noalloc.memory.Tag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the layers that the architecture page draws. */
class LayersTest {
    private static final String MEMORY = "dev.noalloc.memory";
    private static final String COLLECTIONS = "dev.noalloc.collections";
    private static final int MAX_FILES_IN_A_PACKAGE = 40;

    /** From the top. A package may use only those of later rows. */
    private static final List<List<String>> MEMORY_LAYERS = List.of(
            List.of(".internal.snapshot"),
            List.of(".internal.file"),
            List.of(".internal.diagnostics"),
            List.of(".internal.relocation"),
            List.of(".internal.general", ".internal.bump"),
            List.of(".internal.state"),
            List.of(".internal.block"),
            List.of(".internal.jfr"),
            List.of(".range.internal"),
            List.of(".internal"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(MEMORY, COLLECTIONS, "dev.noalloc.jobs");

    @Test
    void eachInnerPackageOfMemoryUsesOnlyThoseBelowIt() {
        for (int row = 0; row < MEMORY_LAYERS.size(); row++) {
            for (String layer : MEMORY_LAYERS.get(row)) {
                Stream<String> notBelow = MEMORY_LAYERS.subList(0, row + 1).stream()
                        .flatMap(List::stream)
                        .filter(other -> !other.equals(layer));
                String[] forbidden = Stream.concat(notBelow, Stream.of(".report", ".range"))
                        .map(other -> MEMORY + other)
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(MEMORY + layer)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .check(CLASSES);
            }
        }
    }

    @Test
    void everyInnerPackageOfMemoryHasALayer() {
        assertThat(CLASSES.stream()
                        .map(JavaClass::getPackageName)
                        .filter(name -> name.startsWith(MEMORY) && name.contains(".internal"))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(MEMORY_LAYERS.stream()
                        .flatMap(List::stream)
                        .map(layer -> MEMORY + layer)
                        .toList());
    }

    @Test
    void theInnerPackagesOfMemoryNameOnlyItsPublicData() {
        var behaviour = DescribedPredicate.<JavaClass>describe(
                "are public types other than exceptions, records, enums and Tag",
                type -> type.getPackageName().equals(MEMORY)
                        && !(type.isAssignableTo(Throwable.class)
                                || type.isRecord()
                                || type.isEnum()
                                || type.getBaseComponentType().isEquivalentTo(Tag.class)));
        noClasses()
                .that()
                .resideInAPackage(MEMORY + "..internal..")
                .and()
                .doNotHaveSimpleName("Bridge")
                .should()
                .dependOnClassesThat(behaviour)
                .check(CLASSES);
    }

    /** A bridge names the public types, so an inner class that used one would close a cycle through all the layers. */
    @ParameterizedTest
    @CsvSource({MEMORY + ",Bridge", COLLECTIONS + ",ViewBridge"})
    void noInnerClassUsesTheBridgeOfItsOwnModule(String module, String bridge) {
        noClasses()
                .that()
                .resideInAPackage(module + "..internal..")
                .and()
                .doNotHaveSimpleName(bridge)
                .should()
                .dependOnClassesThat()
                .haveSimpleName(bridge)
                .check(CLASSES);
    }

    @Test
    void theInnerPackagesOfCollectionsKnowNoView() {
        noClasses()
                .that()
                .resideInAPackage(COLLECTIONS + ".internal..")
                .and()
                .doNotHaveSimpleName("ViewBridge")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(COLLECTIONS)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage(COLLECTIONS + ".internal")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(COLLECTIONS + ".internal.layout")
                .check(CLASSES);
    }

    @Test
    void collectionsKnowNoJobAndJobsKnowNoLayout() {
        noClasses()
                .that()
                .resideInAPackage(COLLECTIONS + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.noalloc.jobs")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("dev.noalloc.jobs")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(COLLECTIONS + ".internal.layout")
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "intrusive",
                "pools/core",
                "pools/memory",
                "pools/assets",
                "collections/core",
                "collections/processor",
                "property-tests/kit"
            })
    void noPublishedPackageIsTooLargeToTakeIn(String module) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
            Map<Path, Long> sizes = files.filter(Files::isRegularFile).collect(groupingBy(Path::getParent, counting()));
            assertThat(sizes)
                    .isNotEmpty()
                    .allSatisfy((folder, size) ->
                            assertThat(size).as("files in %s", folder).isLessThanOrEqualTo(MAX_FILES_IN_A_PACKAGE));
        }
    }

    @Test
    void theManagerKnowsNoReport() {
        noClasses()
                .that()
                .resideInAPackage(MEMORY)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(MEMORY + ".report")
                .check(CLASSES);
    }
}
