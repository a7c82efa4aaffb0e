package io.seatunnelgravitino.runtime.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.seatunnel.common.utils.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checkpoint state as the first release wrote it. Every later release must read these files. */
class SavedStateTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          topic | {formatVersion=1, started=true, undealt=[{partition={topic=clicks, number=3}, next=70, end=9223372036854775807, formatVersion=1}]}
          files | {formatVersion=1, started=true, undealt=[{path=file:/in/a.csv, length=900, recordsDone=12, formatVersion=1}]}
          stock | {tableId=db.t, state={formatVersion=1, bytes=[1, 2]}, id=n0}
          """)
  void isStillRead(String name, String expected) throws IOException {
    try (InputStream sample = getClass().getResourceAsStream("/state/" + name + "-1.ser")) {
      Object state = SerializationUtils.deserialize(sample.readAllBytes());

      assertThat(fields(state)).isEqualTo(expected);
    }
  }

  @Test
  void aLaterFormatIsRefused() {
    assertThatThrownBy(() -> StateVersion.check(2))
        .hasMessageContainingAll("GRAVITINO-15", "format 2");
  }

  private static String fields(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(SavedStateTest::fields).toList().toString();
    }
    if (!value.getClass().getName().startsWith("io.")) {
      return value instanceof byte[] bytes ? Arrays.toString(bytes) : value.toString();
    }
    StringJoiner all = new StringJoiner(", ", "{", "}");
    for (Field field : value.getClass().getDeclaredFields()) {
      try {
        if (!Modifier.isStatic(field.getModifiers())) {
          all.add(field.getName() + "=" + fields(FieldUtils.readField(field, value, true)));
        }
      } catch (IllegalAccessException e) {
        throw new AssertionError(e);
      }
    }
    return all.toString();
  }
}
