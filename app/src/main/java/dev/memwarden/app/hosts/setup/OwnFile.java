package dev.memwarden.app.hosts.setup;

/** A file that is ours from its first line to its last. */
record OwnFile(String content) implements Edit {
    @Override
    public String apply(String text) {
        return content;
    }

    @Override
    public String revert(String text, String original) {
        return original;
    }
}
