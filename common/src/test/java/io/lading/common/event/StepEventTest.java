package io.lading.common.event;

import static org.assertj.core.api.Assertions.assertThat;

import io.lading.common.control.AttemptKey;
import org.junit.jupiter.api.Test;

class StepEventTest {
    @Test
    void aNewerEventIsReadForWhatIsKnownOfIt() {
        String event = """
      {"version": 2, "store": "ours", "batchId": 7, "step": "load_orders", "attempt": 3, "trace": {"id": [1]}}""";
        assertThat(StepEvent.read(event, "ours")).contains(new AttemptKey(7, "load_orders", 3));
        assertThat(StepEvent.read(event, "another")).isEmpty();
    }
}
