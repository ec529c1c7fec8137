package dev.memwarden.app.desktop.privacy;

import dev.memwarden.app.desktop.kit.job.Work;
import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.engine.privacy.requests.Request;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps each decision with its request as it is made, so that a lock loses none. */
final class ReviewSaver {
    private final PageContext context;
    private final CaseModel model;
    private final Queue<Runnable> unsaved = new ConcurrentLinkedQueue<>();

    ReviewSaver(PageContext context, CaseModel model) {
        this.context = context;
        this.model = model;
    }

    void save(Review review) {
        Request request = review.request();
        if (request != null && !review.preview().subject().all().isEmpty() && context.canChange()) {
            unsaved.add(() -> model.saveReview(request.id(), review.preview().subject(), review.decisions()));
            context.background().read(Work.of(this::saveInOrder), done -> {}, context::fail);
        }
    }

    private synchronized void saveInOrder() {
        for (Runnable next; (next = unsaved.poll()) != null; ) {
            next.run();
        }
    }
}
