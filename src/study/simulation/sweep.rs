//! The error of several methods as one setting varies, over many samples.
//!
//! The work is a list of independent jobs, so that any number of threads or Web Workers can share it
//! and give the same numbers.

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::density::MAX_DENSITY_DEGREE;
use super::{DensityEvolution, Over, Player, Score, Trial};
use crate::crowd::{Design, Ensemble, MAX_LISTED, Seed};
use crate::error::within;
use crate::theory::{Theory, linear};
use crate::{Error, Result};

const MAX_SERIES: usize = 24;
const MAX_SAMPLES: usize = 10_000;
/// Messages in density evolution.
const POPULATION: usize = 20_000;
/// About how many values a theory's curve is drawn through.
const CURVE_POINTS: usize = 144;

/// One series at one value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Row {
    /// The value of the setting that varies.
    pub value: f64,
    /// The series's name.
    pub series: String,
    /// The mean share of wrong labels, once a sample is in.
    pub error: Option<f64>,
    /// The standard error of that mean, once two are.
    pub standard_error: Option<f64>,
    /// The samples that are in.
    pub samples: usize,
    /// How many of them converged.
    pub converged: usize,
    /// The error in the dense limit, where theory gives one.
    pub theory: Option<f64>,
    /// BP's error on an endless sparse graph, if that was asked for.
    pub density_evolution: Option<f64>,
}

/// A sweep, and the results that are in.
pub struct Sweep {
    /// The label of the setting that varies.
    pub label: String,
    /// The methods.
    pub series: Vec<Player>,
    /// Each value that has an instance.
    pub points: Vec<(f64, Ensemble)>,
    /// Why each other value was left out.
    pub notes: Vec<String>,
    /// The values that the theory's curves pass through: the points', and more between them.
    fine: Vec<(f64, Ensemble)>,
    curves: OnceLock<Vec<Vec<(f64, f64)>>>,
    seed: u64,
    samples: usize,
    /// For each job, a score for each series that it concerns. Jobs go sample by sample, so that every
    /// point fills in together; density evolution comes last.
    scores: Vec<Vec<Option<Score>>>,
}

impl Sweep {
    /// The most values.
    pub const MAX_POINTS: usize = 200;

    /// Varies one of the usual settings of a design.
    pub fn over(
        over: Over,
        values: &[f64],
        design: &Design,
        series: Vec<Player>,
        samples: usize,
        seed: u64,
    ) -> Result<Self> {
        if let Some(reason) = over.idle(design) {
            return Err(Error::Setting(reason.into()));
        }
        let whole = over.is_whole(design);
        let values: Vec<_> = values.iter().map(|&x| if whole { x.round() } else { x }).collect();
        let design_at = |x: f64| over.set(design, if whole { x.round() } else { x });
        let mut sweep = Self::along(over.names().1, &values, design_at, series, samples, seed)?;
        sweep.fine.retain(|(x, _)| !whole || x.fract() == 0.0);
        Ok(sweep)
    }

    /// Varies anything. Values that no instance can have are left out with a note, unless all are.
    pub fn along(
        label: &str,
        values: &[f64],
        design_at: impl Fn(f64) -> Design,
        series: Vec<Player>,
        samples: usize,
        seed: u64,
    ) -> Result<Self> {
        within("the number of points", values.len(), 1..=Self::MAX_POINTS)?;
        within("the number of series", series.len(), 1..=MAX_SERIES)?;
        within("samples", samples, 1..=MAX_SAMPLES)?;
        let mut values = values.to_vec();
        values.sort_unstable_by(f64::total_cmp);
        values.dedup();
        let (mut points, mut refused) = (Vec::new(), Vec::new());
        let reader = series.iter().find_map(Player::graph_reader);
        for value in values {
            let ensemble = design_at(within("each value", value, -1e9..=1e9)?).ensemble_for(reader);
            let fits = |ensemble: Ensemble| {
                series.iter().try_for_each(|player| player.check(&ensemble)).map(|()| ensemble)
            };
            match ensemble.and_then(fits) {
                Ok(ensemble) => points.push((value, ensemble)),
                Err(error) => refused.push((value, error)),
            }
        }
        let Some(last) = points.last() else { return Err(refused.swap_remove(0).1) };
        let parts = CURVE_POINTS.div_ceil(points.len());
        let between =
            points.windows(2).flat_map(|pair| linear(pair[0].0, pair[1].0, parts + 1).take(parts));
        let fine = between.filter_map(|x| Some((x, design_at(x).ensemble().ok()?)));
        Ok(Self {
            label: label.into(),
            notes: refused
                .iter()
                .map(|(value, error)| format!("{value} is left out: {error}."))
                .collect(),
            fine: fine.chain([last.clone()]).collect(),
            curves: OnceLock::new(),
            scores: vec![Vec::new(); points.len() * samples],
            series,
            points,
            seed,
            samples,
        })
    }

