package dev.noalloc.model.misuse;

import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;

/** The user's code, in each form that a collection calls. Every method of it runs the hook. */
record Callbacks(Runnable hook) {
    void run() {
        hook.run();
    }

    <T> T give(T result) {
        hook.run();
        return result;
    }

    CharSequence text(String text) {
        return new CharSequence() {
            @Override
            public int length() {
                return give(text.length());
            }

            @Override
            public char charAt(int index) {
                return give(text.charAt(index));
            }

            @Override
            public CharSequence subSequence(int start, int end) {
                return give(text.substring(start, end));
            }

            @Override
            public String toString() {
                return give(text);
            }
        };
    }

    <T> Collection<T> collection(List<T> items) {
        return new AbstractCollection<>() {
            @Override
            public Iterator<T> iterator() {
                return items.stream().map(Callbacks.this::give).iterator();
            }

            @Override
            public int size() {
                return give(items.size());
            }
        };
    }

    /** Runs a call that reads a {@link Guest}. */
    void inAccessors(Runnable call) {
        Guest.ON_READ.set(hook);
        try {
            call.run();
        } finally {
            Guest.ON_READ.remove();
        }
    }
}
