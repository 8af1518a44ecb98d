package dev.noalloc.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void aForbiddenCharacterIsRefusedEvenAsTheFirst() {
        for (String name : new String[] {"\\a", ":a", "\0a"}) {
            assertThatThrownBy(() -> Names.normalize(name)).hasMessageContaining("a backslash, a colon or a NUL");
        }
    }

    @Test
    void spareSeparatorsAreDropped() {
        assertThat(Names.normalize("a/b/")).isEqualTo("a/b");
        assertThat(Names.normalize("a//b")).isEqualTo("a/b");
    }

    @Test
    void aFoldersEntryEndsWithASlashAndOneOutsideTheRootHasNoName() {
        assertThat(Names.ofEntry("a/")).isEqualTo("a/");
        assertThat(Names.ofEntry("a\\")).isEqualTo("a/");
        assertThat(Names.ofEntry("../a")).isNull();
    }

    @Test
    void marksAndJamoAreJoinedToTheirLetters() {
        assertThat(Names.normalize("a\u0300")).isEqualTo("\u00e0");
        assertThat(Names.normalize("\u09c7\u09be")).isEqualTo("\u09cb");
        assertThat(Names.normalize("\u1100\u1161")).isEqualTo("\uac00");
    }

    @Test
    void aNameWithNothingToJoinKeepsItsLetters() {
        String angstromSign = "a\u212b";

        assertThat(Names.normalize(angstromSign)).isEqualTo(angstromSign);
    }

    @Test
    void asciiEndsAt127() {
        assertThat(Names.isAscii("a\u007f")).isTrue();
        assertThat(Names.isAscii("a\u0080")).isFalse();
    }
}
