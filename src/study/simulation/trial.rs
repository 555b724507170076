//! One method on one planted instance, measured against the truth.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Player, Start};
use crate::Result;
use crate::crowd::{BitSigns, Instance, Stream};
use crate::infer::{Bp, Estimate, Method, Problem, Run, Settings, Setup, StopReason, oracle};
use crate::theory::Overlap;

/// An expected label this close to 0 is a tie, and counts as half an error.
const TIE: f64 = 1e-9;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Score {
    /// The share of labels that are wrong, with ties split.
    pub error: f64,
    /// The iterations done.
    pub iterations: usize,
    /// Whether it stopped because nothing changed.
    pub converged: bool,
}

/// A run at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    /// The share of labels that are wrong.
    pub error: f64,
    /// How the expected labels stand to the true ones.
    pub labels: Overlap,
    /// −1 if the estimates are scored with their global sign turned, else 1.
    pub sign: f64,
}

/// A run on a planted instance.
pub struct Trial {
    /// Who runs.
    pub player: Player,
    /// On what.
    pub instance: Arc<Instance>,
    /// Before the first iteration, and after each that [`Trial::step`] did.
    pub history: Vec<Snapshot>,
    run: Run,
    up_to_sign: bool,
}

impl Trial {
    /// Starts the run, or says why the method does not fit.
    pub fn new(player: &Player, instance: &Arc<Instance>) -> Result<Self> {
        player.check(&instance.ensemble)?;
        Ok(Self::of_run(start(player, instance)?, player, instance))
    }

    /// The same for AMP or BP alone, so that a small Wasm module can leave the other methods out.
    pub fn of_messages(player: &Player, instance: &Arc<Instance>) -> Result<Self> {
        let start = Some(first_beliefs(player, instance)?);
        let setup = Setup { start, ..player.conditions.setup(&instance.ensemble)? };
        let solver = match (player.method, instance.bits()) {
            (Method::Bp, _) => {
                Box::new(Bp::new(&Problem::new(instance.answers()?.clone()), &setup))
            }
            (method, Some(bits)) => setup.start_on(method, BitSigns::from(bits.clone()))?,
            (method, None) => setup.start_on(method, instance.answers()?.clone())?,
        };
        Ok(Self::of_run(Run::new(solver, player.conditions.stopping()?), player, instance))
    }

    fn of_run(run: Run, player: &Player, instance: &Arc<Instance>) -> Self {
        let mut trial = Self {
            run,
            up_to_sign: player.is_up_to_sign(&instance.ensemble),
            player: player.clone(),
            instance: instance.clone(),
            history: Vec::new(),
        };
        trial.history.push(trial.snapshot());
        trial
    }

    /// Does and records one iteration unless the run has ended, and says whether it now has.
    pub fn step(&mut self) -> Option<StopReason> {
        if self.run.stop_reason().is_none() {
            self.run.step();
            self.history.push(self.snapshot());
        }
        self.run.stop_reason()
    }

    /// Runs to the end, without recording the way.
    pub fn finish(mut self) -> Score {
        self.run.finish();
        self.score()
    }

