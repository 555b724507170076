//! The hard phase as a crowd loses its symmetry.

use crate::Result;
use crate::theory::{Theory, Thresholds, linear};

/// What is out of balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bias {
    /// β: one class is commoner than the other.
    Labels,
    /// λ: the honest and the contrary workers differ in number.
    Workers,
}

/// The thresholds of a symmetric crowd as one share moves away from ½, on both sides.
pub fn hard_band(theory: &Theory, bias: Bias) -> Result<Vec<(f64, Thresholds)>> {
    let reach = if bias == Bias::Labels { 0.15 } else { 0.5 };
    let mut band = Vec::new();
    for share in linear(0.5 - reach, 0.5, 31) {
        let parameters = theory.parameters.with(|parameters| match bias {
            Bias::Labels => parameters.beta = share,
            Bias::Workers => parameters.workers.lambda = share,
        });
        band.push((share, theory.moved(&parameters)?.phases.thresholds));
    }
    let mirrored: Vec<_> = band.iter().rev().skip(1).map(|&(share, t)| (1.0 - share, t)).collect();
    band.extend(mirrored);
    Ok(band)
}
