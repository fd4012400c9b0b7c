import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The request loop and its tokens (WIRE-1 to WIRE-6). */
final class Protocol {
  private static final int VERSION = 1;

  private final Map<String, Operation> operations = new LinkedHashMap<>();

  @FunctionalInterface
  interface Operation {
    void answer(Request request, Reply reply);
  }

  void register(String name, Operation operation) {
    operations.put(name, operation);
  }

  /** Answers each request in turn until the input ends (WIRE-4). */
  void serve(InputStream in, PrintStream out) throws IOException {
    var reader = new BufferedReader(new InputStreamReader(in, UTF_8));
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      if (!line.isBlank()) {
        out.print(answer(List.of(line.split(" "))));
        out.flush();
      }
    }
  }

  private String answer(List<String> words) {
    String marker = "@lockstep " + words.get(0) + " ";
    try {
      if (words.size() < 2) {
        throw new IllegalArgumentException("the request names no operation");
      }
      var reply = new Reply(marker);
      find(words.get(1)).answer(new Request(words.subList(2, words.size())), reply);
      return reply.text + marker + "end\n";
    } catch (RuntimeException problem) {
      // One bad request must not stop the port (WIRE-6).
      return marker + "error " + problem.toString().replaceAll("\\R", " ") + "\n";
    }
  }

  private Operation find(String name) {
    if (name.equals("hello")) {
      return this::hello;
    }
    Operation operation = operations.get(name);
    if (operation == null) {
      throw new IllegalArgumentException("unknown operation " + name);
    }
    return operation;
  }

  private void hello(Request request, Reply reply) {
    reply.integer("version", VERSION);
    reply.tokens("operations", operations.keySet().stream());
  }

  /** The inputs of one request, by name (WIRE-2). */
  static final class Request {
    private final Map<String, String> values = new HashMap<>();

    private Request(List<String> words) {
      for (String word : words) {
        String[] pair = word.split("=", 2);
        if (pair.length != 2) {
          throw new IllegalArgumentException("expected NAME=VALUE, found " + word);
        }
        values.put(pair[0], pair[1]);
      }
    }

    int integer(String name) {
      return Integer.parseInt(value(name));
    }

    /** For an integer that may not fit an int, such as a seed. */
    long longInteger(String name) {
      return Long.parseLong(value(name));
    }

    double real(String name) {
      return parseReal(value(name));
    }

    int[] integers(String name) {
      return tokens(name).mapToInt(Integer::parseInt).toArray();
    }

    double[] reals(String name) {
      return tokens(name).mapToDouble(Request::parseReal).toArray();
    }

    private Stream<String> tokens(String name) {
      String list = value(name);
      // Splitting an empty string would give one empty token.
      return list.isEmpty() ? Stream.empty() : Arrays.stream(list.split(",", -1));
    }

    private String value(String name) {
      String value = values.get(name);
      if (value == null) {
        throw new IllegalArgumentException("missing input " + name);
      }
      return value;
    }

    private static double parseReal(String token) {
      if (token.length() != 16) {
        throw new IllegalArgumentException("expected 16 hex digits, found " + token);
      }
      return Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(token));
    }
  }

  /** The outputs of one reply, held back until the operation has succeeded (WIRE-3). */
  static final class Reply {
    private final String marker;
    private final StringBuilder text = new StringBuilder();

    private Reply(String marker) {
      this.marker = marker;
    }

    void integer(String name, long value) {
      tokens(name, Stream.of(Long.toString(value)));
    }

    void real(String name, double value) {
      tokens(name, Stream.of(bits(value)));
    }

    void integers(String name, int[] values) {
      tokens(name, Arrays.stream(values).mapToObj(Integer::toString));
    }

    void integers(String name, long[] values) {
      tokens(name, Arrays.stream(values).mapToObj(Long::toString));
    }

    void reals(String name, double[] values) {
      tokens(name, Arrays.stream(values).mapToObj(Reply::bits));
    }

    void lines(String name, List<String> lines) {
      lines.forEach(line -> tokens(name, Stream.of(line)));
    }

    private void tokens(String name, Stream<String> tokens) {
      text.append(marker).append(name);
      tokens.forEachOrdered(token -> text.append(' ').append(token));
      text.append('\n');
    }

    private static String bits(double value) {
      return HexFormat.of().toHexDigits(Double.doubleToLongBits(value));
    }
  }
}
