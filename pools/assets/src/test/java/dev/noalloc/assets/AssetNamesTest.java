package dev.noalloc.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class AssetNamesTest {
    @Test
    void aForbiddenCharacterIsRefusedEvenAsTheFirst() {
        for (String name : new String[] {"\\a", ":a", "\0a"}) {
            assertThatThrownBy(() -> AssetNames.normalize(name)).hasMessageContaining("a backslash, a colon or a NUL");
        }
    }

    @Test
    void spareSeparatorsAreDropped() {
        assertThat(AssetNames.normalize("a/b/")).isEqualTo("a/b");
        assertThat(AssetNames.normalize("a//b")).isEqualTo("a/b");
    }

    @Test
    void aFoldersEntryEndsWithASlashAndOneOutsideTheRootHasNoName() {
        assertThat(AssetNames.ofEntry("a/")).isEqualTo("a/");
        assertThat(AssetNames.ofEntry("a\\")).isEqualTo("a/");
        assertThat(AssetNames.ofEntry("../a")).isNull();
    }

    @Test
    void marksAndJamoAreJoinedToTheirLetters() {
        assertThat(AssetNames.normalize("a\u0300")).isEqualTo("\u00e0");
        assertThat(AssetNames.normalize("\u09c7\u09be")).isEqualTo("\u09cb");
        assertThat(AssetNames.normalize("\u1100\u1161")).isEqualTo("\uac00");
    }

    @Test
    void aNameWithNothingToJoinKeepsItsLetters() {
        String angstromSign = "a\u212b";

        assertThat(AssetNames.normalize(angstromSign)).isEqualTo(angstromSign);
    }

    @Test
    void asciiEndsAt127() {
        assertThat(AssetNames.isAscii("a\u007f")).isTrue();
        assertThat(AssetNames.isAscii("a\u0080")).isFalse();
    }
}
