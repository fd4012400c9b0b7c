using System.Globalization;
using System.Numerics;

namespace Lockstep;

/// <summary>The seeded generator. A class, so that all who draw share one state.</summary>
sealed class Generator(uint seed)
{
    public uint State { get; private set; } = seed;

    /// <summary>A real in [0, 1) (GEN-2).</summary>
    public double Draw()
    {
        // An unchecked uint wraps, which is the "mod 2^32" of GEN-1.
        State = unchecked(State * 1664525 + 1013904223);
        return State / 4294967296.0;
    }
}

static class Numerics
{
    const double Tiny = 1.0 / (1 << 28);
    const double Near = 0.3465735912322998;
    const double Far = 1.0397205352783203;
    const double Inv = 1.4426950408889634;
    const double Ln2Hi = 0.6931471803691238;
    const double Ln2Lo = 1.9082149292705877e-10;
    const double P1 = 0.16666666666666602;
    const double P2 = -0.0027777777777015593;
    const double P3 = 6.613756321437934e-05;
    const double P4 = -1.6533902205465252e-06;
    const double P5 = 4.1381367970572385e-08;

    /// <summary>EXP-1. Math.Exp calls the platform's library, whose last bit varies.</summary>
    public static double Exp(double x) => x switch
    {
        double.NaN => double.NaN,
        > 709.782712893384 => double.PositiveInfinity,
        < -745.1332191019411 => 0,
        > -Tiny and < Tiny => 1 + x,
        _ => ExpByReduction(x),
    };

    /// <summary>EXP-2. The JIT does not fuse a product with a sum unless asked (NUM-1).</summary>
    static double ExpByReduction(double x)
    {
        int sign = x < 0 ? -1 : 1;
        int k = Math.Abs(x) switch
        {
            < Near => 0,
            < Far => sign,
            _ => (int)(Inv * x + 0.5 * sign),
        };
        double hi = x - k * Ln2Hi;
        double lo = k * Ln2Lo;
        double r = hi - lo;
        double t = r * r;
        double c = r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))));
        double y = 1 - ((lo - (r * c) / (2 - c)) - hi);

        // 2^k is not always a real, so scale in steps of which only the last can round.
        return k switch
        {
            < -1021 => y * PowerOfTwo(k + 1000) * PowerOfTwo(-1000),
            1024 => y * 2 * PowerOfTwo(1023),
            _ => y * PowerOfTwo(k),
        };
    }

    static double PowerOfTwo(int k) => BitConverter.Int64BitsToDouble((k + 1023L) << 52);

    /// <summary>FIX-1 and FIX-2. ToString("F2") treats exact ties and -0.0 otherwise.</summary>
    public static string Fixed(double x, int digits)
    {
        if (!double.IsFinite(x))
        {
            return double.IsNaN(x) ? "NaN" : x > 0 ? "Infinity" : "-Infinity";
        }
        string text = RoundScaled(Math.Abs(x), digits)
            .ToString(CultureInfo.InvariantCulture)
            .PadLeft(digits + 1, '0');
        if (digits > 0)
        {
            text = text.Insert(text.Length - digits, ".");
        }
        return x < 0 ? "-" + text : text;
    }

    /// <summary>The integer nearest to size × 10^digits, the larger one on a tie.</summary>
    static BigInteger RoundScaled(double size, int digits)
    {
        // Doubling is exact, so this finds size as a fraction with nothing lost.
        BigInteger denominator = 1;
        while (!double.IsInteger(size))
        {
            size *= 2;
            denominator *= 2;
        }
        BigInteger numerator = new BigInteger(size) * BigInteger.Pow(10, digits);
        return (2 * numerator + denominator) / (2 * denominator);
    }
}
