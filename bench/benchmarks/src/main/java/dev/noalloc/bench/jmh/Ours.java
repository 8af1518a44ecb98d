package dev.noalloc.bench.jmh;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a benchmark method of a {@link Row} that runs on noalloc. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Ours {
    /** The name in the table; the method's name by default. */
    String value() default "";

    /** True for a further form of ours, which is shown but is not the base of the ratios. */
    boolean variant() default false;
}
