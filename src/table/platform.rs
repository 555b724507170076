//! The platforms' exports, as data. Columns are patterns, which may begin or end with `*`.

use super::Shape;
use super::headings::{LABEL, TASK, WORKER, matches, matching, named};

/// How one platform lays out its export.
#[derive(Debug)]
pub struct Platform {
    /// What the platform is called.
    pub name: &'static str,
    /// The columns that together mark its export.
    signature: &'static [&'static str],
    /// What a row stands for.
    pub shape: Shape,
    /// Where the tasks are, in order of preference; and likewise below.
    pub task: &'static [&'static str],
    /// Where the workers are.
    pub worker: &'static [&'static str],
    /// Where the answers may be.
    label: &'static [&'static str],
    /// Where known labels are. `{}` is the label column's name, less its prefix.
    pub gold: &'static [&'static str],
    /// Columns that are never answers.
    metadata: &'static [&'static str],
    /// The column, and its value, that mark a row as not to be used.
    pub rejected: Option<(&'static str, &'static str)>,
    /// Whether a second row of the header holds the questions.
    pub questions_row: bool,
}

impl Platform {
    /// The columns of its export that may hold answers.
    pub fn label_columns(&self, headings: &[String]) -> Vec<usize> {
        let is_metadata = |at: &usize| {
            self.metadata.iter().chain(TIMESTAMP).any(|pattern| matches(&headings[*at], pattern))
        };
        matching(headings, self.label).into_iter().filter(|at| !is_metadata(at)).collect()
    }
}

const PLAIN: Platform = Platform {
    name: "",
    signature: &[],
    shape: Shape::Long,
    task: &[],
    worker: &[],
    label: &["*"],
    gold: &[],
    metadata: &[],
    rejected: None,
    questions_row: false,
};

const PLATFORMS: &[Platform] = &[
    Platform {
        name: "MTurk",
        signature: &["HITId", "WorkerId", "Answer.*"],
        task: &["Input.*", "HITId"],
        worker: &["WorkerId"],
        label: &["Answer.*"],
        gold: &["Input.gold*", "Input.truth*"],
        rejected: Some(("AssignmentStatus", "Rejected")),
        ..PLAIN
    },
    Platform {
        name: "Toloka",
        signature: &["ASSIGNMENT:worker_id", "OUTPUT:*"],
        task: &["INPUT:*", "ASSIGNMENT:task_id"],
        worker: &["ASSIGNMENT:worker_id"],
        label: &["OUTPUT:*"],
        gold: &["GOLDEN:{}"],
        rejected: Some(("ASSIGNMENT:status", "REJECTED")),
        ..PLAIN
    },
    Platform {
        name: "Appen",
        signature: &["_unit_id", "_worker_id"],
        task: &["_unit_id"],
        worker: &["_worker_id"],
        gold: &["{}_gold"],
        metadata: &["_*", "orig_*", "*_gold", "*_gold_reason"],
        rejected: Some(("_tainted", "true")),
        ..PLAIN
    },
    Platform {
        name: "Label Studio",
        signature: &["id", "annotator", "annotation_id"],
        task: &["id"],
        worker: &["annotator"],
        metadata: &["annotation_id", "created_at", "updated_at", "lead_time", "agreement"],
        ..PLAIN
    },
    Platform {
        name: "Snow et al.",
        signature: &["!amt_worker_ids", "orig_id", "response"],
        task: &["orig_id"],
        worker: &["!amt_worker_ids"],
        label: &["response"],
        ..PLAIN
    },
    Platform {
        name: "Qualtrics",
        signature: &["ResponseId", "StartDate"],
        shape: Shape::Survey,
        worker: &["ResponseId"],
        label: &["Q*", "*"],
        metadata: &[
            "StartDate",
            "EndDate",
            "Status",
            "IPAddress",
            "Progress",
            "Duration*",
            "Finished",
            "RecordedDate",
            "Recipient*",
            "ExternalReference",
            "Location*",
            "DistributionChannel",
            "UserLanguage",
            "Q_*",
            "*_TEXT",
            "*Click",
            "*Page Submit",
            "*Click Count",
        ],
        questions_row: true,
        ..PLAIN
    },
];

/// Google Forms heads its first column in the language of the form's owner.
const TIMESTAMP: &[&str] = &[
    "Timestamp",
    "Zeitstempel",
    "Horodateur",
    "Marca temporal",
    "Carimbo de data/hora",
    "Informazioni cronologiche",
    "Tijdstempel",
    "Отметка времени",
    "タイムスタンプ",
];

/// Any table may begin with a timestamp, so this one is known also by what it lacks.
const GOOGLE_FORMS: Platform = Platform {
    name: "Google Forms",
    shape: Shape::Survey,
    metadata: &["Email Address", "Username", "Score", "Total score"],
    ..PLAIN
};

/// The platform that writes this header, if any.
pub fn recognise(header: &[String]) -> Option<&'static Platform> {
    let has = |pattern: &&str| header.iter().any(|heading| matches(heading, pattern));
    let names = |names| !named(header, names).is_empty();
    let is_form = || {
        let first = header.iter().find(|heading| !heading.is_empty());
        let is_long = names(TASK) && (names(WORKER) || names(LABEL));
        first.is_some_and(|heading| TIMESTAMP.iter().any(|name| matches(heading, name))) && !is_long
    };
    let signed = PLATFORMS.iter().find(|platform| platform.signature.iter().all(has));
    signed.or_else(|| is_form().then_some(&GOOGLE_FORMS))
}
