//! The generator, `exp` and fixed decimals of spec/numerics.md.
//!
//! `f64` arithmetic already follows NUM-1 to NUM-3, as long as nothing calls `mul_add`.

/// The linear congruential generator of GEN-1.
pub struct Generator {
    state: u32,
}

impl Generator {
    pub fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    pub fn state(&self) -> u32 {
        self.state
    }

    /// Takes one step and returns a real in [0, 1) (GEN-2).
    pub fn draw(&mut self) -> f64 {
        // Plain `*` and `+` would panic on overflow in a debug build.
        let product = self.state.wrapping_mul(1_664_525);
        self.state = product.wrapping_add(1_013_904_223);
        f64::from(self.state) / 4_294_967_296.0
    }
}

/// The exponential of EXP-1 and EXP-2. The last bit of `f64::exp` depends on the platform.
pub fn exp(x: f64) -> f64 {
    const TINY: f64 = 1.0 / (1 << 28) as f64;
    const NEAR: f64 = 0.3465735912322998;
    const FAR: f64 = 1.0397205352783203;
    const INV: f64 = std::f64::consts::LOG2_E;
    const LN2HI: f64 = 0.6931471803691238;
    const LN2LO: f64 = 1.9082149292705877e-10;
    const P1: f64 = 0.16666666666666602;
    const P2: f64 = -0.0027777777777015593;
    const P3: f64 = 6.613756321437934e-05;
    const P4: f64 = -1.6533902205465252e-06;
    const P5: f64 = 4.1381367970572385e-08;

    if x.is_nan() {
        return x;
    }
    if x > 709.782712893384 {
        return f64::INFINITY;
    }
    if x < -745.1332191019411 {
        return 0.0;
    }
    if x.abs() < TINY {
        return 1.0 + x;
    }

    let k = if x.abs() < NEAR {
        0
    } else if x.abs() < FAR {
        x.signum() as i32
    } else {
        (INV * x + 0.5 * x.signum()) as i32 // `as` cuts toward zero
    };
    let hi = x - f64::from(k) * LN2HI;
    let lo = f64::from(k) * LN2LO;
    let r = hi - lo;
    let t = r * r;
    let c = r - t * (P1 + t * (P2 + t * (P3 + t * (P4 + t * P5))));
    let y = 1.0 - ((lo - (r * c) / (2.0 - c)) - hi);

    // There is no `ldexp`, so the scaling is split such that only its last product can round.
    match k {
        1024 => (y * 2.0) * power_of_two(1023),
        -1021..=1023 => y * power_of_two(k),
        _ => (y * power_of_two(k + 1000)) * power_of_two(-1000),
    }
}

/// 2^k for k from -1022 to 1023, built from its bits because `powi` does not promise exactness.
fn power_of_two(k: i32) -> f64 {
    f64::from_bits(((k + 1023) as u64) << 52)
}

/// The most decimals that FIX-1 covers.
pub const MAX_DIGITS: usize = 10;

/// Writes x with fixed decimals (FIX-1, FIX-2). `{:.2}` alone would round an exact tie to even,
/// put a sign on -0.0 and write `inf`.
pub fn fixed(x: f64, digits: usize) -> String {
    assert!(digits <= MAX_DIGITS, "too many decimals for FIX-1");
    if x.is_nan() {
        return "NaN".to_string();
    }
    let sign = if x < 0.0 { "-" } else { "" };
    let size = x.abs();
    if size.is_infinite() {
        return format!("{sign}Infinity");
    }

    // Scaling by a power of two is exact, and so is the remainder.
    let scaled = size * power_of_two(digits as i32 + 1);
    let is_tie = scaled % 2.0 == 1.0;
    if !is_tie {
        return format!("{sign}{size:.digits$}");
    }

    // size × 10^digits is (scaled × 5^digits) ÷ 2, a half-integer that can need over 64 bits.
    let n = (scaled as u128 * 5_u128.pow(digits as u32)) / 2 + 1;
    let mut text = format!("{sign}{n:0width$}", width = digits + 1);
    if digits > 0 {
        text.insert(text.len() - digits, '.');
    }
    text
}
