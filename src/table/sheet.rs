//! CSV that a spreadsheet opens as text, whatever the users' names hold.

use std::borrow::Cow;

/// A user's text as one CSV cell: quoted if need be, and never a formula.
///
/// ```
/// use crowdphase::table::csv_cell;
/// assert_eq!(csv_cell("=SUM(A1)"), "'=SUM(A1)");
/// assert_eq!(csv_cell("-1"), "-1");
/// assert_eq!(csv_cell("a, b"), "\"a, b\"");
/// ```
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let guard = if is_formula(text) { "'" } else { "" };
    // Some spreadsheets split at semicolons and tabs too, which could start a formula mid-cell.
    if text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t')) {
        return format!("\"{guard}{}\"", text.replace('"', "\"\"")).into();
    }
    if guard.is_empty() { text.into() } else { format!("{guard}{text}").into() }
}

fn is_formula(text: &str) -> bool {
    text.len() > 1
        && text.starts_with(['=', '+', '-', '@', '\t', '\r'])
        && !text.parse().is_ok_and(f64::is_finite)
}
