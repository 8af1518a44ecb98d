package dev.noalloc.bench.jmh;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a JMH class one row of {@code bench/run compare}: one piece of work, done by us and by each peer.
 *
 * <pre>{@code
 * @Row(group = "pools", title = "Release a random object and acquire one")
 * public class ReleaseAndAcquire {
 *     @Benchmark @Ours("ObjectPool")
 *     public Object objectPool(PoolState state) { return state.step(); }
 *
 *     @Benchmark @Peer("LWJGL")
 *     @Fork(jvmArgsAppend = "--enable-native-access=ALL-UNNAMED")
 *     public Object lwjgl(LwjglState state) { return state.step(); }
 * }
 * }</pre>
 *
 * <ul>
 *   <li>The class goes in {@code dev.noalloc.bench.jmh.<area>}, a package with a {@code @NullMarked}
 *       {@code package-info.java}. There is no list to add it to.
 *   <li>One method is {@link Ours}, and ratios are to it. Further forms of ours are {@code @Ours(variant = true)}.
 *       Every other method is a {@link Peer} or a {@link Limit}. In a JMH {@code @Group}, mark any one method.
 *   <li>Each contender adds ten seconds to a full run, so a row keeps only the peers that can be its fastest.
 *   <li>Methods are compared where their {@code @Param} values are equal, so the states of a row declare the same
 *       parameters, best in a common superclass.
 *   <li>{@code compare} sets the mode (average time), the unit, the forks and the iterations, which last 0.2 s.
 *       A method that loops declares {@code @OperationsPerInvocation}: JMH's own few kilobytes an iteration would
 *       otherwise show in the bytes of a slow operation.
 *   <li>A JVM flag that one peer needs goes in {@code @Fork(jvmArgsAppend = ...)} on that peer's method alone.
 * </ul>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Row {
    /** The lower-case word that selects this row on the command line. */
    String group();

    /** The work that one operation does. */
    String title();
}
