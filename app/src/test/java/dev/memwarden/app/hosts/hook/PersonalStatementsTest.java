package dev.memwarden.app.hosts.hook;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersonalStatementsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "I prefer tabs to spaces.",
                "Remember that I don’t like emoji in commit messages.",
                "By the way, call me Sam.",
                "I always use British spelling in all my projects.",
                "My favourite editor is Helix."
            })
    void whatTheUserSaysOfThemselvesIsShared(String sentence) {
        assertThat(PersonalStatements.in("Fix the build. " + sentence + "\nThen push."))
                .containsExactly(sentence);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "I prefer tabs in this repo.",
                "I like that.",
                "I prefer the second option.",
                "I like src/billing better.",
                "The client said I prefer tabs.",
                "Deploys wait for the checklist."
            })
    void whatConcernsTheWorkStaysInItsProject(String sentence) {
        assertThat(PersonalStatements.in(sentence)).isEmpty();
    }
}
