//! Exponentials, logarithms and softmax over whole slices, in single or double precision.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

use wide::{f32x8, f64x4};

/// Rows normalised at a time, so that all three passes find them in the cache.
const BLOCK: usize = 256;

/// `f32` or `f64`.
pub trait Real:
    Copy
    + PartialOrd
    + From<f32>
    + AddAssign
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// Replaces each value by its exponential, kept clear of the slow subnormal numbers.
    fn exp_all(values: &mut [Self]);

    /// Replaces each value by its logarithm.
    fn ln_all(values: &mut [Self]);
}

impl Real for f32 {
    fn exp_all(values: &mut [Self]) {
        map_lanes(values, |x| f32x8::from_array(x).fast_max(f32x8::splat(-60.0)).exp().to_array());
    }

    fn ln_all(values: &mut [Self]) {
        map_lanes(values, |x| f32x8::from_array(x).ln().to_array());
    }
}

impl Real for f64 {
    fn exp_all(values: &mut [Self]) {
        map_lanes(values, |x| f64x4::from_array(x).fast_max(f64x4::splat(-300.0)).exp().to_array());
    }

    fn ln_all(values: &mut [Self]) {
        map_lanes(values, |x| f64x4::from_array(x).ln().to_array());
    }
}

/// Maps the values `N` at a time. Spare lanes hold 1.
#[inline(always)]
pub fn map_lanes<T: Real, const N: usize>(values: &mut [T], map: impl Fn([T; N]) -> [T; N]) {
    let (whole, rest) = values.as_chunks_mut::<N>();
    whole.iter_mut().for_each(|lanes| *lanes = map(*lanes));
    if !rest.is_empty() {
        let padded = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(1.0.into()));
        rest.iter_mut().zip(map(padded)).for_each(|(value, mapped)| *value = mapped);
    }
}

/// Calls `work` with `width`, as a constant for the common widths, so that its loops over a row
/// unroll into SIMD. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn with_width<R>(width: usize, mut work: impl FnMut(usize) -> R) -> R {
    match width {
        2 => work(2),
        3 => work(3),
        4 => work(4),
        5 => work(5),
        8 => work(8),
        _ => work(width),
    }
}

/// The larger of two numbers, in one instruction: `max` pays to treat NaN specially.
#[inline(always)]
pub fn larger<T: Real>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

/// Turns each row of log weights into probabilities.
pub fn softmax_rows<T: Real>(rows: &mut [T], width: usize) {
    with_width(
        width,
        #[inline(always)]
        |width| {
            for block in rows.chunks_mut(BLOCK * width) {
                for row in block.chunks_exact_mut(width) {
                    let top = row.iter().copied().fold(row[0], larger);
                    row.iter_mut().for_each(|x| *x = *x - top);
                }
                T::exp_all(block);
                block.chunks_exact_mut(width).for_each(|row| _ = normalise(row));
            }
        },
    );
}

/// Scales the weights to sum to 1, and returns what they summed to.
#[inline(always)]
pub fn normalise<T: Real>(weights: &mut [T]) -> T {
    let total = weights.iter().fold(0.0.into(), |sum: T, &x| sum + x);
    let scale = T::from(1.0) / total;
    weights.iter_mut().for_each(|x| *x = *x * scale);
    total
}
