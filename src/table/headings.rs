//! What people call their columns. Each list has the surest names first.

/// Names for the column of tasks.
pub const TASK: &[&str] = &[
    "task", "item", "question", "example", "instance", "unit", "object", "sample", "document",
    "doc", "image", "img", "photo", "imageurl", "file", "filename", "sentence", "tweet",
    "stimulus", "case", "subject", "hit", "url", "id", "text",
];

/// Names for the column of workers.
pub const WORKER: &[&str] = &[
    "worker",
    "performer",
    "rater",
    "annotator",
    "coder",
    "labeler",
    "labeller",
    "judge",
    "reviewer",
    "assessor",
    "grader",
    "contributor",
    "observer",
    "turker",
    "participant",
    "respondent",
    "voter",
    "user",
];

/// Names for the column of answers.
pub const LABEL: &[&str] = &[
    "label",
    "answer",
    "rating",
    "response",
    "annotation",
    "judgment",
    "judgement",
    "vote",
    "choice",
    "class",
    "category",
    "code",
    "grade",
    "score",
    "decision",
    "tag",
    "value",
];

/// Names for the column of known labels.
pub const GOLD: &[&str] = &[
    "gold",
    "truth",
    "goldlabel",
    "goldanswer",
    "goldstandard",
    "golden",
    "groundtruth",
    "gt",
    "truelabel",
    "trueclass",
    "trueanswer",
    "correctlabel",
    "correctanswer",
    "knownlabel",
];

/// Words in the name of a column that holds something other than a worker's answers.
const ASIDE: &[&str] = &[
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "feedback",
    "text",
    "reason",
    "confidence",
    "conf",
    "time",
    "timestamp",
    "date",
    "duration",
    "seconds",
    "majority",
    "consensus",
    "agreement",
    "total",
    "mean",
    "average",
    "batch",
    "length",
    "count",
    "age",
    "year",
    "index",
];

/// A heading's place in a list of names, whatever its case and punctuation, and with or without "id".
pub fn rank(heading: &str, names: &[&str]) -> Option<usize> {
    let bare: String = heading.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let rest = |name: &&str| bare.strip_prefix(name);
    names.iter().position(|name| matches!(rest(name), Some("" | "s" | "id" | "ids" | "name")))
}

/// The columns with one of these names, the surest first.
pub fn named(headings: &[String], names: &[&str]) -> Vec<usize> {
    let ranks = headings.iter().enumerate().filter_map(|(at, name)| Some((rank(name, names)?, at)));
    let mut ranks: Vec<_> = ranks.collect();
    ranks.sort_unstable();
    ranks.into_iter().map(|(_, column)| column).collect()
}

/// How many of task, worker, label and known label a row names.
pub fn roles_named(row: &[String]) -> usize {
    [TASK, WORKER, LABEL, GOLD].iter().filter(|names| !named(row, names).is_empty()).count()
}

/// Whether a heading speaks of notes, times or totals. A long one is a question, whatever its words.
pub fn is_aside(heading: &str) -> bool {
    let lower = heading.to_lowercase();
    let words: Vec<_> =
        lower.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).collect();
    words.len() <= 3 && words.iter().any(|word| ASIDE.contains(word))
}

/// Whether a heading is a pattern, in any case and spacing. A pattern may begin or end with `*`.
pub fn matches(heading: &str, pattern: &str) -> bool {
    // Nothing is allocated, since a wide table has very many headings and most differ at once.
    fn plain(name: &str) -> impl DoubleEndedIterator<Item = char> {
        name.chars().flat_map(char::to_lowercase).map(|c| if c == ' ' { '_' } else { c })
    }
    fn opens(mut name: impl Iterator<Item = char>, mut start: impl Iterator<Item = char>) -> bool {
        start.all(|c| name.next() == Some(c))
    }
    // A leading underscore marks Appen's own columns, so it counts.
    let bare =
        |name| plain(name).enumerate().filter(|&(at, c)| at == 0 || c != '_').map(|(_, c)| c);
    match pattern.split_once('*') {
        Some((start, end)) => {
            opens(plain(heading), plain(start)) && opens(plain(heading).rev(), plain(end).rev())
        }
        None => bare(heading).eq(bare(pattern)),
    }
}

/// The columns that match the first pattern that any does.
pub fn matching(headings: &[String], patterns: &[&str]) -> Vec<usize> {
    let columns =
        |pattern| (0..headings.len()).filter(|&at| matches(&headings[at], pattern)).collect();
    patterns.iter().map(|p| columns(p)).find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default()
}

/// A heading's stem, and the number that ends it.
pub fn split_number(heading: &str) -> (&str, &str) {
    heading.split_at(heading.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}
