package io.seatunnelgravitino.error;

import java.util.Collection;
import java.util.Locale;

/** Finds the name that a user probably meant. */
public final class Suggestions {
  private Suggestions() {}

  /** A sentence to append, with its leading space, or nothing where no name is near. */
  public static String didYouMean(String typed, Collection<String> known) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    String best = null;
    int bestDistance = Math.max(2, wanted.length() / 3) + 1;
    for (String name : known) {
      int distance = editDistance(wanted, name.toLowerCase(Locale.ROOT));
      if (distance < bestDistance && !name.equals(typed)) {
        best = name;
        bestDistance = distance;
      }
    }
    return best == null ? "" : " Did you mean " + best + "?";
  }

  // The successor is in commons-text, which is not worth bundling for one method.
  @SuppressWarnings("deprecation")
  private static int editDistance(String a, String b) {
    return org.apache.commons.lang3.StringUtils.getLevenshteinDistance(a, b);
  }
}
