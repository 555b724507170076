//! The workers' side of BP, four answers at a time.
//!
//! Each answer multiplies the prior by a factor 1 + x₀θ₀ + x₁θ₁. The posterior takes them all, and each
//! message divides one out. With one coin, x₁ is 0.

use wide::f64x4;

use super::scaled;
use crate::infer::simd::normalise;
use crate::prior::{AccuracyPrior, Node, Quadrature, Slope};

/// Answers that one vector holds.
pub const LANES: usize = 4;
/// So many vectors of factors, each at least 2e-6, cannot underflow.
const SAFE_RUN: usize = 8;
/// A node with less of the posterior moves no message, even with a factor of 2e-6 divided out.
const NEGLIGIBLE: f64 = 1e-24;

/// One worker at a time: the answers' factors, and the posterior that they give.
pub struct Worker {
    /// The prior.
    pub quadrature: Quadrature,
    /// Each answer's x₀ and x₁. Spare lanes hold 0, which is a factor of 1.
    pub factors: Vec<[f64x4; 2]>,
    /// The posterior on the quadrature's nodes.
    pub posterior: Vec<f64>,
    units: Vec<i32>,
    /// The nodes that matter, weighted by the posterior.
    likely: Vec<Node>,
}

/// What a worker's answers say of the worker.
pub struct Integral {
    /// The posterior mean of θ on each class.
    pub theta: [f64; 2],
    mass: f64,
    log_scale: f64,
}

impl Integral {
    /// The log of the prior mean of the product of the factors.
    pub fn log_mass(&self) -> f64 {
        self.mass.ln() + self.log_scale
    }
}

#[inline(always)]
fn factor<const TWO_COINS: bool>(x: &[f64x4; 2], theta: [f64; 2]) -> f64x4 {
    let first = x[0] * theta[0] + 1.0;
    if TWO_COINS { first + x[1] * theta[1] } else { first }
}

impl Worker {
    pub fn new(prior: &AccuracyPrior, two_coins: bool) -> Self {
        Self {
            quadrature: Quadrature::new(prior, two_coins),
            factors: Vec::new(),
            posterior: Vec::new(),
            units: Vec::new(),
            likely: Vec::new(),
        }
    }

    /// Finds the posterior, which was last `near` these values.
    #[inline(always)]
    pub fn integrate<const TWO_COINS: bool>(&mut self, degree: usize, near: [f64; 2]) -> Integral {
        let factors = &self.factors[..];
        let nodes = self.quadrature.nodes(degree, near, |theta| slope::<TWO_COINS>(factors, theta));
        self.posterior.resize(nodes.len(), 0.0);
        self.units.resize(nodes.len(), 0);
        for ((mass, units), node) in self.posterior.iter_mut().zip(&mut self.units).zip(nodes) {
            *mass = 1.0;
            scaled::multiply(mass, node.weight, |taken| *units += taken);
            for run in factors.chunks(SAFE_RUN) {
                let terms = run.iter().map(|x| factor::<TWO_COINS>(x, node.theta));
                let product = terms.fold(f64x4::ONE, |product, term| product * term);
                scaled::multiply(mass, product.reduce_mul(), |taken| *units += taken);
            }
        }
        let log_scale = scaled::align(&mut self.posterior, &mut self.units);
        let mass = normalise(&mut self.posterior);
        let mut theta = [0.0; 2];
        self.likely.clear();
        for (node, &weight) in nodes.iter().zip(&self.posterior) {
            theta = [0, 1].map(|class| theta[class] + weight * node.theta[class]);
            // A spammer adds nothing to the sums in `odds`.
            if weight > NEGLIGIBLE && node.theta != [0.0; 2] {
                self.likely.push(Node { weight, ..*node });
            }
        }
        Integral { theta, mass, log_scale }
    }

    /// For four answers, the chance of each if it is right over its chance if it is wrong, going by
    /// the worker's other answers.
    #[inline(always)]
    pub fn odds<const TWO_COINS: bool>(&self, x: &[f64x4; 2]) -> f64x4 {
        let (mut first, mut second) = (f64x4::ZERO, f64x4::ZERO);
        for node in &self.likely {
            let share = node.weight / factor::<TWO_COINS>(x, node.theta);
            first += share * node.theta[0];
            if TWO_COINS {
                second += share * node.theta[1];
            }
        }
        // The shares times their factors sum to 1, which gives the sum of the shares.
        let total = 1.0 - x[0] * first - x[1] * second;
        if !TWO_COINS {
            return (total + first) / (total - first);
        }
        let said_one = x[1].simd_gt(x[0]);
        (total + said_one.select(second, first)) / (total - said_one.select(first, second))
    }
}

fn slope<const TWO_COINS: bool>(factors: &[[f64x4; 2]], theta: [f64; 2]) -> Slope {
    let mut sums = [f64x4::ZERO; 5];
    for x in factors {
        let inverse = 1.0 / factor::<TWO_COINS>(x, theta);
        let [u, v] = x.map(|x| x * inverse);
        sums.iter_mut().zip([u, v, u * u, v * v, u * v]).for_each(|(sum, term)| *sum += term);
    }
    let [g0, g1, h0, h1, coupling] = sums.map(f64x4::reduce_add);
    Slope { gradient: [g0, g1], curvature: [h0, h1], coupling }
}
