package dev.memwarden.engine.keys;

/** How much work Argon2id makes of each guess at a passphrase. */
public enum KeyCost {
    /** The second recommendation of RFC 9106: 64 MiB, three passes, four lanes. */
    STANDARD(64 * 1024, 3, 4),
    /** Next to no work, and so next to no protection: for tests and throwaway vaults. */
    TEST(64, 1, 1);

    final int memoryKib;
    final int passes;
    final int lanes;

    KeyCost(int memoryKib, int passes, int lanes) {
        this.memoryKib = memoryKib;
        this.passes = passes;
        this.lanes = lanes;
    }
}
