package dev.noalloc.collections;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import junit.framework.TestFailure;
import junit.framework.TestResult;
import junit.framework.TestSuite;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/** Runs the JUnit 3 suites of Guava's testlib under JUnit 5. */
public final class GuavaSuites {
    private GuavaSuites() {}

    /** One test for the whole suite, which lists each case that fails. */
    public static DynamicNode toNode(TestSuite suite) {
        return DynamicTest.dynamicTest(suite.getName(), () -> {
            TestResult result = new TestResult();
            suite.run(result);
            assertThat(result.runCount()).isPositive();
            assertThat(Collections.list(result.errors()))
                    .map(TestFailure::toString)
                    .isEmpty();
            assertThat(Collections.list(result.failures()))
                    .map(TestFailure::toString)
                    .isEmpty();
        });
    }
}
