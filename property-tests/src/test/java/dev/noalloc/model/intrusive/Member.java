package dev.noalloc.model.intrusive;

import dev.noalloc.intrusive.HashLink;
import dev.noalloc.intrusive.PriorityLink;
import dev.noalloc.intrusive.TreeLink;

/** An item that is in both containers of a pair at once, so that one model checks the two. */
final class Member {
    final TreeLink<Member> inTree = TreeLink.of(this);
    final TreeLink<Member> inLongTree = TreeLink.of(this);
    final HashLink<Member> inMap = HashLink.of(this);
    final HashLink<Member> inLongMap = HashLink.of(this);
    final PriorityLink<Member> inQueue = PriorityLink.of(this);
    long key;

    Member(long key) {
        this.key = key;
    }

    @Override
    public String toString() {
        return "#" + key;
    }
}
