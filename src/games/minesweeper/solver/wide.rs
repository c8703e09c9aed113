//! A non-negative float with a far larger range: a 100x100 board has 10^2000 arrangements.

use std::ops::{Add, AddAssign, Mul};

/// `mantissa * STEP^exponent`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide {
    mantissa: f64,
    exponent: i32,
}

/// 2^256. Mantissas stay within a factor of this of one, so that products cannot overflow.
const STEP: f64 = f64::from_bits((1023 + 256) << 52);

impl Wide {
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: 0 };
    pub const ONE: Self = Self { mantissa: 1.0, exponent: 0 };

    /// `value` must be finite.
    pub fn new(value: f64) -> Self {
        Self::ONE.with(value, 0)
    }

    fn with(self, mut mantissa: f64, exponent: i32) -> Self {
        let mut exponent = self.exponent + exponent;
        while mantissa > STEP {
            mantissa /= STEP;
            exponent += 1;
        }
        while mantissa < 1.0 / STEP && mantissa > 0.0 {
            mantissa *= STEP;
            exponent -= 1;
        }
        Self { mantissa, exponent }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// The quotient. It is zero only if `self` is, so that a tiny risk is never taken for none.
    pub fn over(self, whole: Self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        (self.mantissa / whole.mantissa * STEP.powi(self.exponent - whole.exponent)).max(1e-300)
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.with(self.mantissa * other.mantissa, other.exponent)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self.exponent == other.exponent {
            return self.with(self.mantissa + other.mantissa, 0);
        }
        let is_larger = other.is_zero() || !self.is_zero() && self.exponent > other.exponent;
        let (large, small) = if is_larger { (self, other) } else { (other, self) };
        let scale = STEP.powi((small.exponent - large.exponent).min(0));
        large.with(large.mantissa + small.mantissa * scale, 0)
    }
}

impl AddAssign for Wide {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reaches_far_past_a_float() {
        let huge = (0..10).fold(Wide::ONE, |product, _| product * Wide::new(1e250));
        assert!(((huge + huge + Wide::ONE + Wide::ZERO).over(huge) - 2.0).abs() < 1e-12);
        assert!(Wide::ONE.over(huge) > 0.0);
        assert_eq!((Wide::ZERO * huge).over(huge), 0.0);
    }
}
