package dev.memwarden.engine.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandingStatementsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "I prefer tabs to spaces.",
                "Remember that I don’t like emoji in commit messages.",
                "By the way, call me Sam.",
                "I always use British spelling in all my projects.",
                "My favourite editor is Helix.",
                "In every project, write commit messages in the imperative.",
                "Never force-push, no matter which repo we're in.",
                "Always run the formatter. That goes for all my projects.",
                "FYI I have a severe peanut allergy.",
                "I'm red-green colourblind, so don't rely on colour in this chart.",
                "The user is allergic to sesame.",
                "I moved to Ghent last month.",
                "I retired."
            })
    void whatTheUserSaysOfThemselvesIsShared(String sentence) {
        assertThat(StandingStatements.in("Fix the build. " + sentence + "\nThen push."))
                .containsExactly(sentence);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "I prefer tabs in this repo.",
                "I like that.",
                "I moved to Django 5.",
                "I retired the old endpoint.",
                "I added an allergy field to the form.",
                "Rename it everywhere in the code.",
                "Should we use tabs in every project?",
                "I prefer the second option.",
                "I like src/billing better.",
                "The client said I prefer tabs.",
                "Deploys wait for the checklist."
            })
    void whatConcernsTheWorkStaysInItsProject(String sentence) {
        assertThat(StandingStatements.in(sentence)).isEmpty();
    }
}
