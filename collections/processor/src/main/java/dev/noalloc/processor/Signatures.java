package dev.noalloc.processor;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Finds fields whose generated members would collide, with each other or with the view's own. */
final class Signatures {
    private static final String THE_VIEW = "the view itself";

    private final Map<String, String> owners = new HashMap<>();
    private final Map<Element, String> clashes = new LinkedHashMap<>();

    Signatures(Elements elements, TypeElement base) {
        for (ExecutableElement inherited : ElementFilter.methodsIn(elements.getAllMembers(base))) {
            if (inherited.getModifiers().contains(Modifier.PUBLIC)
                    || inherited.getModifiers().contains(Modifier.PROTECTED)) {
                String types = inherited.getParameters().stream()
                        .map(parameter -> parameter.asType().toString())
                        .collect(joining(", "));
                owners.put(inherited.getSimpleName() + "(" + types + ")", THE_VIEW);
            }
        }
    }

    /** Each of the {@code parameters} is a type, a space and a name. */
    void declareMethod(FieldPlace place, String name, List<String> parameters) {
        String types = parameters.stream()
                .map(parameter -> parameter.substring(0, parameter.indexOf(' ')))
                .collect(joining(", "));
        declare(place, name + "(" + types + ")");
    }

    void declare(FieldPlace place, String member) {
        String rival = owners.putIfAbsent(member, place.isRoot() ? THE_VIEW : "field " + place.path());
        if (rival != null && !place.isRoot()) {
            clashes.putIfAbsent(
                    place.origin(),
                    "field " + place.path() + " needs " + member + " in the generated view, and so does " + rival
                            + "; rename the field");
        }
    }

    /** True if there was nothing to report. */
    boolean report(Problems problems) {
        clashes.forEach(problems::report);
        return clashes.isEmpty();
    }
}
