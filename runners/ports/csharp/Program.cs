using System.Text;

namespace Lockstep;

static class Program
{
    static int Main(string[] args)
    {
        // Console.Out would take its encoding from the locale (TXT-1).
        var utf8 = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false);
        using var input = new StreamReader(Console.OpenStandardInput(), utf8);
        using var output = new StreamWriter(Console.OpenStandardOutput(), utf8) { NewLine = "\n" };

        switch (args)
        {
            case []:
                Protocol.Serve(Operations(), input, output);
                return 0;
            // region: lessons
            case ["accuracy-lies"]:
                AccuracyLies.Print(output);
                return 0;
            case ["error-table"]:
                ErrorTable.Print(output);
                return 0;
            // endregion: lessons
            default:
                Console.Error.WriteLine($"unknown lesson: {string.Join(' ', args)}");
                return 2;
        }
    }

    static Dictionary<string, Operation> Operations()
    {
        var operations = new Dictionary<string, Operation>
        {
            ["draws"] = Draws,
            ["exp"] = Exp,
            ["fixed"] = Fixed,
        };
        // region: lessons
        LessonOperations.AddTo(operations);
        // endregion: lessons
        return operations;
    }

    static void Draws(Request request, Reply reply)
    {
        var generator = new Generator(request.UInt("seed"));
        var draws = new double[request.Int("count")];
        var states = new long[draws.Length];
        for (int i = 0; i < draws.Length; i++)
        {
            draws[i] = generator.Draw();
            states[i] = generator.State;
        }
        reply.Ints("states", states);
        reply.Reals("draws", draws);
    }

    static void Exp(Request request, Reply reply) =>
        reply.Reals("y", request.Reals("x").Select(Numerics.Exp));

    static void Fixed(Request request, Reply reply)
    {
        int digits = request.Int("digits");
        reply.Lines("text", request.Reals("x").Select(x => Numerics.Fixed(x, digits)));
    }
}
