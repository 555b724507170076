//! The `theory` request: one crowd's solution and, if asked, a whole curve through it.

use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::prior::WorkerPrior;
use crate::theory::{
    Along, Curve, Evolution, Outcome, Parameters, Phase, Solution, Theory, geometric, linear,
};
use crate::{Error, Result};

/// The parameter that varies along a curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum CurveOver {
    /// The noise, in even steps around the thresholds
    Delta,
    /// The tasks per worker, in equal ratios
    Alpha,
    /// The share of non-spammers, in equal ratios
    Mu,
}

/// What to solve.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
pub struct TheoryRequest {
    /// The crowd.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub parameters: Parameters,
    /// Give the whole curve over this parameter
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub curve: Option<CurveOver>,
    /// Where the curve starts
    #[cfg_attr(feature = "cli", arg(long, requires = "curve"))]
    pub from: Option<f64>,
    /// Where the curve ends
    #[cfg_attr(feature = "cli", arg(long, requires = "curve"))]
    pub to: Option<f64>,
    /// How many points the curve has (100 unless given)
    #[cfg_attr(feature = "cli", arg(long, requires = "curve"))]
    pub points: Option<usize>,
}

/// One point of a curve.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "each is a field of a fixed point, named for who reaches it")]
pub struct CurvePoint {
    /// The value of the parameter that varies.
    pub value: f64,
    pub phase: Phase,
    pub amp_error: f64,
    pub informed_error: f64,
    pub bayes_error: f64,
    pub oracle_error: f64,
    pub majority_error: f64,
    pub amp_mse: f64,
    pub informed_mse: f64,
    pub bayes_mse: f64,
    pub amp_m_v: f64,
    pub informed_m_v: f64,
    pub bayes_m_v: f64,
}

/// The answer to a [`TheoryRequest`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TheoryResult {
    /// The solution at the given parameters.
    #[serde(flatten)]
    pub solution: Solution,
    /// The curve, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Vec<CurvePoint>>,
}

/// Solves a crowd.
pub fn theory(request: &TheoryRequest) -> Result<TheoryResult> {
    let theory = Theory::new(&request.parameters)?;
    let curve = request.curve.map(|over| curve(&theory, over, request)).transpose()?;
    Ok(TheoryResult { solution: theory.solution(), curve })
}

fn curve(theory: &Theory, over: CurveOver, request: &TheoryRequest) -> Result<Vec<CurvePoint>> {
    let (allowed, usual) = match over {
        CurveOver::Delta => (Parameters::DELTA, theory.noise_range()),
        CurveOver::Alpha => (Parameters::ALPHA, Parameters::ALPHA.into_inner()),
        CurveOver::Mu => (WorkerPrior::MU, WorkerPrior::MU.into_inner()),
    };
    let from = within("from", request.from.unwrap_or(usual.0), allowed.clone())?;
    let to = within("to", request.to.unwrap_or(usual.1), allowed.clone())?;
    let points = within("points", request.points.unwrap_or(100), 2..=10_000)?;
    let on = |curve: &Curve, value| point(value, &curve.evolution_at(value), &curve.outcome(value));
    match over {
        CurveOver::Delta => {
            Ok(linear(from, to, points).map(|delta| on(&theory.curve, delta)).collect())
        }
        CurveOver::Alpha => {
            let curve = Curve::trace(&theory.evolution, Along::Alpha);
            Ok(geometric(from, to, points).map(|alpha| on(&curve, alpha)).collect())
        }
        CurveOver::Mu if !theory.parameters.workers.uses_mu() => Err(Error::Setting(
            "a table of Gaussians has no μ: ask for the curve over delta or alpha".into(),
        )),
        CurveOver::Mu => geometric(from, to, points)
            .map(|mu| {
                let moved = theory.moved(&theory.parameters.with(|p| p.workers.mu = mu))?;
                Ok(point(mu, &moved.evolution, &moved.outcome))
            })
            .collect(),
    }
}

fn point(value: f64, evolution: &Evolution, outcome: &Outcome) -> CurvePoint {
    let Outcome { phase, amp, informed, bayes, .. } = *outcome;
    CurvePoint {
        value,
        phase,
        amp_error: amp.error,
        informed_error: informed.error,
        bayes_error: bayes.error,
        oracle_error: evolution.oracle_error(),
        majority_error: evolution.majority_error(),
        amp_mse: amp.mse,
        informed_mse: informed.mse,
        bayes_mse: bayes.mse,
        amp_m_v: amp.m_v,
        informed_m_v: informed.m_v,
        bayes_m_v: bayes.m_v,
    }
}
