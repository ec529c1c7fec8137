package dev.memwarden.benchmarks.faults;

import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.metrics.Spool;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.store.Migrations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "fixtures", description = "Writes the vault, backup and certificate that later releases must open.")
final class FixturesCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "A new folder. Those of a released format are never written again.")
    private Path folder = Path.of("");

    @Override
    public Integer call() throws IOException {
        Rig.require(!Files.exists(folder), "That folder is there already");
        Path home = Files.createDirectories(folder).resolve("vault");
        Vault.Created created = Vault.create(home, Rig.passphrase(), Workspace.options());
        try (Vault vault = created.vault()) {
            Rig.write(vault, "stays", List.of("first", "second"));
            Rig.write(vault, "leaves", List.of("third"));
            vault.lifecycle().consolidate(Progress.NONE);
            vault.keys().addHost("host", Scope.ofUser("stays"), folder.resolve("host-key.txt"));
            Files.delete(vault.backups()
                    .write(folder.resolve("before-erasure.mwbackup"), Progress.NONE)
                    .ledger());
            var found = vault.privacy()
                    .find(new Subject(List.of(), List.of(), List.of(), List.of("leaves")), Progress.NONE);
            Objects.requireNonNull(vault.privacy()
                            .erasures()
                            .erase(Order.of(found), Progress.NONE)
                            .certificate())
                    .writeJson(vault.outputs(), folder.resolve("certificate.json"));
            vault.integrity().exportChainHead(folder.resolve("chain-head.json"));
            Files.writeString(folder.resolve("recovery-key.txt"), created.recoveryKey() + "\n");
            Files.writeString(
                    folder.resolve("README.md"),
                    "Invented data in format " + Migrations.FORMAT
                            + ", written by `benchmarks/run fixtures`. The keys here protect nothing. The passphrase is `"
                            + Rig.PASSPHRASE + "`.\n");
        }
        Files.delete(home.resolve(Spool.FILE_NAME));
        Files.delete(home.resolve("vault.lock"));
        return 0;
    }
}
