use clap::ValueEnum;
use crowdphase::api::{
    AggregateOptions, Analyst, Findings, Job, ReportChart, ReportPart, ReportRequest, ReportTable,
};
use crowdphase::chart::Sheet;
use crowdphase::infer::Method;
use crowdphase::table::KnownFiles;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::aggregate::command;

fn printed(arguments: &[&str], input: &str) -> String {
    let (succeeded, output, notices) = command("report", arguments, input);
    assert!(succeeded, "{notices}");
    output
}

#[test]
fn the_command_gives_every_part_that_applies() {
    let report: Value =
        serde_json::from_str(&printed(&["long.csv", "--truth", "truth.csv"], "")).unwrap();
    for part in
        ["workers", "next_tasks", "agreement", "scores", "comparison", "subsampling", "forecast"]
    {
        assert!(!report[part].is_null(), "{part}");
    }
    let text = report["paragraph"]["text"].as_str().unwrap();
    let alpha = format!(
        "was {:.3} (95% CI",
        report["agreement"]["alpha_nominal"]["value"].as_f64().unwrap()
    );
    assert!(text.contains(&alpha) && text.contains(env!("CARGO_PKG_VERSION")), "{text}");
    for reference in report["paragraph"]["references"].as_array().unwrap() {
        assert!(
            text.contains(reference.as_str().unwrap().split(',').next().unwrap()),
            "{reference}"
        );
    }
}

#[test]
fn a_part_that_does_not_apply_is_noted_or_if_named_refused() {
    let (succeeded, _, notices) = command("report", &["long.csv"], "");
    assert!(
        succeeded && notices.contains("\"scores\" is left out: this needs known labels"),
        "{notices}"
    );
    for named in [["--parts", "scores"], ["--chart", "calibration"]] {
        let (succeeded, output, notices) = command("report", &["long.csv", named[0], named[1]], "");
        assert!(
            !succeeded && output.is_empty() && notices.contains("needs known labels"),
            "{notices}"
        );
    }
}

#[test]
fn users_text_stays_text_in_tables_and_charts() {
    let file = "task,worker,label\n=A1,@w,=B\n=A1,-1,<b>\n=A1,x,<b>\nt,@w,=B\nt,-1,=B\nt,x,<b>\n";
    let workers = printed(&["-", "--table", "workers"], file);
    assert!(workers.contains("\n'@w,2,") && workers.contains("\n-1,2,"), "{workers}");
    let tasks = printed(&["-", "--table", "next-tasks"], file);
    assert!(tasks.contains("\n'=A1,") && !tasks.contains(",=B"), "{tasks}");
    let svg = printed(&["-", "--chart", "workers"], file);
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>"), "{svg}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_small_job_gives_a_finite_report(
        answers in prop::collection::vec((0..6, 0..4, 0..3), 1..25),
        classes in 1..4,
        known in prop::collection::btree_map(0..6, 0..4, 0..4),
        as_gold: bool,
        method in prop::sample::select(&[Method::Auto, Method::Majority, Method::Em]),
    ) {
        let rows = answers.iter().map(|(task, worker, label)| format!("t{task},w{worker},{}\n", label % classes));
        let labels = format!("task,worker,label\n{}", String::from_iter(rows));
        let rows = known.iter().map(|(task, label)| format!("t{task},{label}\n"));
        let known = format!("task,label\nt{},0\n{}", answers[0].0, String::from_iter(rows));
        let [gold, truth] = [as_gold, !as_gold].map(|used| used.then_some(known.as_bytes()));
        let mut options = AggregateOptions::default();
        options.settings.method = method;
        let fit = |known| Job::fit(labels.as_bytes(), known, &options, &mut |_| ());
        let job = fit(KnownFiles { gold, truth }).or_else(|_| fit(KnownFiles::default())).unwrap();

        let request = ReportRequest {
            parts: ReportPart::value_variants().into(),
            charts: ReportChart::value_variants().into(),
            tables: ReportTable::value_variants().into(),
            rows: None,
        };
        let findings = Findings::default();
        let report = Analyst { job: &job, findings: &findings, progress: &|_, _| () }.report(&request);
        let written = format!("{report:?}");
        prop_assert!(!written.contains("NaN"), "{written}");
        for plot in report.charts.iter().flatten() {
            prop_assert!(plot.x.min < plot.x.max && plot.y.min < plot.y.max, "{plot:?}");
            prop_assert!(plot.svg(&Sheet::default()).contains("</svg>"));
        }
        for outlook in report.forecast.iter().flat_map(|forecast| &forecast.outlooks) {
            prop_assert!([0.0, outlook.low, outlook.error, outlook.high, 1.0].is_sorted(), "{outlook:?}");
        }
    }
}
