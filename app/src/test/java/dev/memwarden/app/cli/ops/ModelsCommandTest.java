package dev.memwarden.app.cli.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.models.ModelFolders;
import dev.memwarden.engine.models.PreparedModel;
import dev.memwarden.engine.models.PublishedModel;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ModelsCommandTest {
    @TempDir
    Path models;

    @TempDir
    Path vault;

    @BeforeEach
    void chooseAnEmptyFolderOfModels() {
        TestVaults.open(vault).close();
        System.setProperty(ModelFolders.PROPERTY, models.toString());
    }

    @AfterEach
    void forgetIt() {
        System.clearProperty(ModelFolders.PROPERTY);
    }

    @Test
    void missingModelsAreNamedWithWhatIsWeaker() {
        JsonNode json = CliRun.on(vault, "models", "--json").exited(0).json();
        assertThat(states(json))
                .contains("granite-embedding-97m-multilingual-r2 missing", "fastembed-small ready")
                .noneMatch(state -> state.matches("memwarden-.* ready"));
        assertThat(json.path("embedder").asString()).isEqualTo("fastembed-small");
        assertThat(CliRun.on(vault, "health").out()).contains("ms-marco-MiniLM-L6-v2 is not installed", "less often");
    }

    @Test
    void aDamagedModelIsAnErrorThatNamesIt() throws IOException {
        Path folder = Files.createDirectory(
                PreparedModel.in(models, PublishedModel.RERANKER).folder());
        Files.writeString(folder.resolve("positions.table"), "not a table");
        CliRun run = CliRun.on(vault, "models", "--json").exited(5);
        assertThat(states(run.json())).contains("ms-marco-MiniLM-L6-v2 damaged");
        assertThat(run.err()).contains("ms-marco-MiniLM-L6-v2", "positions.table is damaged");
    }

    @Test
    void aPublishersFileThatIsCutShortIsNamedAndNotInstalled(@TempDir Path stick) throws IOException {
        Path folder = Files.createDirectory(stick.resolve("ms-marco-MiniLM-L6-v2"));
        Files.writeString(folder.resolve("model.safetensors"), "cut sh");
        assertThat(CliRun.on(vault, "models", "--add", stick.toString())
                        .exited(3)
                        .err())
                .contains("of the model ms-marco-MiniLM-L6-v2", "damaged");
        assertThat(models).isEmptyDirectory();
    }

    private static List<String> states(JsonNode json) {
        return json.path("models")
                .valueStream()
                .map(model -> model.path("name").asString() + " "
                        + model.path("state").asString())
                .toList();
    }
}
