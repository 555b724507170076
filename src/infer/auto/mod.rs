//! The default method. It tests whether the workers err independently, and trusts the model that
//! explains them if they do. If not, or if it cannot tell, it averages several models and tempers
//! their confidence. `docs/auto.md` gives the reasons and the constants.

mod coin;
mod colours;
mod confusion;
mod counts;
mod crowd;
mod fit;
mod held_out;
mod survey;
mod verdict;
mod weighted;

use coin::Coin;
use confusion::{Confusion, Shares};
use crowd::Crowd;
use fit::{Fit, Trust};
use held_out::Sample;
use survey::{Survey, USUAL_ACCURACY};
use verdict::{Evidence, Verdict};
use weighted::Weighted;

use super::{Estimate, Problem, Solver};

/// The most sweeps of one model. Subtypes go on drifting after these, but change few labels.
const MOST_SWEEPS: usize = 25;
/// A model has settled when the mean change in a task's belief is less than this.
const SETTLED: f32 = 3e-4;
/// The subtypes of each class, in a job of two classes.
const SUBTYPES: usize = 4;
/// A job counts as one of two classes if they hold this share of the votes.
const TWO_CLASSES: f32 = 0.95;
/// By how many tasks the gold labels must contradict the crowd more than they bear it out, for the
/// crowd to be read backwards. One that errs on 15% of tasks does that once in 1,000 jobs.
const CONTRADICTIONS: f32 = 3.5;

/// The default method, part of the way through.
pub struct Auto {
    crowd: Crowd,
    stage: Stage,
    /// Sweeps of the model at hand.
    sweeps: usize,
    trust: Trust,
    notes: Vec<String>,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each fit")]
enum Stage {
    /// Fits without the gold labels, to see whether they bear the crowd out.
    Sign(Coin),
    Confusion(Survey, Confusion<1>),
    /// Holds the last stage's model, unless the classes were too many for it.
    Coin(Survey, Option<Confusion<1>>, Coin),
    /// Fits the models in turn, and averages the first `settled` of them.
    Average {
        models: Vec<Box<dyn Fit>>,
        settled: usize,
    },
}

impl Auto {
    /// No job takes more iterations: there are at most five models.
    pub const MOST_ITERATIONS: usize = 5 * MOST_SWEEPS + 1;

    /// Starts from the vote.
    pub fn new(problem: &Problem) -> Self {
        let (crowd, stage) = (Crowd::new(problem), Stage::chosen(None));
        let mut auto = Self { crowd, stage, sweeps: 0, trust: Trust::default(), notes: Vec::new() };
        let answers = &auto.crowd.answers;
        let has_gold = auto.crowd.gold.iter().any(Option::is_some);
        let overlap = answers.workers() > 1 && answers.count() > answers.tasks();
        let labels = &answers.by_task().labels;
        if labels.iter().all(|&label| label == labels[0]) || !(overlap || has_gold) {
            auto.notes.push(Verdict::Unlearnable.note(""));
        } else if has_gold && answers.classes() == 2 {
            auto.stage = Stage::Sign(Coin::new(&auto.crowd, false));
        } else {
            auto.stage = auto.first_model();
        }
        auto
    }

    fn first_model(&self) -> Stage {
        let survey = Survey::new(&self.crowd);
        if self.crowd.answers.classes() > Confusion::<1>::MOST_CLASSES {
            return Stage::Coin(survey, None, Coin::new(&self.crowd, true));
        }
        let confusion = Confusion::new(&self.crowd, &survey, Shares::Learnt);
        Stage::Confusion(survey, confusion)
    }

    /// What follows a stage whose model has settled.
    fn after(&mut self, stage: Stage) -> Stage {
        match stage {
            Stage::Sign(coin) => {
                self.fix_sign(&coin);
                self.first_model()
            }
            Stage::Confusion(survey, confusion) => {
                Stage::Coin(survey, Some(confusion), Coin::new(&self.crowd, true))
            }
            Stage::Coin(survey, confusion, coin) => self.choose(&survey, confusion, coin),
            Stage::Average { models, settled } => Stage::Average { models, settled: settled + 1 },
        }
    }

    fn fix_sign(&mut self, coin: &Coin) {
        let contradiction = |(task, gold): (usize, &Option<u8>)| {
            let (class, mut row) = (usize::from((*gold)?), [0.0; 2]);
            coin.probabilities(&self.crowd, task, Trust::Full, &mut row);
            Some(1.0 - 2.0 * row[class])
        };
        let net: f32 = self.crowd.gold.iter().enumerate().filter_map(contradiction).sum();
        if net > CONTRADICTIONS {
            self.crowd.reverse();
            let note = "The gold labels show that the crowd is mostly wrong, so its consensus is \
                read backwards. Check that the two files name the classes in the same way.";
            self.notes.push(note.into());
        }
    }

