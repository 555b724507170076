//! Variational mean field (Liu, Peng and Ihler 2012), for any number of classes.
//!
//! Each worker keeps a whole Beta, or a Dirichlet for each class. An answer weighs exp E log q in the
//! exact form, and E q to first order, which is EM with one more imagined answer of each kind.

use super::alternation::{Alternation, Smoothing};
use super::{Form, Problem, Setup};

pub(super) fn start(problem: &Problem, setup: &Setup) -> Alternation {
    let (right, wrong) = setup.prior.shapes();
    let weigh = (setup.form == Form::Exact).then_some(exp_digamma as fn(f64) -> f64);
    Alternation::new(problem, setup, Smoothing { right, wrong, weigh })
}

/// exp ψ(x), to 1e-10, by the recurrence up to 8 and then the asymptotic series. It stays positive.
fn exp_digamma(mut x: f64) -> f64 {
    let (mut numerator, mut denominator) = (0.0, 1.0);
    while x < 8.0 {
        (numerator, denominator) = (numerator * x + denominator, denominator * x);
        x += 1.0;
    }
    let y = 1.0 / (x * x);
    let series = 0.5 / x + y * (1.0 / 12.0 - y * (1.0 / 120.0 - y * (1.0 / 252.0 - y / 240.0)));
    x * (-(series + numerator / denominator).min(300.0)).exp()
}
