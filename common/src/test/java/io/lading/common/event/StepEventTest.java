package io.lading.common.event;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.control.AttemptKey;
import org.junit.jupiter.api.Test;

class StepEventTest {
    @Test
    void aNewerEventIsReadForWhatIsKnownOfIt() {
        String event = """
      {"version": 2, "store": "ours", "trace": {"id": [1]},
       "attempts": [{"batchId": 7, "step": "load_orders", "attempt": 3, "weight": 1}, {"batchId": 8, "step": "sum", "attempt": 1}]}""";
        assertThat(StepEvent.read(event, "ours"))
                .containsExactly(new AttemptKey(7, "load_orders", 3), new AttemptKey(8, "sum", 1));
        assertThat(StepEvent.read(event, "another")).isEmpty();
    }

    @Test
    void whatNamesNoStepIsPassedOver() {
        for (String rest : new String[] {"", ", \"attempts\": 3", ", \"attempts\": [null, {\"batchId\": 7}]"}) {
            assertThat(StepEvent.read("{\"store\": \"ours\"" + rest + "}", "ours"))
                    .isEmpty();
        }
    }
}
