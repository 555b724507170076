//! The instances that a user can ask for, and what to try when there is no such instance.

use serde::{Deserialize, Serialize};

use super::ensemble::{Ensemble, Graph};
use crate::error::within;
use crate::prior::Mixture;
use crate::theory::{Parameters, normal_tail};
use crate::{Error, Result};

/// The most workers, and the most tasks.
const MAX_NODES: usize = 2_000_000;
const MAX_PER_TASK: usize = 1000;
/// The share of a prior's Gaussians that may be clipped.
const CLIPPED: f64 = 1e-3;

/// A planted crowd, as a user states it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
pub struct Design {
    /// The priors, α and Δ.
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub parameters: Parameters,
    /// N, the number of workers
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().workers))]
    pub workers: usize,
    /// M, the number of tasks, in place of the number of workers
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "workers"))]
    pub tasks: Option<usize>,
    /// ρ, the share of the tasks that a worker leaves unanswered
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 0.0, conflicts_with = "degree"))]
    pub rho: f64,
    /// d, the mean number of answers per worker, in place of ρ; r on a regular graph
    #[cfg_attr(feature = "cli", arg(long))]
    pub degree: Option<f64>,
    /// l, the answers per task: makes the graph (l, r)-regular, and α = r/l
    #[cfg_attr(feature = "cli", arg(long))]
    pub per_task: Option<usize>,
    /// n, in place of Δ: a worker is right with probability (1 + √n·θ)/2
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "delta"))]
    pub n: Option<f64>,
    /// Draw each worker's sensitivity and specificity separately
    #[cfg_attr(feature = "cli", arg(long))]
    pub two_coins: bool,
}

impl Default for Design {
    fn default() -> Self {
        Self::dense(Parameters::default(), 2000)
    }
}

/// The nearest value of one setting that works.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Remedy {
    /// The setting's name in a request or a link.
    pub setting: &'static str,
    /// Its value.
    pub value: f64,
}

/// Why no instance has these settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Impasse {
    /// The cause, as a sentence without its full stop.
    pub cause: String,
    /// Changes that each remove it.
    pub remedies: Vec<Remedy>,
}

impl Design {
    /// Every one of `workers` answers every task.
    pub fn dense(parameters: Parameters, workers: usize) -> Self {
        let (tasks, degree, per_task, n) = (None, None, None, None);
        Self { parameters, workers, tasks, rho: 0.0, degree, per_task, n, two_coins: false }
    }

    /// Checks every value, and that such an instance can exist and be held.
    pub fn ensemble(&self) -> Result<Ensemble> {
        let ensemble = self.shape(self.parameters.priors()?.0)?;
        let Some(mut message) = ensemble.obstacle() else { return Ok(ensemble) };
        for (index, Remedy { setting, value }) in self.remedies(&ensemble).into_iter().enumerate() {
            message += if index == 0 { ". The nearest that works is " } else { ", or " };
            message += &format!("{setting} = {value}");
        }
        Err(Error::Setting(message))
    }

    /// Why [`Design::ensemble`] refuses, if it does, in parts that a page can offer one by one.
    pub fn impasse(&self) -> Option<Impasse> {
        match self.parameters.priors().and_then(|(prior, _)| self.shape(prior)) {
            Ok(shape) => {
                Some(Impasse { cause: shape.obstacle()?, remedies: self.remedies(&shape) })
            }
            Err(error) => Some(Impasse { cause: error.to_string(), remedies: Vec::new() }),
        }
    }

    /// The sizes and the scale that the settings imply, possible or not.
    fn shape(&self, prior: Mixture) -> Result<Ensemble> {
        let Parameters { beta, alpha, delta, .. } = self.parameters;
        within("ρ (rho)", self.rho, 0.0..=0.999_999)?;
        let count = |name, value| within(name, value, 1..=u32::MAX as usize / 2).map(|n| n as f64);
        let tasks = self.tasks.map(|tasks| count("M (tasks)", tasks)).transpose()?;
        let workers = count("N (workers)", self.workers)?;
        let (workers, tasks, graph) = match (self.per_task, self.degree) {
            (Some(per_task), Some(degree)) if degree.fract() == 0.0 => {
                let l = within("l (per_task)", per_task, 1..=MAX_PER_TASK)? as f64;
                let r = within("r (degree)", degree, 1.0..=MAX_NODES as f64)?;
                // Both sides must count the same answers, so the sizes round up to where they can.
                let common = common_divisor(l, r);
                let units = tasks.map_or(workers * common / l, |tasks| tasks * common / r);
                let units = units.ceil().max(common);
                (units * l / common, units * r / common, Graph::Regular { per_task })
            }
            (Some(_), _) => {
                let cause =
                    "a regular graph needs r (degree), a whole number of answers per worker";
                return Err(Error::Setting(cause.into()));
            }
            (None, degree) => {
                let workers = tasks.map_or(workers, |tasks| (tasks / alpha).round().max(1.0));
                let tasks = tasks.unwrap_or((alpha * workers).round().max(1.0));
                let degree = degree.map(|d| within("d (degree)", d, 0.01..=1e9)).transpose()?;
                let density = degree.map_or(1.0 - self.rho, |degree| degree / tasks);
                (workers, tasks, Graph::Random { density })
            }
        };
        // Through `u32`, so that absurd sizes saturate alike on every platform.
        let (workers, tasks) = (workers as u32 as usize, tasks as u32 as usize);
        let (two_coins, family) = (self.two_coins, self.parameters.workers.clone());
        let mut ensemble =
            Ensemble { workers, tasks, graph, n: 1.0, prior, beta, two_coins, family };
        ensemble.n = match self.n {
            Some(n) => within("n", n, 1e-9..=1e9)?,
            None => ensemble.delta() / within("Δ (delta)", delta, Parameters::DELTA)?,
        };
        Ok(ensemble)
    }

