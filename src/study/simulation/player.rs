//! A method as it enters a simulation, and what theory expects of it.

use serde::{Deserialize, Serialize};

use super::{Conditions, Start};
use crate::Result;
use crate::crowd::Ensemble;
use crate::infer::{Method, Model, Settings};
use crate::theory::{Mismatch, Overlap, Priors, Theory};

/// One runner of a race, or one series of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Player {
    /// Its name in a legend; by default, the method's and the start's.
    pub name: Option<String>,
    /// The method.
    pub method: Method,
    /// Whether it is, in place of a method, the oracle that knows every worker's reliability.
    pub oracle: bool,
    /// Runs as `aggregate` would with these, told nothing of the crowd. Of the rest, only the name
    /// and the start then count.
    pub settings: Option<Settings>,
    /// How the method runs.
    #[serde(flatten)]
    pub conditions: Conditions,
}

impl Default for Player {
    fn default() -> Self {
        Method::Amp.into()
    }
}

impl From<Method> for Player {
    fn from(method: Method) -> Self {
        Self {
            name: None,
            method,
            oracle: false,
            settings: None,
            conditions: Conditions::default(),
        }
    }
}

impl From<Settings> for Player {
    fn from(settings: Settings) -> Self {
        Self { settings: Some(settings), ..Self::default() }
    }
}

impl Player {
    /// The oracle.
    pub fn oracle() -> Self {
        Self { oracle: true, ..Self::default() }
    }

    /// With another start.
    pub fn starting(mut self, start: Start) -> Self {
        self.conditions.start = start;
        self
    }

    /// With another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The method that runs, unless it is the oracle.
    pub fn runs(&self) -> Option<Method> {
        (!self.oracle)
            .then(|| self.settings.as_ref().map_or(self.method, |settings| settings.method))
    }

    /// The start, for a method that takes one.
    pub fn start(&self) -> Start {
        match self.runs() {
            None | Some(Method::Majority | Method::Auto) => Start::Uninformed,
            _ => self.conditions.start,
        }
    }

    /// Its name in a legend or a table.
    pub fn title(&self) -> String {
        let start = match self.start() {
            Start::Uninformed => "",
            Start::Partial => ", partly informed",
            Start::Informed => ", informed",
        };
        let bare =
            self.passes_messages() && self.method == Method::Amp && self.conditions.no_onsager;
        let term = if bare { " without Onsager" } else { "" };
        let usual = || format!("{}{term}{start}", self.runs().map_or("oracle", Method::title));
        self.name.clone().unwrap_or_else(usual)
    }

    /// The method's name, if it needs the answers as a graph, and not only their products.
    pub fn graph_reader(&self) -> Option<&'static str> {
        let by_products = |method: &Method| {
            let plain_amp =
                *method == Method::Amp && self.conditions.model != Some(Model::Evidence);
            self.settings.is_none()
                && (plain_amp || matches!(method, Method::Spectral | Method::Majority))
        };
        self.runs().filter(|method| !by_products(method)).map(Method::title)
    }

    /// Says why it cannot run on such instances, without drawing one.
    pub fn check(&self, ensemble: &Ensemble) -> Result<()> {
        self.conditions.setup(ensemble)?;
        self.conditions.stopping()?;
        self.graph_reader().map_or(Ok(()), |reader| ensemble.check_listed(reader))
    }

    /// Whether it is AMP or BP, with the priors that its conditions state.
    pub(super) fn passes_messages(&self) -> bool {
        self.settings.is_none() && matches!(self.runs(), Some(Method::Amp | Method::Bp))
    }

    /// Whether the labels can be found only up to a global sign, so that the better sign is scored.
    pub fn is_up_to_sign(&self, ensemble: &Ensemble) -> bool {
        let assumes = self.settings.is_none() && self.method.has_coins();
        let blind = assumes && self.conditions.assumed(ensemble).is_ok_and(|p| p.are_symmetric());
        !self.oracle && (blind || truth(ensemble).are_symmetric())
    }

    /// The state evolution that it follows, if any, and the overlap that it starts from.
    pub fn evolution(&self, ensemble: &Ensemble) -> Option<(Mismatch, Overlap)> {
        let one_coin =
            !ensemble.two_coins && self.conditions.model.is_none_or(|m| m == Model::OneCoin);
        let assumed = self
            .conditions
            .assumed(ensemble)
            .ok()
            .filter(|_| one_coin && self.passes_messages())?;
        // A label that is not revealed starts at the assumed mean, with a chance overlap of 1/M.
        let (share, guess) = (self.conditions.revealed(), 1.0 - 2.0 * assumed.beta);
        let mixed = |x: f64| share + (1.0 - share) * (x + 1.0 / ensemble.tasks as f64).min(1.0);
        let start =
            Overlap { m: mixed(guess * (1.0 - 2.0 * ensemble.beta)), q: mixed(guess * guess) };
        let (alpha, delta) = (ensemble.alpha(), ensemble.delta());
        Some((Mismatch { truth: truth(ensemble), assumed, alpha, delta }, start))
    }

    /// The final error in the dense limit, where theory gives one. `theory` is any with the same
    /// priors, or nearly, whose integrals are reused.
    pub fn predicted_error(&self, ensemble: &Ensemble, theory: &Theory) -> Option<f64> {
        let parameters = ensemble.parameters();
        let error = if let Some((mismatch, start)) = self.evolution(ensemble) {
            let outcome = || theory.outcome_at(&parameters).ok();
            match (mismatch.assumed == mismatch.truth, self.start()) {
                (true, Start::Uninformed) => outcome()?.amp.error,
                (true, Start::Informed) => outcome()?.informed.error,
                _ => mismatch.settle(start).error,
            }
        } else {
            let evolution =
                || theory.evolution_at(&parameters).ok().filter(|_| !ensemble.two_coins);
            match self.runs() {
                None => evolution()?.oracle_error(),
                Some(Method::Majority) => evolution()?.majority_error(),
                _ => return None,
            }
        };
        Some(if self.is_up_to_sign(ensemble) { error.min(1.0 - error) } else { error })
    }
}

fn truth(ensemble: &Ensemble) -> Priors {
    Priors { workers: ensemble.prior.clone(), beta: ensemble.beta }
}
