# frozen_string_literal: true

# The arithmetic that every port shares, bit for bit. It knows no lesson.
module Numerics
  # A linear congruential generator (GEN-1, GEN-2).
  class Generator
    MODULUS = 2**32

    attr_reader :state

    def initialize(seed)
      @state = seed
    end

    def draw
      @state = (@state * 1_664_525 + 1_013_904_223) % MODULUS # Integers never wrap by themselves
      @state.to_f / MODULUS
    end
  end

  # The bounds of EXP-1.
  OVERFLOW = 709.782712893384
  UNDERFLOW = -745.1332191019411
  TINY = 1.0 / 2**28

  # The constants of EXP-2.
  NEAR = 0.3465735912322998
  FAR = 1.0397205352783203
  INV = 1.4426950408889634
  LN2HI = 0.6931471803691238
  LN2LO = 1.9082149292705877e-10
  P1 = 0.16666666666666602
  P2 = -0.0027777777777015593
  P3 = 6.613756321437934e-05
  P4 = -1.6533902205465252e-06
  P5 = 4.1381367970572385e-08

  module_function

  # Dividing two Integers would floor, and would raise on 0 / 0 where NUM-3 wants NaN.
  def divide(numerator, denominator) = numerator.to_f / denominator

  # Math.exp is the platform's, and platforms differ in the last bit (EXP-1, EXP-2).
  def exp(x)
    return x if x.nan?
    return Float::INFINITY if x > OVERFLOW
    return 0.0 if x < UNDERFLOW

    size = x.abs
    return 1.0 + x if size < TINY

    sign = x < 0.0 ? -1.0 : 1.0
    k =
      if size < NEAR
        0
      elsif size < FAR
        sign.to_i
      else
        (INV * x + 0.5 * sign).to_i
      end
    hi = x - LN2HI * k
    lo = LN2LO * k
    r = hi - lo
    t = r * r
    c = r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))))
    y = 1.0 - ((lo - (r * c) / (2.0 - c)) - hi)
    return Math.ldexp(y, k) if k >= -1021

    # The result may be subnormal. Let one product round it, whatever the platform's ldexp does.
    Math.ldexp(y, k + 1000) * Math.ldexp(1.0, -1000)
  end

  # Neither format("%.2f") nor Float#round follows FIX-1, so round the exact Rational value.
  def fixed(x, digits)
    return x.to_s unless x.finite? # Ruby spells NaN and the infinities as FIX-2 does

    text = (x.abs.to_r * 10**digits).round(half: :up).to_s.rjust(digits + 1, "0")
    text = "#{text[...-digits]}.#{text[-digits..]}" if digits.positive?
    x.negative? ? "-#{text}" : text
  end
end
