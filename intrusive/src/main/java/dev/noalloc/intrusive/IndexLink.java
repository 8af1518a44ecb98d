package dev.noalloc.intrusive;

import org.jspecify.annotations.Nullable;

/** The base of an object that is a row of a {@link LinkTable}. It adds two fields to its subclass, and no method. */
public abstract class IndexLink {
    @Nullable
    LinkTable<?> table;

    /** Where the row's links start in its table's array. */
    int node;

    /** Creates a row that no table has registered. */
    protected IndexLink() {}
}
