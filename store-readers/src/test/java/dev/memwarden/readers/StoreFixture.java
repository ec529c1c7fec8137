package dev.memwarden.readers;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Erases people for real, in the vault and then at the source. */
abstract class StoreFixture extends SourceFixture {
    static String erase(Subject subject) {
        Order order = Order.of(vault.privacy().find(subject, Progress.NONE));
        return vault.privacy().erasures().erase(order, Progress.NONE).id();
    }

    static List<ErasurePlan.Result> eraseAt(ImportReport source) {
        return vault.sources().planErasure(source.source(), Progress.NONE).stream()
                .filter(ErasurePlan::erasable)
                .map(plan -> vault.sources().erase(plan, false))
                .toList();
    }

    static List<String> column(Path file, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1).replace('"', '`'));
            }
        }
        return values;
    }
}
