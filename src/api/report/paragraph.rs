//! A paragraph for a paper's methods section.

use serde::Serialize;

use crate::api::Job;
use crate::chart::significant;
use crate::infer::{Method, Model};
use crate::study::{Agreement, Statistic, Tally};
use crate::table::wording::counted;

/// A work as it is cited, and as it is listed.
type Source = (&'static str, &'static str);

const DAWID: Source = (
    "Dawid & Skene, 1979",
    "Dawid, A. P., & Skene, A. M. (1979). Maximum likelihood estimation of observer error-rates using the EM algorithm. Journal of the Royal Statistical Society C, 28(1), 20–28.",
);
const FLEISS: Source = (
    "Fleiss, 1971",
    "Fleiss, J. L. (1971). Measuring nominal scale agreement among many raters. Psychological Bulletin, 76(5), 378–382.",
);
const GHOSH: Source = (
    "Ghosh et al., 2011",
    "Ghosh, A., Kale, S., & McAfee, P. (2011). Who moderates the moderators? Crowdsourcing abuse detection in user-generated content. Proceedings of the 12th ACM Conference on Electronic Commerce, 167–176.",
);
const KARGER: Source = (
    "Karger et al., 2011",
    "Karger, D. R., Oh, S., & Shah, D. (2011). Iterative learning for reliable crowdsourcing systems. Advances in Neural Information Processing Systems, 24, 1953–1961.",
);
const KRIPPENDORFF: Source = (
    "Krippendorff, 2004",
    "Krippendorff, K. (2004). Content analysis: An introduction to its methodology (2nd ed.). Sage.",
);
const LIU: Source = (
    "Liu et al., 2012",
    "Liu, Q., Peng, J., & Ihler, A. T. (2012). Variational inference for crowdsourcing. Advances in Neural Information Processing Systems, 25, 692–700.",
);
const SCHMIDT: Source = (
    "Schmidt & Zdeborová, 2020",
    "Schmidt, C., & Zdeborová, L. (2020). Dense limit of the Dawid–Skene model for crowdsourcing and regions of sub-optimality of message passing algorithms. Journal of Physics A, 53(12), 124001.",
);
const WELINDER: Source = (
    "Welinder et al., 2010",
    "Welinder, P., Branson, S., Belongie, S., & Perona, P. (2010). The multidimensional wisdom of crowds. Advances in Neural Information Processing Systems, 23, 2424–2432.",
);

/// What was done, in the words of a paper.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Paragraph {
    /// The paragraph.
    pub text: String,
    /// The works that it cites, in alphabetical order.
    pub references: Vec<String>,
}

impl Paragraph {
    pub(super) fn new(job: &Job, agreement: &Agreement) -> Self {
        let (fit, mut references) = (job.view(), Vec::new());
        let mut cite = |(citation, reference): Source| {
            references.push(reference.to_string());
            citation
        };
        let answers = &job.problem.answers;
        let workers =
            (0..answers.workers()).filter(|&worker| answers.by_worker().degree(worker) > 0);
        let mut text = format!(
            "The data comprise {} from {} on {} ({} per task on average), in {}.",
            counted(answers.count(), "answer"),
            counted(workers.count(), "worker"),
            counted(fit.answered().count(), "task"),
            significant(fit.answers_per_task(), 3),
            counted(job.classes.len(), "class"),
        );
        if let Some(nominal) = written(&agreement.alpha_nominal) {
            text += &format!(" Krippendorff's α ({}) was {nominal}", cite(KRIPPENDORFF));
            if let Some(ordinal) =
                written(&agreement.alpha_ordinal).filter(|_| job.classes.len() > 2)
            {
                text += &format!(" with the nominal metric and {ordinal} with the ordinal one");
            }
            if let Some(kappa) = written(&agreement.kappa) {
                text += &format!(", and Fleiss' κ ({}) was {kappa}", cite(FLEISS));
            }
            let resamples = counted(Agreement::RESAMPLES, "resample");
            text +=
                &format!("; intervals are bootstrap percentiles from {resamples} of the tasks.");
        }
        let (method, source) = describe(job.settings.method);
        text += &format!(
            " Labels were inferred with crowdphase {}, by {method}",
            env!("CARGO_PKG_VERSION")
        );
        text.extend(source.map(|source| format!(" ({})", cite(source))));
        text += match job.settings.model {
            _ if !job.settings.method.has_coins() => ".",
            Model::Evidence => {
                ", with one or two accuracies for each worker, as the evidence favoured."
            }
            Model::OneCoin => ", with one accuracy for each worker.",
            Model::TwoCoin => ", with a confusion matrix for each worker.",
        };
        let gold = job.problem.gold.iter().flatten().count();
        if gold > 0 {
            text += &format!(" The fit was given {}.", counted(gold, "known label"));
        }
        if job.settings.method != Method::Majority {
            let changed = counted(Tally::new(fit).changed, "task");
            text += &format!(" The labels differ from majority vote on {changed}.");
        }
        references.sort();
        Self { text, references }
    }
}

/// A method in a phrase, and its source.
fn describe(method: Method) -> (&'static str, Option<Source>) {
    match method {
        Method::Auto => (
            "its default method, which chooses and calibrates a model of the Dawid–Skene family",
            Some(DAWID),
        ),
        Method::Majority => ("majority vote", None),
        Method::Kos => ("linear message passing", Some(KARGER)),
        Method::Spectral => ("the answer matrix's leading singular vector", Some(GHOSH)),
        Method::Em => ("expectation maximisation", Some(DAWID)),
        Method::MeanField => ("variational mean field", Some(LIU)),
        Method::Bp => ("belief propagation", Some(LIU)),
        Method::Amp => ("approximate message passing", Some(SCHMIDT)),
        Method::Welinder => ("a model of difficulty, competence and bias", Some(WELINDER)),
    }
}

fn written(statistic: &Statistic) -> Option<String> {
    let Statistic::Known { value, low, high } = statistic else { return None };
    Some(format!("{value:.3} (95% CI {low:.3} to {high:.3})").replace('-', "−"))
}