    /// Adds density evolution for each series of one-coin BP, where the graph is sparse.
    pub fn with_density_evolution(mut self) -> Self {
        let evolves = |(_, ensemble): &(f64, Ensemble)| {
            let start = |player| DensityEvolution::new(player, ensemble, 1, self.seed.into());
            self.series.iter().any(|player| start(player).is_some())
        };
        if !self.points.iter().all(evolves) {
            self.notes.push(format!(
                "Density evolution needs one-coin BP, and at most {MAX_DENSITY_DEGREE} answers per worker and per task."
            ));
        }
        self.scores.resize(self.points.len() * (self.samples + 1), Vec::new());
        self
    }

    /// Leaves out the dense limit's theory, which says little of a very sparse graph.
    pub fn without_theory(self) -> Self {
        Self { curves: vec![Vec::new(); self.series.len()].into(), ..self }
    }

    /// How many jobs there are.
    pub fn jobs(&self) -> usize {
        self.scores.len()
    }

    /// How many jobs can run at once in about two gigabytes.
    pub fn most_at_once(&self) -> usize {
        let listed = self.series.iter().any(|player| player.graph_reader().is_some());
        let size = |(_, ensemble): &(f64, Ensemble)| {
            let cells = ensemble.workers as f64 * ensemble.tasks as f64;
            let graph = 40.0 * ensemble.answers().min(MAX_LISTED as f64);
            let nodes = 100.0 * (ensemble.workers + ensemble.tasks) as f64;
            nodes + if listed { graph } else { graph.min(cells / 2.0) }
        };
        (2e9 / self.points.iter().map(size).fold(1.0, f64::max)).clamp(1.0, self.jobs() as f64)
            as usize
    }

    /// Does one job: every series on one instance, or density evolution at one point.
    pub fn run(&self, job: usize) -> Result<Vec<Option<Score>>> {
        let (sample, (_, ensemble)) =
            (job / self.points.len(), &self.points[job % self.points.len()]);
        if sample == self.samples {
            let evolve = |player: &Player| {
                let evolution =
                    DensityEvolution::new(player, ensemble, POPULATION, self.seed.into())?;
                Some(evolution.finish(player.conditions.iterations))
            };
            return Ok(self.series.iter().map(evolve).collect());
        }
        let instance = Arc::new(ensemble.plant(Seed { seed: self.seed, sample: sample as u32 }));
        self.series.iter().map(|player| Ok(Some(Trial::new(player, &instance)?.finish()))).collect()
    }

    /// Keeps a job's result.
    pub fn record(&mut self, job: usize, scores: Vec<Option<Score>>) {
        self.scores[job] = scores;
    }

    /// Does every job, one after another.
    pub fn finish(mut self) -> Result<Self> {
        self.scores = (0..self.jobs()).map(|job| self.run(job)).collect::<Result<_>>()?;
        Ok(self)
    }

    /// The scores that are in of one series at one point, sample by sample.
    pub fn scores(&self, point: usize, series: usize) -> impl Iterator<Item = Score> + Clone {
        (0..self.samples).filter_map(move |sample| self.score(point, sample, series))
    }

    fn score(&self, point: usize, sample: usize, series: usize) -> Option<Score> {
        *self.scores.get(sample * self.points.len() + point)?.get(series)?
    }

    /// For each series, its error in the dense limit against the value, where theory gives one.
    pub fn curves(&self) -> &[Vec<(f64, f64)>] {
        self.curves.get_or_init(|| {
            let mut curves = vec![Vec::new(); self.series.len()];
            let Ok(theory) = Theory::new(&self.points[0].1.parameters()) else { return curves };
            for (curve, player) in curves.iter_mut().zip(&self.series) {
                let at = |(x, ensemble): &(f64, _)| {
                    Some((*x, player.predicted_error(ensemble, &theory)?))
                };
                curve.extend(self.fine.iter().filter_map(at));
            }
            curves
        })
    }

    /// One series at each point.
    pub fn rows(&self, series: usize) -> impl Iterator<Item = Row> + Clone {
        self.points.iter().enumerate().map(move |(point, &(value, _))| {
            let scores = self.scores(point, series);
            let errors = scores.clone().map(|score| score.error);
            let count = errors.clone().count() as f64;
            let mean = errors.clone().sum::<f64>() / count;
            let variance = errors.map(|error| (error - mean).powi(2)).sum::<f64>() / (count - 1.0);
            Row {
                value,
                series: self.series[series].title(),
                error: (count > 0.0).then_some(mean),
                standard_error: (count > 1.0).then(|| (variance / count).sqrt()),
                samples: count as usize,
                converged: scores.filter(|score| score.converged).count(),
                theory: self.curves()[series].iter().find(|at| at.0 == value).map(|at| at.1),
                density_evolution: self.score(point, self.samples, series).map(|score| score.error),
            }
        })
    }
}
