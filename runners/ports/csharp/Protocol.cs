using System.Globalization;

namespace Lockstep;

/// <summary>Answers one request by adding outputs to the reply.</summary>
delegate void Operation(Request request, Reply reply);

/// <summary>The named inputs of a request (WIRE-1, WIRE-2).</summary>
sealed class Request
{
    readonly Dictionary<string, string> inputs = [];

    public Request(IEnumerable<string> words)
    {
        foreach (string word in words)
        {
            if (word.Split('=', 2) is not [string name, string value])
            {
                throw new FormatException($"expected NAME=VALUE, got {word}");
            }
            inputs[name] = value;
        }
    }

    public int Int(string name) => int.Parse(Value(name), CultureInfo.InvariantCulture);

    public uint UInt(string name) => uint.Parse(Value(name), CultureInfo.InvariantCulture);

    public double Real(string name) => ParseReal(Value(name));

    public int[] Ints(string name) =>
        Array.ConvertAll(Tokens(name), token => int.Parse(token, CultureInfo.InvariantCulture));

    public double[] Reals(string name) => Array.ConvertAll(Tokens(name), ParseReal);

    string Value(string name) =>
        inputs.GetValueOrDefault(name) ?? throw new FormatException($"missing input {name}");

    string[] Tokens(string name) => Value(name).Split(',', StringSplitOptions.RemoveEmptyEntries);

    static double ParseReal(string token) =>
        token.Length == 16
            ? BitConverter.UInt64BitsToDouble(Convert.ToUInt64(token, 16))
            : throw new FormatException($"expected 16 hex digits, got {token}");
}

/// <summary>The outputs of a reply, held back until the whole answer is known (WIRE-3).</summary>
sealed class Reply
{
    readonly List<string> outputs = [];

    public IReadOnlyList<string> Outputs => outputs;

    public void Int(string name, long value) => Ints(name, [value]);

    public void Real(string name, double value) => Reals(name, [value]);

    public void Ints(string name, IEnumerable<int> values) =>
        Ints(name, values.Select(value => (long)value));

    public void Ints(string name, IEnumerable<long> values) =>
        Words(name, values.Select(value => value.ToString(CultureInfo.InvariantCulture)));

    public void Reals(string name, IEnumerable<double> values) =>
        Words(name, values.Select(value => $"{BitConverter.DoubleToUInt64Bits(value):x16}"));

    public void Words(string name, IEnumerable<string> words) =>
        outputs.Add(string.Join(' ', words.Prepend(name)));

    public void Lines(string name, IEnumerable<string> lines) =>
        outputs.AddRange(lines.Select(line => $"{name} {line}"));
}

static class Protocol
{
    /// <summary>Answers requests until the input ends (WIRE-4).</summary>
    public static void Serve(
        Dictionary<string, Operation> operations, TextReader input, TextWriter output)
    {
        while (input.ReadLine() is string line)
        {
            string[] words = line.Split(' ', StringSplitOptions.RemoveEmptyEntries);
            if (words.Length == 0)
            {
                continue;
            }
            foreach (string text in Answer(operations, words[1..]))
            {
                output.WriteLine($"@lockstep {words[0]} {text}");
            }
            output.Flush();
        }
    }

    static string[] Answer(Dictionary<string, Operation> operations, string[] words)
    {
        string name = words.FirstOrDefault("");
        if (name == "hello")
        {
            return ["version 1", $"operations {string.Join(' ', operations.Keys)}", "end"];
        }
        if (!operations.TryGetValue(name, out Operation? operation))
        {
            return [$"error unknown operation {name}"];
        }
        try
        {
            var reply = new Reply();
            operation(new Request(words[1..]), reply);
            return [.. reply.Outputs, "end"];
        }
        catch (Exception error)
        {
            // One bad request must not end the port (WIRE-6).
            return [$"error {error.Message.ReplaceLineEndings(" ")}"];
        }
    }
}
