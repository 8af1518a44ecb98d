package dev.noalloc.intrusive;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicSignaturesTest {
    /** A hidden class in an erased signature makes {@code tree::remove} an IllegalAccessError under javac 17. */
    @ParameterizedTest
    @ValueSource(
            classes = {
                IntrusiveList.class,
                IntrusiveTree.class,
                IntrusiveLongTree.class,
                IntrusiveMap.class,
                IntrusiveLongMap.class,
                IntrusiveLongPriorityQueue.class,
                IntrusiveDoublePriorityQueue.class,
                IntrusiveMpscQueue.class,
                LinkTable.class
            })
    void everyMethodCanBeReferredToFromAnotherPackage(Class<?> container) {
        for (Method method : container.getMethods()) {
            assertThat(method.getParameterTypes())
                    .as(method.toString())
                    .allMatch(type -> Modifier.isPublic(type.getModifiers()));
        }
    }
}
