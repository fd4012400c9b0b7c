import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * The generator, exp and number formatting. Arithmetic needs no help: since Java 17 each operation
 * on doubles rounds on its own, in the order written, on every machine (NUM-1, NUM-2).
 */
final class Numerics {
  private Numerics() {}

  /** A linear congruential generator (GEN-1, GEN-2). */
  static final class Generator {
    // A long, because Java has no unsigned int.
    private long state;

    Generator(long seed) {
      state = seed;
    }

    long state() {
      return state;
    }

    double draw() {
      state = (state * 1664525 + 1013904223) & 0xffffffffL;
      return state / 4294967296.0;
    }
  }

  /** Java defines StrictMath.exp as the method of EXP-1 and EXP-2. Math.exp may differ by a bit. */
  static double exp(double x) {
    return StrictMath.exp(x);
  }

  /** Writes x with a fixed number of decimals (FIX-1, FIX-2). */
  static String fixed(double x, int digits) {
    if (!Double.isFinite(x)) {
      return Double.toString(x);
    }
    // This constructor keeps the exact value. BigDecimal.valueOf and "%.2f" start from a short
    // decimal form, and so round 1.005 up.
    BigDecimal rounded = new BigDecimal(Math.abs(x)).setScale(digits, RoundingMode.HALF_UP);
    // BigDecimal has no negative zero, so it would drop the sign of -0.00.
    return (x < 0 ? "-" : "") + rounded.toPlainString();
  }

  /** Fills in a template. Some locales would write "%d" in digits of their own (TXT-1). */
  static String format(String template, Object... values) {
    return String.format(Locale.ROOT, template, values);
  }
}
