//! The columns of a table whose cells are answers: a wide table, a raters' sheet or a survey.

use foldhash::HashMap;

use super::classes::number;
use super::headings::{GOLD, TASK, WORKER, is_aside, matching, split_number};
use super::layout::Clues;
use super::profile::Profile;
use super::wording::counted;
use super::{MAX_CLASSES, Shape};
use crate::{Error, Result};

/// The layout of a wide table or a survey.
pub struct Grid {
    /// Whether the rows are tasks or workers.
    pub shape: Shape,
    /// The column that names the rows, which are otherwise numbered.
    pub id: Option<usize>,
    /// The columns of answers, each with the name of its worker or task.
    pub labels: Vec<(usize, String)>,
    /// The column of known labels.
    pub gold: Option<usize>,
    /// The columns that hold something else.
    pub aside: Vec<usize>,
}

impl Grid {
    /// Tells the columns of answers from those of ids, text and notes.
    pub fn find(clues: &Clues, shape: Shape) -> Result<Self> {
        let (frame, options, headings) = (clues.frame, clues.options, clues.frame.headings());
        let platform = frame.platform.filter(|platform| platform.shape == shape);
        let (profiles, rows) = clues.profiles()?;
        let is_wide = shape == Shape::Wide;
        let chosen = clues.chosen_labels()?;
        let free = |columns: Vec<usize>| columns.into_iter().find(|at| !chosen.contains(at));

        let (choice, names) =
            if is_wide { (&options.task_column, TASK) } else { (&options.worker_column, WORKER) };
        let marked = platform.and_then(|platform| free(matching(headings, platform.worker)));
        // A text may come twice, so it names the tasks only where nothing else does.
        let sure = free(clues.named(names)).filter(|&at| !is_aside(&headings[at]));
        let mut id = frame.column_or(choice, marked.or(sure))?;
        let gold = if is_wide {
            frame.column_or(&options.gold_column, free(clues.named(GOLD)))?
        } else {
            None
        };

        let mut others = platform.map_or_else(
            || (0..headings.len()).collect(),
            |platform| platform.label_columns(headings),
        );
        others.retain(|&at| Some(at) != id && Some(at) != gold);
        let labels =
            if chosen.is_empty() { answer_columns(clues, &others, shape)? } else { chosen };
        if labels.is_empty() {
            return Err(Error::File(format!(
                "No column holds answers: each is empty, or looks like ids or free text, with more \
                 than {}. Choose the shape and the columns.",
                counted(MAX_CLASSES, "different value")
            )));
        }
        let mut is_label = vec![false; headings.len()];
        labels.iter().for_each(|&at| is_label[at] = true);
        others.retain(|&at| !is_label[at] && profiles[at].filled > 0);
        if id.is_none() && choice.is_none() && platform.is_none() {
            let is_id = |at: &usize| profiles[*at].filled == rows && !profiles[*at].repeats;
            let ids: Vec<usize> = others.iter().copied().filter(is_id).collect();
            let is_named = |at: &&usize| !headings[**at].is_empty() && !is_aside(&headings[**at]);
            id = ids.iter().find(is_named).or(ids.first()).copied();
        }
        // An unnamed first column is pandas' index, which is not worth keeping.
        let is_index = |at: usize| at == 0 && frame.preview.header && headings[0].is_empty();
        others.retain(|&at| Some(at) != id && !is_index(at));
        Ok(Self { shape, id, labels: name_columns(clues, &labels), gold, aside: others })
    }
}

