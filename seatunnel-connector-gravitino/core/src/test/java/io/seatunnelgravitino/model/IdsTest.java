package io.seatunnelgravitino.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdsTest {
  @Test
  void backticksQuoteDotsStarsAndThemselves() {
    TableId id = TableId.parse("pg.`a.b`.`c*``d`");

    assertThat(id).isEqualTo(new TableId("pg", "a.b", "c*`d"));
    assertThat(TableId.parse(id.toString())).isEqualTo(id);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "shop.orders", "a.b.c.d", "a..c", "a.`b.c"})
  void saysWhatAnIdLooksLike(String text) {
    assertThatThrownBy(() -> TableId.parse(text))
        .hasMessageContaining("Write catalog.schema.table");
  }

  @Test
  void onlyAnUnquotedStarIsWild() {
    assertThat(new TablePattern("pg.s_*.*(1)").matches(new TableId("pg", "s_1", "t(1)"))).isTrue();
    assertThat(new TablePattern("pg.s_*.*").matches(new TableId("pg", "sx1", "t"))).isFalse();
    assertThat(new TablePattern("pg.s.`*`").matches(new TableId("pg", "s", "t"))).isFalse();
  }
}
