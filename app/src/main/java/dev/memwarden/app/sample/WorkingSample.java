package dev.memwarden.app.sample;

import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Turn;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.working.Blocks;
import dev.memwarden.engine.working.Checkpoints;
import dev.memwarden.engine.working.Skills;

/** Core blocks, a thread with an abandoned branch, a skill, tools, and a failure that was put right. */
final class WorkingSample {
    private WorkingSample() {}

    static void addTo(Stage stage) {
        MemoryProvider assistant = stage.agent("ilse", "assistant", "month-end");
        blocks(assistant.blocks());
        thread(assistant.checkpoints());
        skills(assistant.skills());
        stage.agent("tobiah", "assistant", "quarter-review")
                .blocks()
                .append("human", "Tobiah leads support and wants the numbers first.");
        stage.agent("kwabena", "coder", "migration")
                .onTurnComplete(Turn.of(
                                "Apply the new migration to staging.",
                                "It is applied. The first try timed out on a lock.")
                        .withToolCall(new Turn.ToolCall(
                                "shell", "migrate --env staging", "ERROR: lock timeout on table orders", true))
                        .withToolCall(new Turn.ToolCall(
                                "shell", "migrate --env staging --lock-timeout 60s", "Applied 1 migration.", false))
                        .withTime(stage.daysAgo(5)));
    }

    private static void blocks(Blocks blocks) {
        blocks.put("persona", "A careful assistant to the finance team, who answers in tables.", 500);
        blocks.put("human", "Ilse is the finance manager.\nShe approves invoices only at her desk.", 300);
        blocks.append("human", "Her auditors are due this quarter.");
        blocks.share("human", "support", Blocks.Access.READ);
    }

    private static void thread(Checkpoints checkpoints) {
        String thread = "overdue-invoices";
        checkpoints.save(thread, state("list overdue invoices", "none"));
        WriteResult listed = checkpoints.save(thread, state("compare with delivery notes", "INV-3307, INV-3319"));
        checkpoints.save(thread, state("pay both", "INV-3307, INV-3319"));
        checkpoints.rewind(listed.written().orElseThrow().id());
        checkpoints.save(thread, state("ask for a credit note", "INV-3307"));
    }

    private static String state(String next, String open) {
        return "{\n  \"next\": \"" + next + "\",\n  \"open\": \"" + open + "\"\n}";
    }

    private static void skills(Skills skills) {
        skills.putSkill("""
                ---
                name: match-invoice
                description: Check a supplier's invoice against the order and the delivery note.
                ---
                1. Compare quantities and prices on all three.
                2. If they differ, draft a request for a credit note.
                3. If they agree, queue the invoice for approval.
                """);
        skills.putTools("""
                {"tools": [
                  {"name": "find_invoice", "description": "Looks up an invoice by its number.",
                   "inputSchema": {"type": "object", "properties": {"number": {"type": "string"}}}},
                  {"name": "book_room", "description": "Books a meeting room for a date and time.",
                   "inputSchema": {"type": "object", "properties": {"start": {"type": "string"}}}}]}
                """);
    }
}