    /// For each setting that could remove the obstacle alone, its nearest value that does.
    fn remedies(&self, refused: &Ensemble) -> Vec<Remedy> {
        type Change = fn(&mut Design, f64);
        let size: (_, _, Change) = match self.tasks {
            Some(tasks) => ("tasks", tasks as f64, |design, x| design.tasks = Some(x as usize)),
            None => ("workers", self.workers as f64, |design, x| design.workers = x as usize),
        };
        let scale: (_, _, Change) = match self.n {
            Some(n) => ("n", n, |design, x| design.n = Some(x)),
            None => ("delta", self.parameters.delta, |design, x| design.parameters.delta = x),
        };
        let degree: (_, _, Change) =
            ("degree", refused.degree(), |design, x| design.degree = Some(x));
        let settings = [Some(scale), self.degree.map(|_| degree), Some(size)];
        let nearest = |(setting, from, change): (&'static str, f64, Change)| {
            let mut design = self.clone();
            let whole = !matches!(setting, "n" | "delta");
            let value = round_numbers_around(from, whole).find(|&value| {
                change(&mut design, value);
                design
                    .shape(refused.prior.clone())
                    .is_ok_and(|ensemble| ensemble.obstacle().is_none())
            })?;
            Some(Remedy { setting, value })
        };
        settings.into_iter().flatten().filter_map(nearest).collect()
    }
}

impl Ensemble {
    fn obstacle(&self) -> Option<String> {
        let Self { workers, tasks, .. } = self;
        if self.density() > 1.0 {
            return Some(format!("a worker cannot answer {:.0} of {tasks} tasks", self.degree()));
        }
        if *workers.max(tasks) > MAX_NODES || !self.fits_in_memory() {
            let degree = self.degree();
            return Some(format!(
                "{workers} workers who each answer {degree:.0} of {tasks} tasks need too much memory"
            ));
        }
        let bound = (1.0 + 1e-12) / self.n.sqrt();
        exceeds(&self.prior, bound).then(|| {
            format!(
                "no instance has this little noise: a worker is right with probability \
                 (1 + √n·θ)/2, so n = {:.3} allows |θ| up to {bound:.3}, and the prior goes further",
                self.n
            )
        })
    }
}

/// Whether an atom lies beyond ±`bound`, or too much of the Gaussians' mass to clip.
fn exceeds(prior: &Mixture, bound: f64) -> bool {
    let (mut gaussian, mut beyond) = (0.0, 0.0);
    for part in prior.components() {
        if part.variance > 0.0 {
            let tail = |distance: f64| normal_tail(distance / part.variance.sqrt());
            gaussian += part.weight;
            beyond += part.weight * (tail(bound - part.mean) + tail(bound + part.mean));
        } else if part.mean.abs() > bound {
            return true;
        }
    }
    beyond > CLIPPED * gaussian
}

/// The numbers of three significant digits from 1e-9 to 1e7, the nearest in ratio to `centre` first.
fn round_numbers_around(centre: f64, whole: bool) -> impl Iterator<Item = f64> {
    let decade = |power: i32| {
        let scale = 10_u64.pow(power.unsigned_abs()) as f64;
        (100..1000).map(f64::from).map(move |x| if power < 0 { x / scale } else { x * scale })
    };
    let numbers = (-11..5).flat_map(decade).filter(|x| !whole || x.fract() == 0.0);
    let mut numbers: Vec<_> = numbers.map(|x| ((x / centre).max(centre / x), x)).collect();
    numbers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    numbers.into_iter().map(|(_, x)| x)
}

fn common_divisor(a: f64, b: f64) -> f64 {
    if b == 0.0 { a } else { common_divisor(b, a % b) }
}
