package dev.memwarden.app.hosts.setup;

/** What connecting does to the text of one file, and how to take it back. A missing file is the empty text. */
interface Edit {
    /** Adds our part, or brings it up to date. */
    String apply(String text);

    /** Whether our part is there, in a form that works. */
    default boolean isIn(String text) {
        return apply(text).equals(text);
    }

    /**
     * Takes our part out of a file that may have changed since.
     *
     * @param original the text before we first touched it
     */
    String revert(String text, String original);

    /** This and another, in the same file. */
    default Edit and(Edit second) {
        return new Both(this, second);
    }

    /** Two edits that touch different parts. */
    record Both(Edit first, Edit second) implements Edit {
        @Override
        public String apply(String text) {
            return second.apply(first.apply(text));
        }

        @Override
        public boolean isIn(String text) {
            return first.isIn(text) && second.isIn(text);
        }

        @Override
        public String revert(String text, String original) {
            return first.revert(second.revert(text, original), original);
        }
    }
}
