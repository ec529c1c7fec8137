package dev.memwarden.app.hosts.resident;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A connection to a vault's resident, which has greeted. */
record Contact(Wire wire, Greeting greeting) implements AutoCloseable {
    private static final long PATIENCE_MILLIS = 5000;

    /**
     * Null if that vault's resident does not listen there.
     *
     * @throws InterruptedIOException if something listens, and says nothing
     */
    static @Nullable Contact at(Path socket, Path vault) throws InterruptedIOException {
        Wire wire;
        try {
            wire = Wire.to(socket);
        } catch (IOException stale) {
            return null;
        }
        Contact contact = null;
        try {
            Greeting greeting = Greeting.of(wire.receiveWithin(PATIENCE_MILLIS));
            if (greeting.vault().equals(vault.toString())) {
                contact = new Contact(wire, greeting);
            }
        } catch (InterruptedIOException silent) {
            throw silent;
        } catch (IOException ending) {
            return null;
        } finally {
            if (contact == null) {
                wire.close();
            }
        }
        return contact;
    }

    /** Returns once another resident can start. This one may still be finishing a call. */
    void askToStop() throws InterruptedIOException {
        try {
            wire.send(Frame.of(Frame.Kind.STOP));
            wire.receiveWithin(PATIENCE_MILLIS);
        } catch (InterruptedIOException silent) {
            throw silent;
        } catch (IOException endedMeanwhile) {
            // That is what was wanted.
        }
    }

    @Override
    public void close() {
        wire.close();
    }
}
