<#-- Needs keyed (the element's kind in the names of the key functions), keyParameters and keySorter. -->
    /**
     * Sorts by rising key, in O(n); elements with equal keys keep their order. The function is asked once for each element,
     * before any moves, so nothing changes if it throws. It may read this collection and sort others, but not change this one.
     *
     * <p>It works in 24 bytes of Java heap for each element, which the manager keeps for the next sort. So it allocates only
     * at a new peak. The collector may take back the memory for more than 65,536 elements.
     *
     * @throws IllegalStateException if the function changes this collection, or in a batch of a parallel-for that writes it
     */
    public <C extends @Nullable Object> void sortByKey(C context, ${keyed}SortKey<${keyParameters}> key) {
        ${keySorter}.sortByKey(context, Objects.requireNonNull(key, "key"));
    }

    /** As {@link #sortByKey}, in the order of {@link Double#compare}: -0.0 comes before 0.0, and every NaN last. */
    public <C extends @Nullable Object> void sortByDoubleKey(C context, ${keyed}DoubleSortKey<${keyParameters}> key) {
        ${keySorter}.sortByDoubleKey(context, Objects.requireNonNull(key, "key"));
    }
