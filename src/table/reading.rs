//! The account of how a file was read.

use serde::Serialize;

use super::frame::{Frame, Preview};
use super::gather::Gathered;
use super::layout::Layout;
use super::wording::{counted, joined, listed, quoted};
use super::{Na, ReadOptions, Shape};

/// Something that the user should know was done, or found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Notice {
    /// A sentence or two.
    pub text: String,
    /// The option that changes it, if one does.
    pub option: Option<String>,
}

impl Notice {
    /// A notice that no option changes.
    pub fn new(text: String) -> Self {
        Self { text, option: None }
    }

    pub(super) fn of(option: &str, text: String) -> Self {
        Self { text, option: Some(option.into()) }
    }
}

/// The part that a column plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// It names the tasks.
    Task,
    /// It names the workers.
    Worker,
    /// It holds answers.
    Label,
    /// It holds known labels.
    Gold,
    /// It plays no part in the fit.
    Other,
}

/// How a file was read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reading {
    /// All of it in a sentence.
    pub description: String,
    /// The top of the table.
    pub preview: Preview,
    /// The platform that wrote the file, if that is known.
    pub platform: Option<String>,
    /// What a row stands for.
    pub shape: Shape,
    /// The part that each column plays.
    pub roles: Vec<Role>,
    /// What NA was taken to mean.
    pub na: Na,
    /// All that was left out, merged or assumed.
    pub notices: Vec<Notice>,
}

impl Reading {
    pub(super) fn new(
        frame: &Frame,
        layout: &Layout,
        all: &Gathered,
        options: &ReadOptions,
    ) -> Self {
        let (roles, shape) = (roles(frame, layout), layout.shape());
        let notices = notices(frame, layout, all, options);
        let platform = frame.platform.map(|platform| platform.name.to_owned());
        let description = describe(frame, shape, &roles);
        Self {
            description,
            preview: frame.preview.clone(),
            platform,
            shape,
            roles,
            na: all.na,
            notices,
        }
    }
}

fn roles(frame: &Frame, layout: &Layout) -> Vec<Role> {
    let mut roles = vec![Role::Other; frame.headings().len()];
    let mut cast = |columns: &[usize], role| columns.iter().for_each(|&at| roles[at] = role);
    match layout {
        Layout::Long(long) => {
            cast(long.worker.as_slice(), Role::Worker);
            for slot in &long.slots {
                cast(&slot.task, Role::Task);
                cast(slot.gold.as_slice(), Role::Gold);
                cast(&[slot.label], Role::Label);
            }
        }
        Layout::Grid(grid) => {
            cast(
                grid.id.as_slice(),
                if grid.shape == Shape::Wide { Role::Task } else { Role::Worker },
            );
            cast(grid.gold.as_slice(), Role::Gold);
            grid.labels.iter().for_each(|&(at, _)| cast(&[at], Role::Label));
        }
    }
    roles
}

fn describe(frame: &Frame, shape: Shape, roles: &[Role]) -> String {
    let place = |role: Role| {
        let columns: Vec<usize> = (0..roles.len()).filter(|&at| roles[at] == role).collect();
        match columns[..] {
            [] => None,
            [column] => Some(frame.mention(column)),
            _ => Some(counted(columns.len(), "column")),
        }
    };
    let part = |what: &str, role| place(role).map(|place| format!("{what} in {place}"));
    let row =
        |what: &str, role| part(what, role).or_else(|| Some(format!("{what} numbered by row")));
    let (kind, parts) = match shape {
        Shape::Long => (
            "a row for each answer",
            [part("tasks", Role::Task), part("workers", Role::Worker), part("labels", Role::Label)],
        ),
        Shape::Wide => {
            ("a row for each task", [row("tasks", Role::Task), part("workers", Role::Label), None])
        }
        Shape::Survey => (
            "a row for each worker",
            [row("workers", Role::Worker), part("tasks", Role::Label), None],
        ),
    };
    let kind =
        frame.platform.map_or(kind.into(), |platform| format!("an export from {}", platform.name));
    let Preview { encoding, delimiter, .. } = &frame.preview;
    let parts = joined(parts.into_iter().flatten());
    format!("Read as {kind}, with {parts} ({encoding}, {}).", delimiter.plural())
}

fn notices(frame: &Frame, layout: &Layout, all: &Gathered, options: &ReadOptions) -> Vec<Notice> {
    let (mut notices, tally) = (Vec::new(), &all.tally);
    let mut tell = |count: usize, option: Option<&str>, noun: &str, text: &str| {
        let (text, option) =
            (text.replacen("{}", &counted(count, noun), 1), option.map(String::from));
        notices.extend((count > 0).then_some(Notice { text, option }));
    };
    if let Some(title) =
        frame.preamble.first().and_then(|row| row.iter().find(|cell| !cell.is_empty()))
    {
        let text = format!("Skipped {{}} above the table, beginning {}.", quoted(title));
        tell(frame.preview.skip, Some("skip"), "row", &text);
    }
    tell(tally.repeated_headers, None, "row", "Skipped {} where the header came again.");
    tell(tally.totals, None, "row", "Skipped {} of totals at the end.");
    let verb = if options.keep_rejected { "Kept" } else { "Left out" };
    let text = format!("{verb} {{}} that the platform marked as rejected.");
    tell(tally.rejected, Some("keep_rejected"), "row", &text);
    tell(tally.unlabelled, None, "row", "Found no label in {}.");
    let text = "Found no worker for {}, and gave each a worker of its own.";
    tell(tally.anonymous, Some("worker_column"), "answer", text);
    let meaning = if all.na == Na::Blank { "no answer" } else { "a class" };
    tell(tally.na, Some("na"), "cell", &format!("Read NA, NaN or NULL as {meaning} in {{}}."));

    match layout {
        Layout::Long(long) if long.assumed => {
            let task = frame.mention(long.slots[0].task[0]);
            let worker = long.worker.map_or("no column".into(), |at| frame.mention(at));
            notices.push(Notice::of("task_column", format!(
                "Assumed that {task} holds the tasks and {worker} the workers. Some tools put the worker first."
            )));
        }
        Layout::Grid(grid) if !grid.aside.is_empty() => {
            let columns = joined(grid.aside.iter().map(|&at| frame.mention(at)));
            notices.push(Notice::of(
                "label_columns",
                format!("Set aside {columns} as text, not answers."),
            ));
        }
        _ => {}
    }
    for (ids, noun) in [(&all.tasks, "tasks"), (&all.workers, "workers")] {
        notices.extend(ids.case_twins().map(|(a, b)| {
            let twins = listed([a, b]);
            Notice::new(format!(
                "Kept apart {noun} whose ids differ only in letter case, such as {twins}."
            ))
        }));
    }
    let spellings = all.classes.in_order().into_iter().map(|class| all.classes.spellings(class));
    let merged = spellings.filter(|all| all.len() > 1);
    let merged = joined(merged.map(|all| format!("{} as {}", listed(&all[1..]), quoted(all[0]))));
    if !merged.is_empty() {
        notices.push(Notice::of("keep_spellings", format!("Read {merged}.")));
    }
    notices
}
