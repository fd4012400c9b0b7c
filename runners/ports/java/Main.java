import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;

/** Serves the protocol, or prints the lesson that the argument names. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    // System.out encodes text by the locale, and would print "?" for a euro sign (TXT-1).
    var out = new PrintStream(System.out, true, UTF_8);
    if (args.length == 0) {
      protocol().serve(System.in, out);
      return;
    }
    String lesson = String.join(" ", args);
    switch (lesson) {
      // region: lessons
      case "accuracy-lies" -> AccuracyLies.print(out);
      case "error-table" -> ErrorTable.print(out);
      // endregion: lessons
      default -> {
        System.err.println("unknown lesson: " + lesson);
        System.exit(2);
      }
    }
  }

  private static Protocol protocol() {
    var protocol = new Protocol();
    protocol.register("draws", Main::draws);
    protocol.register("exp", Main::exp);
    protocol.register("fixed", Main::fixed);
    // region: lessons
    LessonOperations.register(protocol);
    // endregion: lessons
    return protocol;
  }

  private static void draws(Protocol.Request in, Protocol.Reply out) {
    var generator = new Numerics.Generator(in.longInteger("seed"));
    int count = in.integer("count");
    long[] states = new long[count];
    double[] draws = new double[count];
    for (int i = 0; i < count; i++) {
      draws[i] = generator.draw();
      states[i] = generator.state();
    }
    out.integers("states", states);
    out.reals("draws", draws);
  }

  private static void exp(Protocol.Request in, Protocol.Reply out) {
    out.reals("y", Arrays.stream(in.reals("x")).map(Numerics::exp).toArray());
  }

  private static void fixed(Protocol.Request in, Protocol.Reply out) {
    int digits = in.integer("digits");
    double[] values = in.reals("x");
    out.lines("text", Arrays.stream(values).mapToObj(x -> Numerics.fixed(x, digits)).toList());
  }
}
