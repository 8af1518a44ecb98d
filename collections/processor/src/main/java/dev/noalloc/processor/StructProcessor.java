package dev.noalloc.processor;

import static java.util.Objects.requireNonNull;

import dev.noalloc.processor.FieldShape.Composite;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/** Checks each {@code @Struct} record and writes its two views and its layout. The compiler finds it as a service. */
@SupportedAnnotationTypes({Marks.STRUCT, Marks.LENGTH, Marks.CAPACITY, Marks.TEXT, Marks.ALIGN})
public final class StructProcessor extends AbstractProcessor {
    /** By name, since an element does not outlive its round. */
    private record Pending(String module, String name) {}

    private final List<Pending> pending = new ArrayList<>();
    private final Map<String, String> structOfView = new HashMap<>();

    /** For the compiler. */
    public StructProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // left unclaimed, they would fail a build with -Xlint:all -Werror
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Problems problems = new Problems(processingEnv.getMessager());
        List<TypeElement> structs = takePending();
        for (TypeElement annotation : annotations) {
            Set<? extends Element> marked = round.getElementsAnnotatedWith(annotation);
            if (annotation.getQualifiedName().contentEquals(Marks.STRUCT)) {
                structs.addAll(ElementFilter.typesIn(marked));
            } else {
                ElementFilter.recordComponentsIn(marked)
                        .forEach(field -> checkInStruct(
                                annotation, field, requireNonNull(field.getEnclosingElement()), problems));
                ElementFilter.typesIn(marked).forEach(type -> checkInStruct(annotation, type, type, problems));
            }
        }
        // A type that is still missing in the last round is an error that the compiler reports itself.
        if (!round.processingOver()) {
            structs.forEach(struct -> generate(struct, problems));
        }
        return true;
    }

    private List<TypeElement> takePending() {
        Elements elements = processingEnv.getElementUtils();
        List<TypeElement> structs = new ArrayList<>();
        for (Pending struct : pending) {
            ModuleElement module = elements.getModuleElement(struct.module());
            structs.add(elements.getTypeElement(module, struct.name()));
        }
        pending.clear();
        return structs;
    }

    private static void checkInStruct(TypeElement annotation, Element marked, Element owner, Problems problems) {
        if (!Marks.has(owner, Marks.STRUCT)) {
            problems.report(
                    marked,
                    "@Struct." + annotation.getSimpleName() + " has no effect outside a struct; mark "
                            + owner.getSimpleName() + " with @Struct");
        }
    }

    private void generate(TypeElement struct, Problems problems) {
        Elements elements = processingEnv.getElementUtils();
        StructReader reader = new StructReader(processingEnv, problems, struct);
        Composite shape = reader.read();
        String view = Marks.value(struct, Marks.STRUCT, String.class)
                .filter(name -> !name.isEmpty())
                .orElse(struct.getSimpleName() + "View");
        if (!SourceVersion.isIdentifier(view) || SourceVersion.isKeyword(view)) {
            problems.report(struct, "@Struct(view = \"" + view + "\") must give a simple class name");
        } else if (shape != null) {
            ViewWriter writer = new ViewWriter(elements, shape, view);
            if (writer.checkNames(problems)) {
                writer.files().forEach(file -> write(file, struct, problems));
                writeLayout(writer, struct, problems);
            }
        } else if (reader.metUnresolvedType()) {
            pending.add(new Pending(
                    elements.getModuleOf(struct).getQualifiedName().toString(),
                    struct.getQualifiedName().toString()));
        }
    }

    /** Lets a restore compare a saved struct with this one before anything has loaded its view. */
    private void writeLayout(ViewWriter writer, TypeElement struct, Problems problems) {
        String view = writer.qualifiedViewName();
        if (!struct.getQualifiedName().toString().equals(structOfView.get(view))) {
            return;
        }
        String name = "META-INF/noalloc/" + view;
        try (OutputStream out = processingEnv
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, "", name, struct)
                .openOutputStream()) {
            out.write(writer.layout().getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            problems.report(struct, "cannot write " + name + " (" + e.getMessage() + ")");
        }
    }

    private void write(SourceFile file, TypeElement struct, Problems problems) {
        String name = file.qualifiedName();
        String remedy = "; choose another name with @Struct(view = \"...\")";
        String rival = structOfView.putIfAbsent(name, struct.getQualifiedName().toString());
        if (rival != null) {
            problems.report(struct, "the view " + name + " is already that of " + rival + remedy);
            return;
        }
        try (Writer out =
                processingEnv.getFiler().createSourceFile(name, struct).openWriter()) {
            out.write(file.text());
        } catch (IOException e) {
            problems.report(struct, "cannot write the view " + name + " (" + e.getMessage() + ")" + remedy);
        }
    }
}
