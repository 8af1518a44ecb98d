package dev.noalloc.processor;

import java.util.HashSet;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;

/** Reports compile errors: one for each element, though a struct is read again for each struct that holds it. */
final class Problems {
    private final Messager messager;
    private final Set<Element> reported = new HashSet<>();

    Problems(Messager messager) {
        this.messager = messager;
    }

    void report(Element element, String message) {
        if (reported.add(element)) {
            messager.printError(message, element);
        }
    }
}
