package dev.noalloc.collections;

import dev.noalloc.collections.internal.Names;
import dev.noalloc.collections.internal.ViewBridge;
import dev.noalloc.collections.internal.ViewRules;
import dev.noalloc.collections.internal.layout.Layout;
import dev.noalloc.memory.internal.Header;
import dev.noalloc.memory.internal.ManagerAccess;

/** Opens the inside of views to the jobs. */
final class PublicViewBridge extends ViewBridge {
    @Override
    public ManagerAccess manager(NativeCollection view) {
        return view.manager;
    }

    @Override
    public String name(NativeCollection view) {
        return view.isLive() ? Names.of(view.live()) : "a view of a " + view.layout.type.name();
    }

    @Override
    public Header header(NativeCollection view) {
        return view.live();
    }

    @Override
    public NativeCollection lend(NativeCollection view, ViewRules rules) {
        NativeCollection twin = view.twin();
        twin.rules = rules;
        return twin;
    }

    @Override
    public void point(NativeCollection view, Header header) {
        view.point(header);
    }

    @Override
    public void unbind(NativeCollection view) {
        view.unbind();
    }

    @Override
    public int elementBytes(NativeCollection target) {
        return target instanceof AbstractNativeMultiMap map
                ? map.chains.pairs.rowBytes()
                : ((AbstractNativeList) target).element.bytes();
    }

    @Override
    public void afterAppend(NativeCollection target, Header header, int from) {
        if (target instanceof AbstractNativeMultiMap map) {
            map.chains.linkFrom(header, from);
        }
    }

    @Override
    public void undoAppend(NativeCollection target, Header header, int from) {
        if (target instanceof AbstractNativeMultiMap map) {
            while (header.length() > from) {
                map.chains.removeAt(header, header.length() - 1);
            }
        } else {
            header.truncate(from);
        }
    }

    @Override
    public boolean isGrowable(Header header) {
        return Layout.isGrowable(header);
    }

    @Override
    public int grownCapacity(NativeCollection target, Header header, long needed) {
        return ((GrowableCollection) target).grownCapacity(header, needed);
    }

    @Override
    public long blockBytes(NativeCollection view, Header header, int capacity) {
        return view.layout.bytes(header, capacity);
    }

    @Override
    public void afterGrow(NativeCollection view, Header header, int oldCapacity) {
        view.layout.afterGrow(header, oldCapacity);
    }

    @Override
    public RuntimeException full(Header header, long needed, String why) {
        return CollectionErrors.full(header, needed, why);
    }
}
