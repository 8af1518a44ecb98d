        /** Puts the little-endian bytes of {@code count} elements from {@code index} at the buffer's position. */
        public void copyTo(int index, ByteBuffer target, int count) {
            view.copyTo(index, target, count);
        }

        /** Puts the little-endian bytes of {@code count} elements from {@code index} at a byte offset. */
        public void copyTo(int index, MemorySegment target, long targetOffset, int count) {
            view.copyTo(index, target, targetOffset, count);
        }

        /** The bytes of the present elements, read-only. Use them at an {@link #offsetToRead}. */
        public MemorySegment segment() {
            return view.segment().asReadOnly();
        }

        /** Makes every check for reading {@code count} elements from {@code index}, and gives their place in {@link #segment}. */
        public long offsetToRead(int index, int count) {
            return view.offsetToRead(index, count);
        }
