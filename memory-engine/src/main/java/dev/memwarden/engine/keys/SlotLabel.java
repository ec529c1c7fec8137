package dev.memwarden.engine.keys;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a slot is called, and the scope that a host's slot is bound to. */
record SlotLabel(String name, @Nullable Scope scope, boolean gateway) {
    private static final int MAX_NAME_LENGTH = 100;

    SlotLabel(String name, @Nullable Scope scope) {
        this(name, scope, false);
    }

    SlotLabel asGateway(boolean value) {
        return new SlotLabel(name, scope, value);
    }

    static SlotLabel checked(String name, @Nullable Scope scope) {
        String stripped = name.strip();
        if (stripped.isEmpty() || stripped.length() > MAX_NAME_LENGTH) {
            throw VaultException.badInput("A key needs a name of 1 to " + MAX_NAME_LENGTH + " characters.");
        }
        if (stripped.chars().anyMatch(Character::isISOControl)) {
            throw VaultException.badInput("A key's name cannot hold a line break or a control character.");
        }
        return new SlotLabel(stripped, scope);
    }

    static SlotLabel open(KeySlot slot, String vaultId, VaultKeys secrets) {
        byte[] plain = Ciphers.decrypt(
                secrets.labelKey(), HexFormat.of().parseHex(slot.label()), slot.context(vaultId, "label"));
        if (plain == null) {
            throw KeyFaults.damaged("a slot's name was altered");
        }
        try (var in = new DataInputStream(new ByteArrayInputStream(plain))) {
            String name = in.readUTF();
            return new SlotLabel(
                    name,
                    in.readBoolean()
                            ? new Scope(in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF())
                            : null,
                    in.available() > 0 && in.readBoolean());
        } catch (IOException e) {
            throw KeyFaults.damaged("a slot's name is cut short");
        }
    }

    String seal(KeySlot slot, String vaultId, VaultKeys secrets) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(plain)) {
            out.writeUTF(name);
            out.writeBoolean(scope != null);
            if (scope != null) {
                for (String part : List.of(scope.app(), scope.tenant(), scope.user(), scope.agent(), scope.session())) {
                    out.writeUTF(part);
                }
            }
            if (gateway) {
                out.writeBoolean(true);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return HexFormat.of()
                .formatHex(Ciphers.encrypt(secrets.labelKey(), plain.toByteArray(), slot.context(vaultId, "label")));
    }
}
