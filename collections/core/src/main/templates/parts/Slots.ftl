    private static ${E} load(Header h, int slot) {
        return h.get${E.title}((long) slot * ${E.box}.BYTES);
    }

    private static void store(Header h, int slot, ${E} value) {
        h.set${E.title}((long) slot * ${E.box}.BYTES, value);
    }

    /** Where a slot is in the header's segment. */
    private static long at(Header h, long slot) {
        return h.offset + slot * ${E.box}.BYTES;
    }
