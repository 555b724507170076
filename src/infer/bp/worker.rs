//! The workers' side of BP, four answers at a time.
//!
//! Each answer multiplies the prior by a factor 1 + x₀θ₀ + x₁θ₁. The posterior takes them all, and each
//! message divides one out. With one coin, x₁ is 0.

use wide::f64x4;

use super::edges::{Block, LANES, Span};
use super::scaled;
use super::tasks::Tasks;
use crate::infer::Setup;
use crate::infer::simd::normalise;
use crate::prior::{Quadrature, Slope};

/// A node with less of the posterior moves no message, even with a factor of 2e-6 divided out.
const NEGLIGIBLE: f64 = 1e-24;

/// One worker at a time: the answers' factors, and the posterior that they give.
pub struct Worker {
    quadrature: Quadrature,
    damping: f64,
    /// So many factors can be multiplied without rescaling.
    safe_count: usize,
    /// Each answer's x₀ and x₁. Spare lanes hold 0, which is a factor of 1.
    factors: Vec<[f64x4; 2]>,
    /// The posterior on the quadrature's nodes.
    posterior: Vec<f64>,
    units: Vec<i32>,
    /// The nodes that matter: θ, and θ times its posterior.
    likely: Vec<[[f64; 2]; 2]>,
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

/// The factors of a block's answers, going by each task's other answers.
#[inline(always)]
fn hear<const TWO_COINS: bool>(block: &Block, tasks: &Tasks) -> [f64x4; 2] {
    let [a, b, c, d] = block.slots;
    let belief = f64x4::from_array([tasks.odds(a), tasks.odds(b), tasks.odds(c), tasks.odds(d)]);
    let (sent, given) = (f64x4::from_array(block.odds), belief.simd_eq(belief));
    let lean = (belief - sent) / (belief + sent);
    if !TWO_COINS {
        return [lean & given, f64x4::ZERO];
    }
    let sign = f64x4::from_array(block.slots.map(|slot| f64::from(2 * (slot & 1)) - 1.0));
    [((lean - sign) * 0.5) & given, ((lean + sign) * 0.5) & given]
}

impl Worker {
    pub fn new(setup: &Setup, two_coins: bool) -> Self {
        Self {
            quadrature: Quadrature::new(&setup.prior, two_coins),
            damping: setup.damping,
            safe_count: scaled::safe_count(1.0 / setup.prior.margin()),
            factors: Vec::new(),
            posterior: Vec::new(),
            units: Vec::new(),
            likely: Vec::new(),
        }
    }

    /// Hears from a worker's tasks, and finds the worker's posterior.
    #[inline(always)]
    pub fn integrate<const TWO_COINS: bool>(
        &mut self,
        span: &Span,
        blocks: &[Block],
        tasks: &Tasks,
    ) -> Integral {
        if self.factors.len() < blocks.len() {
            self.factors.resize(blocks.len(), Default::default());
        }
        for (x, block) in self.factors.iter_mut().zip(blocks) {
            *x = hear::<TWO_COINS>(block, tasks);
        }
        let factors = &self.factors[..blocks.len()];
        let likelihood = |theta| slope::<TWO_COINS>(factors, theta);
        let nodes = self.quadrature.nodes(span.degree as usize, span.theta, likelihood);
        self.posterior.resize(nodes.len(), 0.0);
        self.units.resize(nodes.len(), 0);
        for ((posterior, units), node) in self.posterior.iter_mut().zip(&mut self.units).zip(nodes)
        {
            let mut mass = 1.0;
            scaled::multiply(&mut mass, node.weight, |taken| *units += taken);
            // A spammer's factors are all 1.
            let mut rest = if node.theta == [0.0; 2] { &[] } else { factors };
            while !rest.is_empty() {
                let run;
                (run, rest) = rest.split_at(rest.len().min(self.safe_count / LANES));
                let terms = run.iter().map(|x| factor::<TWO_COINS>(x, node.theta));
                let product = terms.fold(f64x4::ONE, |product, term| product * term);
                scaled::multiply(&mut mass, product.reduce_mul(), |taken| *units += taken);
            }
            *posterior = mass;
        }
        let log_scale = scaled::align(&mut self.posterior, &mut self.units);
        let mass = normalise(&mut self.posterior);
        let mut theta = [0.0; 2];
        self.likely.clear();
        for (node, &weight) in nodes.iter().zip(&self.posterior) {
            let moment = [weight * node.theta[0], weight * node.theta[1]];
            theta = [theta[0] + moment[0], theta[1] + moment[1]];
            if weight > NEGLIGIBLE && node.theta != [0.0; 2] {
                self.likely.push([node.theta, moment]);
            }
        }
        Integral { theta, mass, log_scale }
    }

    /// Replaces the messages of the worker last integrated.
    #[inline(always)]
    pub fn send<const TWO_COINS: bool>(&mut self, blocks: &mut [Block]) {
        self.quadrature.observe(&self.posterior);
        for (block, x) in blocks.iter_mut().zip(&self.factors) {
            let (mut right, mut wrong) = self.chances::<TWO_COINS>(x);
            if self.damping > 0.0 {
                let old = f64x4::from_array(block.odds);
                let kept = self.damping / (1.0 - self.damping) * (right + wrong) / (old + 1.0);
                (right, wrong) = (right + kept * old, wrong + kept);
            }
            block.odds = (right / wrong).to_array();
        }
    }

    /// Up to scale, the chance of each of four answers if it is right and if it is wrong, going by the
    /// worker's other answers.
    #[inline(always)]
    fn chances<const TWO_COINS: bool>(&self, x: &[f64x4; 2]) -> (f64x4, f64x4) {
        // The posterior means of θ over the factor, on a common denominator, since division is slow.
        let (mut first, mut second, mut scale) = (f64x4::ZERO, f64x4::ZERO, f64x4::ONE);
        let mut rest = &self.likely[..];
        loop {
            let run;
            (run, rest) = rest.split_at(rest.len().min(self.safe_count));
            for &[theta, moment] in run {
                let factor = factor::<TWO_COINS>(x, theta);
                first = first * factor + scale * moment[0];
                if TWO_COINS {
                    second = second * factor + scale * moment[1];
                }
                scale *= factor;
            }
            if rest.is_empty() {
                break;
            }
            (first, second, scale) = (first / scale, second / scale, f64x4::ONE);
        }
        // The posterior sums to 1, which gives the mean of 1 over the factor.
        let total = scale - x[0] * first;
        if !TWO_COINS {
            return (total + first, total - first);
        }
        let (total, said_one) = (total - x[1] * second, x[1].simd_gt(x[0]));
        (total + said_one.select(second, first), total - said_one.select(first, second))
    }

    /// Ends a sweep.
    pub fn refit(&mut self) {
        self.quadrature.refit();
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
