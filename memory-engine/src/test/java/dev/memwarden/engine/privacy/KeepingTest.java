package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.text.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeepingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FULL_NAME | It is about someone else             | false
            FULL_NAME | her brother asked for it             | true
            FULL_NAME | holds someone else's words too       | true
            SURNAME   | Her brother                          | false
            SURNAME   | Namensvetter                         | false
            SURNAME   | Personnel wants it                   | true
            SURNAME   | Article 17(3)(b), another department | true
            NAMESAKE  | the singer                           | false
            NAMESAKE  | a pending lawsuit                    | true
            NAMESAKE  | Aufbewahrungspflicht                 | true
            NAMESAKE  | säilytysvelvollisuus                 | true
            """)
    void aReasonCountsAsALegalGroundUnlessItPointsAtSomeoneElse(Clue clue, String reason, boolean legal) {
        assertThat(Decision.keep(reason).keepsOnLegalGround(clue)).isEqualTo(legal);
    }

    @Test
    void theOfficersOwnChoiceStands() {
        assertThat(Decision.someoneElses("The baker").keepsOnLegalGround(Clue.FULL_NAME))
                .isFalse();
        assertThat(Decision.keepOnLegalGround("The other case").keepsOnLegalGround(Clue.NAMESAKE))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"Wanted,true,true", "Tax law,false,true", "The baker,false,false"})
    void aReportStoredWithoutTheKindIsJudgedByItsReason(String reason, boolean certain, boolean legal) {
        String stored = "{\"reason\":\"%s\",\"certain\":%s,\"count\":1}".formatted(reason, certain);

        assertThat(Json.mapper().readValue(stored, Report.Kept.class).legalGround())
                .isEqualTo(legal);
    }
}
