package dev.memwarden.app.desktop.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.kit.page.Focus;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.models.Encoder;
import dev.memwarden.engine.models.ModelFolders;
import dev.memwarden.engine.models.PreparedModel;
import dev.memwarden.engine.models.PublishedModel;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ModelsTest extends WindowTest {
    @AfterEach
    void forgetTheFolderOfModels() {
        System.clearProperty(ModelFolders.PROPERTY);
    }

    @Test
    void anOfficerChangesToTheMultilingualModel() {
        assumeTrue(Encoder.isInstalled(), "The build could not get the model");
        Vault vault = TestVaults.open(scratch.resolve("v"));
        TestVaults.say(vault, "u", "I keep bees.");
        open(vault);
        act(() -> context().go(PageId.SETTINGS, new Focus.OnSection("General")));
        click("Use the multilingual model…");
        click("Change the model");
        assertThat(shown()).contains("In use: granite", "Embedded 1 memory");
        assertFinished();
        snapshot("models");
    }

    @Test
    void healthLeadsToAMissingAndADamagedModel() throws IOException {
        Vault vault = TestVaults.open(scratch.resolve("v"));
        Path models = scratch.resolve("models");
        Files.createDirectories(
                PreparedModel.in(models, PublishedModel.RERANKER).folder());
        System.setProperty(ModelFolders.PROPERTY, models.toString());
        open(vault);
        go(PageId.HEALTH);
        assertThat(shown()).contains("A model is missing", "A model is damaged");
        snapshot("models-health");

        act(() -> context().go(PageId.SETTINGS, new Focus.OnSection("General")));
        assertThat(shown()).contains("is not installed", "rules alone", "ms-marco-MiniLM-L6-v2 cannot be loaded");
        assertFinished();
        snapshot("models-faults");
    }
}
