package dev.memwarden.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.files.Locations;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest {
    @TempDir
    Path folder;

    @Test
    void aWrongPassphraseADamagedFileAndANewerVaultAreToldApart() throws IOException {
        try (Vault vault = TestVaults.open(folder.resolve("newer"))) {
            TestVaults.services(vault).db().run(sql -> sql.script("PRAGMA user_version = " + (Migrations.FORMAT + 1)));
        }
        TestVaults.open(folder.resolve("damaged")).close();
        flipByte(folder.resolve("damaged/vault.db"), 200);

        VaultException wrong = failure(() -> Vault.open(
                folder.resolve("newer"),
                Credential.passphrase("not the one at all".toCharArray()),
                TestVaults.options()));
        VaultException damaged = failure(() -> TestVaults.open(folder.resolve("damaged")));
        VaultException newer = failure(() -> TestVaults.open(folder.resolve("newer")));

        assertThat(List.of(wrong, damaged, newer))
                .extracting(VaultException::reason)
                .containsExactly(Reason.WRONG_SECRET, Reason.DAMAGED, Reason.NEWER_VERSION);
        assertThat(wrong).hasMessageContaining("passphrase");
        assertThat(damaged).hasMessageContaining("damaged");
        assertThat(newer).hasMessageContaining("newer version");
    }

    @Test
    void anEmptiedOrMissingDatabaseIsDamageAndNotANewVault() throws IOException {
        TestVaults.open(folder).close();

        Files.write(folder.resolve("vault.db"), new byte[0]);
        assertThat(failure(() -> TestVaults.open(folder)).reason()).isEqualTo(Reason.DAMAGED);
        Files.delete(folder.resolve("vault.db"));
        assertThat(failure(() -> TestVaults.open(folder)).reason()).isEqualTo(Reason.DAMAGED);
    }

    @Test
    void aVaultIsNeverCreatedOverOtherFiles() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "mine");

        assertThat(failure(() -> TestVaults.open(folder))).hasMessageContaining("folder of its own");
        assertThat(folder.resolve("notes.txt")).hasContent("mine");
    }

    @Test
    void noFileIsReadableByOthersOrHoldsMemoryText() throws IOException {
        Path home = folder.resolve("vault");
        Path copy = Files.createDirectory(folder.resolve("copy"));
        try (Vault vault = TestVaults.open(home)) {
            TestVaults.say(vault, "marguerite", "The xylophone is in the cellar.");
            Files.copy(home.resolve("vault.db-wal"), copy.resolve("wal"));
        }

        try (Stream<Path> files = Files.walk(folder).skip(1).filter(file -> !file.equals(copy))) {
            for (Path file : files.toList()) {
                if (Files.isRegularFile(file)) {
                    assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                            .doesNotContain("xylophone", "marguerite", "SQLite format");
                }
                if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .endsWith("------");
                }
            }
        }
    }

    @Test
    void aMigrationThatFailsLeavesTheOldFormatWholeAndCanBeRunAgain() {
        try (Vault vault = TestVaults.open(folder)) {
            Database database = TestVaults.services(vault).db();
            Memory kept = TestVaults.say(vault, "u", "Still here.");
            Consumer<Sql> addTable = sql -> sql.script("CREATE TABLE extra (x)");
            Consumer<Sql> failing = addTable.andThen(sql -> sql.script("no such statement"));

            TableSeals seals = TestVaults.services(vault).tableSeals();

            failure(() -> Migrations.upgrade(database, seals, stepsAnd(failing)));
            assertThat(database.<Long>read(Migrations::format)).isEqualTo(Migrations.FORMAT);
            Migrations.upgrade(database, seals, stepsAnd(addTable));

            assertThat(database.<Long>read(Migrations::format)).isEqualTo(Migrations.FORMAT + 1);
            assertThat(TestVaults.reload(vault, kept).text()).isEqualTo("Still here.");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"nfs4", "cifs", "smbfs", "fuse.sshfs", "afpfs"})
    void aNetworkShareIsRefused(String fileSystem) {
        assertThat(failure(() -> Locations.check(folder, fileSystem)).reason()).isEqualTo(Reason.UNSAFE_LOCATION);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Dropbox", "OneDrive - Lanternworks", "Library/Mobile Documents", "Google Drive/My Drive"})
    void aSyncedFolderDrawsAWarning(String synced) {
        assertThat(Locations.check(folder.resolve(synced).resolve("vault")))
                .singleElement()
                .asString()
                .contains("synced");
        assertThat(Locations.check(folder.resolve("dropboxes/vault"))).isEmpty();
    }

    @Test
    void onWindowsAPrivateFolderIsItsOwnersAloneAndHandsThatDown() {
        UserPrincipal owner = () -> "officer";

        AclEntry entry = PrivateFiles.ownerOnly(owner, true);

        assertThat(entry.principal()).isSameAs(owner);
        assertThat(entry.flags()).containsExactlyInAnyOrder(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT);
    }

    private static VaultException failure(Executable action) {
        return Assertions.assertThrows(VaultException.class, action);
    }

    private static void flipByte(Path file, int at) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[at] ^= 1;
        Files.write(file, bytes);
    }

    @Test
    void aMigrationKeepsSoundSealsAndHidesNoBrokenOne() {
        try (Vault vault = TestVaults.open(folder)) {
            Database database = TestVaults.services(vault).db();
            TableSeals seals = TestVaults.services(vault).tableSeals();
            database.run(
                    sql -> sql.script("DROP TRIGGER temp.seal_setting_INSERT; INSERT INTO setting VALUES ('a', 'b')"));

            Migrations.upgrade(
                    database, seals, stepsAnd(sql -> sql.script("ALTER TABLE source ADD COLUMN extra TEXT")));
            TestVaults.say(vault, "u", "Written afterwards.");

            assertThat(Catalogue.tables().stream()
                            .map(CatalogueTable::name)
                            .filter(table -> seals.altered(database, table)))
                    .containsExactly("setting");
        }
    }

    private static List<Consumer<Sql>> stepsAnd(Consumer<Sql> step) {
        return Stream.concat(Migrations.steps().stream(), Stream.of(step)).toList();
    }
}