    /// Why the run has ended, if it has.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.run.stop_reason()
    }

    /// The run after its last recorded iteration.
    pub fn latest(&self) -> Snapshot {
        self.history[self.history.len() - 1]
    }

    /// The result so far.
    pub fn score(&self) -> Score {
        let converged = self.stop_reason() == Some(StopReason::Converged);
        Score { error: self.snapshot().error, iterations: self.run.iterations(), converged }
    }

    fn snapshot(&self) -> Snapshot {
        let means = self.run.estimate().means();
        let miss = |margin: f64| f64::from(margin <= TIE) + f64::from(margin < -TIE);
        let misses = means.iter().zip(self.instance.signs()).map(|(mean, sign)| miss(mean * sign));
        let error = misses.sum::<f64>() / (2 * means.len()) as f64;
        let Overlap { m, q } = Overlap::between(&means, self.instance.signs());
        if !self.up_to_sign {
            return Snapshot { error, labels: Overlap { m, q }, sign: 1.0 };
        }
        Snapshot {
            error: error.min(1.0 - error),
            labels: Overlap { m: m.abs(), q },
            sign: m.signum(),
        }
    }

    /// Each worker's estimated θ, with the sign that is scored, if the method estimates it.
    pub fn reliabilities(&self) -> Option<Vec<f64>> {
        let scale = self.latest().sign / self.instance.ensemble.n.sqrt();
        let accuracies = self.run.solver().accuracies()?;
        Some(accuracies.into_iter().map(|accuracy| scale * (2.0 * accuracy - 1.0)).collect())
    }

    /// The mean square error of those estimates.
    pub fn reliability_error(&self) -> Option<f64> {
        let pairs = self.reliabilities()?.into_iter().zip(self.instance.thetas());
        let squares: f64 = pairs.map(|(estimate, truth)| (estimate - truth).powi(2)).sum();
        Some(squares / self.instance.ensemble.workers as f64)
    }

    /// Half the log-odds of each task's label being +1, with the sign that is scored.
    pub fn fields(&self) -> Vec<f64> {
        let (estimate, sign) = (self.run.estimate(), self.latest().sign);
        let field = |p: &[f64]| sign * (p[1].max(1e-300) / p[0].max(1e-300)).ln() / 2.0;
        estimate.probabilities.chunks(2).map(field).collect()
    }
}

fn start(player: &Player, instance: &Instance) -> Result<Run> {
    let (conditions, ensemble) = (&player.conditions, &instance.ensemble);
    let problem = || instance.answers().map(|answers| Problem::new(answers.clone()));
    let bits = instance.bits().cloned().map(BitSigns::from);
    let Some(method) = player.runs() else {
        let accuracies: Vec<_> =
            instance.reliabilities.iter().map(|&r| ensemble.accuracies(r)).collect();
        let estimate = match bits {
            Some(bits) => oracle::given(bits, &accuracies, ensemble.beta),
            None => oracle::given(instance.answers()?.clone(), &accuracies, ensemble.beta),
        };
        return Ok(Run::new(Box::new(estimate), conditions.stopping()?));
    };
    let informed = player.start() != Start::Uninformed;
    let (setup, stopping) = match &player.settings {
        Some(settings) if !informed => return settings.start(&problem()?),
        Some(settings) => (settings.setup(&problem()?)?, settings.stopping()?),
        None if method == Method::Auto => return Settings::default().start(&problem()?),
        None => (conditions.setup(ensemble)?, conditions.stopping()?),
    };
    // AMP and BP start as state evolution does. The others start from the vote, as in their sources.
    let first = (informed || player.passes_messages()).then(|| first_beliefs(player, instance));
    let setup = Setup { start: first.transpose()?, ..setup };
    let solver = match bits {
        Some(bits) if player.graph_reader().is_none() => setup.start_on(method, bits)?,
        _ => setup.start(method, &problem()?)?,
    };
    Ok(Run::new(solver, stopping))
}

/// The truth for a share of the tasks. The rest get the prior's mean and a nudge of ±1/√M, which is
/// as sure as a random guess deserves to be, and lets a symmetric run leave zero.
fn first_beliefs(player: &Player, instance: &Instance) -> Result<Estimate> {
    let (revealed, beta) =
        (player.conditions.revealed(), player.conditions.assumed(&instance.ensemble)?.beta);
    let mut rng = instance.seed.stream(Stream::Start);
    let nudge = (instance.labels.len() as f64).sqrt().recip();
    let belief = |label: f64| {
        let guess = 1.0 - 2.0 * beta + if rng.random() { nudge } else { -nudge };
        if rng.random::<f64>() < revealed { label } else { guess.clamp(-1.0, 1.0) }
    };
    Ok(Estimate::from_means(&instance.signs().map(belief).collect::<Vec<_>>()))
}
