package dev.memwarden.engine.read;

import java.util.List;

/** Finishes, before a read for an agent, the embedding and screening that writes left for later. */
public interface Unfinished {
    /** With {@code all} false only text from outside, which cannot be served until it is screened. */
    void finish(List<Long> spaces, boolean all);
}
