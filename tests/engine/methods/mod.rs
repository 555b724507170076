//! The named inference methods.

mod reference;

use crowdphase::crowd::Answers;
use crowdphase::infer::{Estimate, Method, Model, Problem, Settings};

fn named(method: Method, model: Model) -> Settings {
    Settings { method, model, ..Settings::default() }
}

fn fit_problem(settings: &Settings, problem: &Problem) -> Estimate {
    let mut run = settings.start(problem).unwrap();
    run.finish();
    run.estimate()
}

fn fit(settings: &Settings, answers: &Answers) -> Estimate {
    fit_problem(settings, &Problem::new(answers.clone()))
}
