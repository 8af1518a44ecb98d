package dev.noalloc.collections;

/** A collection needed more room and was not allowed to grow. It is unchanged. */
public final class CollectionFullException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    CollectionFullException(String message) {
        super(message);
    }
}
