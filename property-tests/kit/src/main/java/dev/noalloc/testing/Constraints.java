package dev.noalloc.testing;

import static java.util.Map.entry;

import dev.noalloc.collections.Struct;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.arbitraries.ListArbitrary;
import net.jqwik.api.constraints.BigRange;
import net.jqwik.api.constraints.ByteRange;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.CharRangeList;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.CharsList;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.FloatRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Negative;
import net.jqwik.api.constraints.NotBlank;
import net.jqwik.api.constraints.NotEmpty;
import net.jqwik.api.constraints.Positive;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.ShortRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.constraints.UniqueChars;
import net.jqwik.api.constraints.UniqueElements;
import net.jqwik.api.constraints.Whitespace;
import net.jqwik.api.constraints.WithNull;
import net.jqwik.api.providers.TypeUsage;

/** The annotations of one field of a struct, which jqwik applies as it would those of a parameter. */
final class Constraints {
    /** Stands for an array of any type. */
    private static final Class<?> ARRAY = Object[].class;

    private static final Set<Class<?>> NUMBERS =
            Set.of(byte.class, short.class, int.class, long.class, float.class, double.class);
    private static final Set<Class<?>> CHARACTERS = Set.of(char.class, String.class);

    /** The fields or items that each of jqwik's constraints fits. On any other, jqwik would pass over it. */
    private static final Map<Class<?>, Set<Class<?>>> FITS = Map.ofEntries(
            entry(ByteRange.class, Set.of(byte.class)),
            entry(ShortRange.class, Set.of(short.class)),
            entry(IntRange.class, Set.of(int.class)),
            entry(LongRange.class, Set.of(long.class)),
            entry(FloatRange.class, Set.of(float.class)),
            entry(DoubleRange.class, Set.of(double.class)),
            entry(Scale.class, Set.of(float.class, double.class)),
            entry(Positive.class, NUMBERS),
            entry(Negative.class, NUMBERS),
            entry(Chars.class, CHARACTERS),
            entry(CharsList.class, CHARACTERS),
            entry(CharRange.class, CHARACTERS),
            entry(CharRangeList.class, CHARACTERS),
            entry(Whitespace.class, CHARACTERS),
            entry(StringLength.class, Set.of(String.class)),
            entry(NotBlank.class, Set.of(String.class)),
            entry(UniqueChars.class, Set.of(String.class)),
            entry(NotEmpty.class, Set.of(String.class, ARRAY)),
            entry(Size.class, Set.of(ARRAY)),
            entry(UniqueElements.class, Set.of(ARRAY)),
            entry(WithNull.class, Set.of()),
            entry(BigRange.class, Set.of()));

    /** Most of jqwik's default characters take three bytes, so few of its texts would fit a field. */
    @CharRange(from = ' ', to = '~')
    private @interface Ascii {}

    private final String path;
    private final Set<Annotation> annotations = new LinkedHashSet<>();

    /** Refuses a constraint that cannot apply to the field, with {@link IllegalArgumentException}. */
    Constraints(RecordComponent field, Parameter parameter, String path) {
        this.path = path;
        // An annotation lands on the type or on the constructor's parameter, as its targets allow.
        collect(parameter);
        collect(field.getAnnotatedType());
        if (field.getAnnotatedType() instanceof AnnotatedArrayType array) {
            collect(array.getAnnotatedGenericComponentType());
        }
        Class<?> type = field.getType();
        for (Annotation annotation : annotations) {
            Set<Class<?>> fits = FITS.get(annotation.annotationType());
            if (fits != null
                    && !(type.isArray()
                            ? fits.contains(ARRAY) || fits.contains(type.getComponentType())
                            : fits.contains(type))) {
                throw refusal(annotation, "cannot apply to a stored " + type.getSimpleName());
            }
        }
    }

    /** An annotation such as {@code AlphaChars} stands for those that it has itself. */
    private void collect(AnnotatedElement element) {
        for (Annotation annotation : element.getAnnotations()) {
            Class<?> type = annotation.annotationType();
            boolean isUnrelated = type.getName().startsWith("java.")
                    || type.getName().startsWith("org.apiguardian.")
                    || type.getEnclosingClass() == Struct.class;
            // NotEmpty has both a Size and a StringLength, of which only one could apply.
            if (!isUnrelated && annotations.add(annotation) && type != NotEmpty.class) {
                collect(type);
            }
        }
    }

    boolean isEmpty() {
        return annotations.isEmpty();
    }

    /** jqwik's own values for a primitive or an enum, under the constraints that are not the array's. */
    Arbitrary<?> ofItem(Class<?> type) {
        TypeUsage usage = TypeUsage.of(type);
        for (Annotation annotation : annotations) {
            if (!FITS.getOrDefault(annotation.annotationType(), Set.of()).contains(ARRAY)) {
                usage = usage.withAnnotation(annotation);
            }
        }
        return Arbitraries.defaultFor(usage);
    }

    /** Texts that keep to the constraints, but may be longer than the field. */
    Arbitrary<String> ofText(int maxBytes) {
        find(StringLength.class)
                .filter(length -> Math.max(length.value(), length.min()) > maxBytes)
                .ifPresent(length -> {
                    throw refusal(length, "asks for more than its " + maxBytes + " bytes");
                });
        TypeUsage usage = TypeUsage.of(String.class);
        for (Annotation annotation : annotations) {
            usage = usage.withAnnotation(annotation);
        }
        boolean namesCharacters =
                annotations.stream().anyMatch(annotation -> CHARACTERS.equals(FITS.get(annotation.annotationType())));
        Arbitrary<String> texts = Arbitraries.defaultFor(
                namesCharacters ? usage : usage.withAnnotation(Ascii.class.getAnnotation(CharRange.class)));
        return find(NotEmpty.class).isPresent() ? texts.filter(text -> !text.isEmpty()) : texts;
    }

    /** Lists whose sizes keep both to the constraints and to what the field can store. */
    <T> ListArbitrary<T> ofList(Arbitrary<T> items, int minStored, int maxStored) {
        int min = find(NotEmpty.class).isPresent() ? Math.max(1, minStored) : minStored;
        int max = maxStored;
        Size size = find(Size.class).orElse(null);
        if (size != null) {
            // In jqwik's annotation, 0 means that the element is not set.
            int most = size.value() != 0 ? size.value() : size.max();
            min = Math.max(min, size.value() != 0 ? size.value() : size.min());
            max = most == 0 ? max : Math.min(max, most);
            if (min > max) {
                throw refusal(size, "allows no size from " + minStored + " to " + maxStored + ", which it can store");
            }
        }
        ListArbitrary<T> lists = items.list().ofMinSize(min).ofMaxSize(max);
        return find(UniqueElements.class)
                .map(unique -> lists.uniqueElements(this.<T>featureOf(unique)))
                .orElse(lists);
    }

    @SuppressWarnings("unchecked") // the annotation cannot state the type of the items
    private <T> Function<T, Object> featureOf(UniqueElements unique) {
        if (unique.by() == UniqueElements.NOT_SET.class) {
            return item -> item;
        }
        try {
            return (Function<T, Object>) FieldArbitraries.opened(unique.by().getDeclaredConstructor())
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot make the " + unique.by() + " that field " + path + " names", e);
        }
    }

    private <A extends Annotation> Optional<A> find(Class<A> type) {
        return annotations.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    private IllegalArgumentException refusal(Annotation constraint, String fault) {
        return new IllegalArgumentException(
                "@" + constraint.annotationType().getSimpleName() + " on field " + path + " " + fault);
    }
}
