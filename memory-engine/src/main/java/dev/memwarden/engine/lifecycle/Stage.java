package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.jobs.Jobs;
import java.util.List;

/** Does one kind of consolidation job. */
public interface Stage {
    /** Does the jobs, takes them off the queue, and returns how many memories it wrote or archived. */
    int run(Round round, List<Jobs.Job> taken);
}
