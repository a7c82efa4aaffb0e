package io.seatunnelgravitino.gravitino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrefetchTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 200).boxed().toList();

  @Test
  void stepsKeepTheirOrderAndEachGetsItsOwnOutcome() {
    List<String> seen = new ArrayList<>();

    Prefetch.forEach(
        ITEMS,
        4,
        item -> 100 / (item % 50),
        (item, result) -> {
          try {
            seen.add(item + "=" + result.get());
          } catch (ArithmeticException e) {
            seen.add(item + " failed");
          }
        });

    assertThat(seen)
        .isEqualTo(
            ITEMS.stream()
                .map(n -> n % 50 == 0 ? n + " failed" : n + "=" + 100 / (n % 50))
                .toList());
  }

  @Test
  void aFailedStepLeavesNoRequestRunningAndMostUnsent() {
    AtomicInteger started = new AtomicInteger();
    AtomicInteger ended = new AtomicInteger();

    assertThatThrownBy(
            () ->
                Prefetch.forEach(
                    ITEMS,
                    4,
                    item -> {
                      started.incrementAndGet();
                      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
                      return ended.incrementAndGet();
                    },
                    (item, result) -> {
                      throw new IllegalStateException("stop at " + result.get());
                    }))
        .isInstanceOf(IllegalStateException.class);

    assertThat(ended.get()).isEqualTo(started.get()).isBetween(1, 16);
  }
}
