package io.seatunnelgravitino.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seatunnelgravitino.error.Refusal;
import org.apache.gravitino.rel.types.Type;
import org.apache.gravitino.rel.types.Types;
import org.junit.jupiter.api.Test;

class TypeVisitorTest {
  @Test
  void namesThePathOfEveryRefusedLeaf() {
    Type type = TypeNames.parse("struct<a:list<date>,b:map<string,struct<c:date>>>");

    assertThatThrownBy(
            () ->
                TypeRewriter.mapLeaves(
                    type,
                    leaf -> {
                      if (leaf instanceof Types.DateType) {
                        throw new Refusal("no.");
                      }
                      return leaf;
                    }))
        .hasMessage("at a.element, no. at b.value.c, no.");
  }

  @Test
  void refusesATypeThatIsTooDeepButStillPrintsIt() {
    Type deepest =
        TypeNames.parse(
            "list<".repeat(TypeNames.MAX_DEPTH) + "date" + ">".repeat(TypeNames.MAX_DEPTH));
    Type tooDeep = Types.ListType.nullable(deepest);

    assertThat(TypeRewriter.mapLeaves(deepest, leaf -> leaf)).isEqualTo(deepest);
    assertThatThrownBy(() -> TypeRewriter.mapLeaves(tooDeep, leaf -> leaf))
        .hasMessageContaining("200 levels");
    assertThat(TypeNames.print(tooDeep)).isEqualTo("list<" + TypeNames.print(deepest) + ">");
    assertThat(TypeJson.fromText(TypeJson.toText(tooDeep))).isEqualTo(tooDeep);
  }
}
