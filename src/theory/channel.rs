//! A prior seen through Gaussian noise: the functions T and G of state evolution.

use std::sync::OnceLock;

use super::polynomial::Polynomial;
use super::quadrature::{explained_variance, extent};
use crate::prior::{Component, Mixture};

/// Enough doublings to pass any signal-to-noise ratio that valid parameters give.
const OCTAVES: usize = 80;

/// For B = x·x⁰ + √x·W, the overlap E f(x, B)² and its integral F = E log Z(x, B).
///
/// The part of the overlap that the signal adds, divided by x, is fitted by one polynomial for each
/// doubling of x, when first needed. Values are good to about 1e-11 of the prior's variance.
#[derive(Debug)]
pub struct Channel {
    prior: Mixture,
    centred: Vec<Component>,
    mean: f64,
    variance: f64,
    /// The first piece covers 0 to here.
    knee: f64,
    pieces: Vec<OnceLock<Piece>>,
}

#[derive(Debug)]
struct Piece {
    gain: Polynomial,
    /// Makes the pieces' antiderivatives meet.
    constant: f64,
}

impl Channel {
    /// The channel of a prior.
    pub fn new(prior: Mixture) -> Self {
        let (mean, variance) = (prior.mean(), prior.variance());
        let centre = |c: &Component| Component { mean: c.mean - mean, ..*c };
        let centred: Vec<_> = prior.components().iter().map(centre).collect();
        let knee = (1.0 / (16.0 * extent(&centred))).min(1e6);
        // Weights such as 0.3 and 0.1 cancel only up to rounding.
        let mean = if mean.abs() < 1e-12 * variance.sqrt() { 0.0 } else { mean };
        let pieces = std::iter::repeat_with(OnceLock::new).take(OCTAVES).collect();
        Self { prior, centred, mean, variance, knee, pieces }
    }

    /// The prior.
    pub fn prior(&self) -> &Mixture {
        &self.prior
    }

    /// The prior's mean, which is exactly 0 where only rounding says otherwise.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The overlap with no noise: E x⁰².
    pub fn ceiling(&self) -> f64 {
        self.mean * self.mean + self.variance
    }

    /// Below this signal-to-noise ratio the overlap is close to linear.
    pub(super) fn knee(&self) -> f64 {
        self.knee
    }

    /// E f(x, B)², for `x` ≥ 0.
    pub fn overlap(&self, x: f64) -> f64 {
        self.mean * self.mean + (x * self.piece_at(x).gain.at(x)).clamp(0.0, self.variance)
    }

    /// The overlap and its derivative.
    pub(super) fn overlap_and_slope(&self, x: f64) -> (f64, f64) {
        let gain = &self.piece_at(x).gain;
        (self.overlap(x), gain.at(x) + x * gain.slope(x))
    }

    /// E log Z(x, B), whose derivative is half the overlap.
    pub fn log_partition(&self, x: f64) -> f64 {
        let piece = self.piece_at(x);
        (self.mean * self.mean * x + (piece.constant + piece.gain.moment(x))) / 2.0
    }

    fn piece_at(&self, x: f64) -> &Piece {
        let octave = libm::ilogb(x / self.knee).clamp(-1, OCTAVES as i32 - 2) + 1;
        self.piece(octave as usize)
    }

    fn piece(&self, octave: usize) -> &Piece {
        self.pieces[octave].get_or_init(|| {
            let end = self.knee * 2f64.powi(octave as i32);
            let start = if octave == 0 { 0.0 } else { end / 2.0 };
            let gain = Polynomial::fit(start, end, |x| explained_variance(&self.centred, x) / x);
            let below = octave.checked_sub(1).map(|octave| self.piece(octave));
            let so_far = below.map_or(0.0, |piece| piece.constant + piece.gain.moment(start));
            Piece { constant: so_far - gain.moment(start), gain }
        })
    }
}
