package dev.memwarden.readers.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresAddressTest {
    @ParameterizedTest
    @CsvSource({
        "db.example/x, verify-full",
        "127.0.0.1.example/x, verify-full",
        "192.0.2.7/x?channel_binding=require, verify-full",
        "db.example/x?sslmode=prefer, prefer",
        "db.example/x?sslmode=require&sslrootcert=ca.pem, verify-ca",
        "localhost/x?sslrootcert=ca.pem, verify-full",
        "localhost/x, prefer",
        "[::1]/x, prefer"
    })
    void onlyTheAddressOrThisComputerLetsAPasswordGoUnverified(String rest, String mode) {
        PostgresAddress address = PostgresAddress.parse("postgresql://u@" + rest);

        assertThat(address.effectiveSslMode()).isEqualTo(mode);
        assertThat(PostgresAddress.parse(address.toString()))
                .as("as a sync reads it")
                .isEqualTo(address);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sslmode=disable&sslrootcert=ca.pem", "sslmode=require&sslrootcert=system"})
    void anAuthorityThatWouldProveNothingIsRefused(String options) {
        assertThatThrownBy(() -> PostgresAddress.parse("postgresql://u@db.example/x?" + options))
                .hasMessageContaining("sslrootcert");
    }

    @Test
    void allowingAnUnverifiedConnectionKeepsTheSourceThatReleaseOneStored() {
        assertThat(PostgresAddress.identity("postgresql://u@db.example:5432/x?sslmode=prefer#notes"))
                .isEqualTo("postgresql://u@db.example:5432/x#notes");
    }
}