    fn choose(&mut self, survey: &Survey, confusion: Option<Confusion<1>>, coin: Coin) -> Stage {
        let (crowd, sample) = (&self.crowd, Sample::new(&self.crowd));
        let evidence = sample.check(&coin).map(|check| Evidence {
            coin: check,
            confusion: confusion.as_ref().and_then(|model| sample.check(model)),
            bias: sample.bias(&coin),
            workers_per_answer: crowd.answers.workers() as f64 / crowd.answers.count() as f64,
        });
        let verdict = evidence.as_ref().map_or(Verdict::Untested, |all| Verdict::new(&sample, all));
        self.trust = match (verdict, evidence) {
            (Verdict::OneCoin | Verdict::Confusion, _) => Trust::Full,
            (_, Some(all)) => Trust::from_measured(all.confusion.unwrap_or(all.coin).temper),
            (_, None) => Trust::default(),
        };
        let two_classes = survey.two_commonest() >= TWO_CLASSES
            && crowd.answers.classes() <= Confusion::<SUBTYPES>::MOST_CLASSES;
        let (stage, averaged) = match (verdict, confusion) {
            (Verdict::OneCoin, _) => (Stage::chosen(Some(Box::new(coin))), ""),
            (Verdict::Confusion, Some(model)) => (Stage::chosen(Some(Box::new(model))), ""),
            (_, None) => {
                let models: Vec<Box<dyn Fit>> =
                    vec![Box::new(coin), Box::new(Weighted::new(crowd))];
                (Stage::Average { models, settled: 1 }, "a one-coin model and a weighted vote")
            }
            _ if two_classes => {
                let model =
                    |shares| Box::new(Confusion::<SUBTYPES>::new(crowd, survey, shares)) as _;
                let models = vec![model(Shares::Learnt), model(Shares::Voted)];
                let names = "two models that sort each class's tasks into kinds, and learn how \
                    each worker does on each kind";
                (Stage::Average { models, settled: 0 }, names)
            }
            (_, Some(learnt)) => {
                let even = Confusion::<1>::new(crowd, survey, Shares::Even);
                let models: Vec<Box<dyn Fit>> =
                    vec![Box::new(learnt), Box::new(even), Box::new(Weighted::new(crowd))];
                let names =
                    "a weighted vote and two models of the classes that each worker confuses";
                (Stage::Average { models, settled: 1 }, names)
            }
        };
        self.notes.push(verdict.note(averaged));
        stage
    }
}

impl Stage {
    fn chosen(model: Option<Box<dyn Fit>>) -> Self {
        let models = Vec::from_iter(model);
        Self::Average { settled: models.len(), models }
    }

    /// The model that is being fitted, unless all are done.
    fn at_hand(&mut self) -> Option<&mut dyn Fit> {
        match self {
            Self::Sign(coin) | Self::Coin(.., coin) => Some(coin),
            Self::Confusion(_, confusion) => Some(confusion),
            Self::Average { models, settled } => Some(models.get_mut(*settled)?.as_mut()),
        }
    }

    /// The models that speak for the estimate so far.
    fn models(&self) -> Vec<&dyn Fit> {
        match self {
            Self::Confusion(_, model) | Self::Coin(_, Some(model), _) => vec![model],
            Self::Sign(coin) | Self::Coin(.., coin) => vec![coin],
            Self::Average { models, settled } => {
                models.iter().take(settled + 1).map(AsRef::as_ref).collect()
            }
        }
    }
}

impl Solver for Auto {
    /// One sweep of one model. The change is infinite until the last model has settled, since the
    /// next may change any label.
    fn step(&mut self) -> f64 {
        if let Some(model) = self.stage.at_hand() {
            self.sweeps += 1;
            if model.sweep(&self.crowd) < SETTLED || self.sweeps == MOST_SWEEPS {
                let stage = std::mem::replace(&mut self.stage, Stage::chosen(None));
                (self.stage, self.sweeps) = (self.after(stage), 0);
            }
        }
        self.stage.at_hand().map_or(0.0, |_| f64::INFINITY)
    }

    fn estimate(&self) -> Estimate {
        let (crowd, models) = (&self.crowd, self.stage.models());
        let mut row = vec![0.0; crowd.answers.classes()];
        let mut estimate = crowd.estimate(|task, sum| {
            if models.is_empty() {
                doubtful_vote(crowd, task, sum);
            }
            for model in &models {
                model.probabilities(crowd, task, self.trust, &mut row);
                sum.iter_mut().zip(&row).for_each(|(sum, probability)| *sum += probability);
            }
        });
        estimate.notes.clone_from(&self.notes);
        if !matches!(&self.stage, Stage::Average { models, settled } if *settled == models.len()) {
            estimate.notes.push("The fit was stopped early, so the labels are provisional.".into());
        }
        estimate
    }
}

/// The mean, over a task's answers, of what each would say if it had the usual accuracy.
fn doubtful_vote(crowd: &Crowd, task: usize, weights: &mut [f32]) {
    let right = USUAL_ACCURACY as f32;
    let wrong = (1.0 - right) / (weights.len() - 1).max(1) as f32;
    weights.fill(wrong * crowd.answers.by_task().degree(task) as f32);
    crowd
        .camps(task)
        .for_each(|(class, camp)| weights[class] += (right - wrong) * camp.len() as f32);
}
