package dev.memwarden.app.hosts.setup;

/** Makes our plugin Hermes's memory provider. It takes one at a time, so the former one comes back afterwards. */
final class HermesProvider implements Edit {
    private static final YamlSetting PROVIDER = new YamlSetting("memory", "provider");
    private static final String OURS = "memwarden";

    @Override
    public String apply(String text) {
        return PROVIDER.set(text, OURS);
    }

    @Override
    public String revert(String text, String original) {
        if (PROVIDER.get(text).filter(HermesProvider::isOurs).isEmpty()) {
            return text;
        }
        return PROVIDER.get(original)
                .filter(former -> !former.isEmpty() && !isOurs(former))
                .map(former -> PROVIDER.set(text, former))
                .orElseGet(() -> PROVIDER.remove(text));
    }

    private static boolean isOurs(String written) {
        return written.replace("\"", "").replace("'", "").equals(OURS);
    }
}
