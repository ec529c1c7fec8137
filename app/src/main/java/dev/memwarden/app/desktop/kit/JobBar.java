package dev.memwarden.app.desktop.kit;

import atlantafx.base.theme.Styles;
import dev.memwarden.app.desktop.kit.job.Job;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;

/** A running job's words and progress. */
public final class JobBar extends HBox {
    public JobBar(Job job) {
        super(Ui.GAP);
        Label status = new Label();
        status.textProperty().bind(job.statusProperty());
        ProgressBar bar = Ui.styled(Ui.named(new ProgressBar(), job.title()), Styles.SMALL);
        bar.progressProperty().bind(job.fractionProperty());
        bar.setMinWidth(96);
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(bar, status);
    }
}
