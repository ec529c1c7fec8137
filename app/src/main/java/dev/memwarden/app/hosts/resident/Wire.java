package dev.memwarden.app.hosts.resident;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * Frames over a Unix domain socket. Any thread may send, and one receives. It uses the channel itself, since Java 17's
 * streams over one cannot read and write at once.
 */
final class Wire implements AutoCloseable {
    /** One byte more than a hook takes, so that the hook itself refuses a longer event. */
    static final int LONGEST_INPUT = 32 * 1024 * 1024 + 1;

    /** The JDK keeps a native buffer as large as the largest transfer of each thread. */
    private static final int CHUNK = 64 * 1024;

    private final SocketChannel channel;
    private final int longestPart;
    private final ByteBuffer head = ByteBuffer.allocate(2);

    Wire(SocketChannel channel, int longestPart) {
        this.longestPart = longestPart;
        this.channel = channel;
    }

    static Wire to(Path socket) throws IOException {
        return new Wire(SocketChannel.open(UnixDomainSocketAddress.of(socket)), Integer.MAX_VALUE);
    }

    synchronized void send(Frame frame) throws IOException {
        int size = head.capacity();
        for (byte[] part : frame.parts()) {
            size += Integer.BYTES + part.length;
        }
        ByteBuffer all = ByteBuffer.allocate(size).put(frame.kind().code).put((byte) frame.parts().length);
        for (byte[] part : frame.parts()) {
            all.putInt(part.length).put(part);
        }
        for (int at = 0; at < size; ) {
            at += channel.write(ByteBuffer.wrap(all.array(), at, Math.min(CHUNK, size - at)));
        }
    }

    Frame receive() throws IOException {
        fill(head);
        Frame.Kind kind = Frame.Kind.of(head.get(0));
        int count = Byte.toUnsignedInt(head.get(1));
        head.clear();
        byte[][] parts = new byte[count][];
        for (int at = 0; at < count; at++) {
            int length = fill(ByteBuffer.allocate(Integer.BYTES)).getInt(0);
            if (length < 0 || length > longestPart) {
                throw new IOException("A frame is too long");
            }
            parts[at] = fill(ByteBuffer.allocate(length)).array();
        }
        return new Frame(kind, parts);
    }

    /** For when no other thread sends. It throws {@link InterruptedIOException} if nothing comes in that time. */
    Frame receiveWithin(long millis) throws IOException {
        long start = System.nanoTime();
        channel.configureBlocking(false);
        for (long pause = 100_000; channel.read(head) == 0; pause = Math.min(2 * pause, 10_000_000)) {
            if (System.nanoTime() - start > millis * 1_000_000) {
                throw new InterruptedIOException("The resident process does not answer");
            }
            LockSupport.parkNanos(pause);
        }
        channel.configureBlocking(true);
        return receive();
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException alreadyBroken) {
            // The other end sees it end either way.
        }
    }

    private ByteBuffer fill(ByteBuffer buffer) throws IOException {
        while (buffer.position() < buffer.capacity()) {
            if (channel.read(buffer.limit(Math.min(buffer.capacity(), buffer.position() + CHUNK))) < 0) {
                throw new EOFException();
            }
        }
        return buffer;
    }
}
