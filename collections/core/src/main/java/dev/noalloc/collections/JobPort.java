package dev.noalloc.collections;

import dev.noalloc.collections.internal.Lease;
import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.Views;
import dev.noalloc.memory.internal.Gate;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;

/** Opens the inside of views to the jobs. */
final class JobPort extends Views {
    @Override
    public ManagerAccess manager(Object view) {
        return ((NativeCollection) view).manager;
    }

    @Override
    public String name(Object view) {
        NativeCollection collection = (NativeCollection) view;
        return collection.isLive() ? Names.of(collection.live()) : "a view of a " + collection.shape.type.name();
    }

    @Override
    public Header header(Object view) {
        return ((NativeCollection) view).live();
    }

    @Override
    public Object lend(Object view, Lease lease) {
        NativeCollection twin = ((NativeCollection) view).twin();
        twin.lease = lease;
        return twin;
    }

    @Override
    public void point(Object view, Header header, Gate gate, int denied, int from, int to) {
        ((NativeCollection) view).point(header, gate, Gate.THREAD | denied, from, to);
    }

    @Override
    public void unbind(Object view) {
        ((NativeCollection) view).unbind();
    }

    @Override
    public int elementBytes(Object list) {
        return ((AbstractNativeList) list).element.bytes();
    }

    @Override
    public RuntimeException full(Header header, long needed, String why) {
        return Refusals.full(header, needed, why);
    }
}