/// Raters draw on the same few values; ids, text and notes do not.
fn answer_columns(clues: &Clues, candidates: &[usize], shape: Shape) -> Result<Vec<usize>> {
    let (frame, (profiles, rows)) = (clues.frame, clues.profiles()?);
    let is_unique = |p: &Profile| p.filled == rows && !p.repeats;
    let counts_rows = |at: usize| {
        let values = frame.sample.iter().filter_map(|row| number(row.get(at)?));
        let values: Vec<f64> = values.collect();
        rows > 2 && values.len() > 2 && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
    };
    let stems: Vec<_> =
        frame.headings().iter().take(2).map(|heading| split_number(heading).0).collect();
    let is_series = matches!(stems[..], [first, second] if first == second && !first.is_empty());
    let is_index = |at: usize| {
        at == 0
            && is_unique(&profiles[0])
            && (counts_rows(0) && !is_series
                || frame.preview.header && frame.headings()[0].is_empty())
    };
    // A survey's tasks may well be called "text 1" and "text 2".
    let is_note = |at: usize| {
        let heading = &frame.headings()[at];
        // Beside several raters, a column called `label` is what someone made of their answers.
        let is_verdict =
            shape == Shape::Wide && heading.eq_ignore_ascii_case("label") && candidates.len() > 2;
        is_verdict
            || is_aside(heading)
                && (shape == Shape::Wide || !heading.contains(|c: char| c.is_ascii_digit()))
    };
    let plausible = |&at: &usize| profiles[at].is_categorical() && !is_note(at) && !is_index(at);
    let plausible: Vec<usize> = candidates.iter().copied().filter(plausible).collect();

    let mut columns_with = HashMap::<&str, usize>::default();
    for value in plausible.iter().flat_map(|&at| profiles[at].values.keys()) {
        *columns_with.entry(value).or_default() += 1;
    }
    let shared = columns_with.iter().filter(|(_, columns)| **columns > 1);
    let scale = shared.filter_map(|(value, _)| number(value));
    let (low, high) =
        scale.fold((f64::INFINITY, f64::NEG_INFINITY), |(a, b), x| (a.min(x), b.max(x)));
    let fits = |value: &str| {
        columns_with[value] > 1 || number(value).is_some_and(|x| low - 1.0 <= x && x <= high + 1.0)
    };
    let mut sizes: Vec<usize> = plausible.iter().map(|&at| profiles[at].values.len()).collect();
    sizes.sort_unstable();
    let usual = sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(0);
    let is_text = |p: &Profile| is_unique(p) && rows > 5 && rows > 2 * usual;
    // A rater may have a word of their own, but not many.
    let is_rater =
        |p: &Profile| p.share(fits) >= if p.values.len() <= usual + 1 { 0.25 } else { 0.5 };
    let keep = |test: &dyn Fn(&Profile) -> bool| {
        let kept: Vec<usize> =
            plausible.iter().copied().filter(|&at| test(&profiles[at])).collect();
        (!kept.is_empty()).then_some(kept)
    };
    let raters = keep(&|p| is_rater(p) && !is_text(p)).filter(|kept| kept.len() > 1);
    // A survey's few tasks may each have a class to themselves, on which the workers agree.
    let agreed = keep(&|p| p.repeats || is_rater(p)).filter(|agreed| {
        shape == Shape::Survey && 4 * raters.as_ref().map_or(0, Vec::len) < 3 * agreed.len()
    });
    if let Some(raters) = agreed.or(raters) {
        return Ok(raters);
    }
    // A lone rater shares nothing, and nor need the raters of a very short table.
    let all_but_ids = || plausible.iter().copied().filter(|&at| at > 0).collect();
    let lone: Vec<usize> = keep(&|p| !is_unique(p)).unwrap_or_else(all_but_ids);
    if lone.len() > 1 && rows > 5 {
        return Err(clues.ask("label", &lone));
    }
    Ok(lone)
}

/// Each column's heading, question or number. Columns with the same one stay apart.
fn name_columns(clues: &Clues, columns: &[usize]) -> Vec<(usize, String)> {
    let (frame, headings) = (clues.frame, clues.frame.headings());
    let questions = frame.preamble.get(frame.preview.skip + 1);
    let questions = questions.filter(|row| !row.iter().any(|cell| cell.contains("ImportId")));
    let name = |at: usize| {
        let given = [questions.and_then(|row| row.get(at)), Some(&headings[at])];
        let given = given.into_iter().flatten().find(|name| !name.is_empty()).cloned();
        given.unwrap_or_else(|| (at + 1).to_string())
    };
    let mut uses = HashMap::<String, usize>::default();
    columns.iter().for_each(|&at| *uses.entry(name(at)).or_default() += 1);
    let unique = |at: usize| match name(at) {
        name if uses[&name] > 1 => format!("{name} (column {})", at + 1),
        name => name,
    };
    columns.iter().map(|&at| (at, unique(at))).collect()
}
