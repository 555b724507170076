//! Text to cells, one row at a time.

use super::Delimiter;
use super::split::{Splitter, is_line_end};
use super::text::line_ends;
use crate::{Error, Result};

/// A cursor over the rows that are not empty. Cells are UTF-8, kept as bytes for speed.
pub struct Rows<'a> {
    text: &'a str,
    splitter: Splitter<'a>,
    /// Where the splitter began, and where it began the current row.
    origin: usize,
    start: usize,
    /// The byte after which there are only empty rows.
    filled: usize,
}

impl<'a> Rows<'a> {
    /// A cursor before the first row from the byte `origin` on.
    pub fn new(text: &'a str, origin: usize, delimiter: Delimiter) -> Self {
        let splitter = Splitter::new(&text.as_bytes()[origin..], delimiter.byte());
        let filled = text.trim_end_matches(['\r', '\n', '\t', ' ', ',', ';', '|', '"', '`']).len();
        Self { text, splitter, origin, start: origin, filled }
    }

    /// Moves to the next row, and says whether there was one.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            self.start = self.end();
            if !self.splitter.advance() {
                return Ok(false);
            }
            if self.splitter.spans_lines() {
                self.check_quotes()?;
            }
            let is_plain = !matches!(self.cell(0).first(), None | Some(b'`' | b'-' | b':'));
            if is_plain || self.has_data() {
                return Ok(true);
            }
        }
    }

    /// A table pasted from a chat or a README comes between fences, or with a rule under its header.
    #[inline(never)]
    fn has_data(&self) -> bool {
        let cells = (0..self.width()).map(|column| self.cell(column));
        let is_rule = |cell: &[u8]| cell.len() > 2 && cell.iter().all(|byte| b"-:".contains(byte));
        let is_fence = self.width() == 1 && self.cell(0).starts_with(b"```");
        !is_fence && !cells.filter(|cell| !cell.is_empty()).all(is_rule)
    }

    /// A stray quotation mark would swallow the rows after it without a word.
    #[cold]
    fn check_quotes(&self) -> Result<()> {
        let mut raw = as_text(&self.text.as_bytes()[self.start..self.end()]);
        let closed = |cell| {
            let quoted = format!("\"{}\"", as_text(cell).replace('"', "\"\""));
            raw.split_once(&quoted).map(|(_, rest)| raw = rest).is_some()
        };
        let cells = (0..self.width()).map(|column| self.splitter.cell(column));
        if cells.filter(|cell| cell.iter().any(is_line_end)).all(closed) {
            return Ok(());
        }
        Err(self.fault("opens a quotation mark that is not closed. Close it or remove it."))
    }

    /// How many cells the row has, empty ones included.
    #[inline]
    pub fn width(&self) -> usize {
        self.splitter.width()
    }

    /// A cell without its padding; past the row's end, an empty one.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &[u8] {
        trim(self.splitter.cell(column))
    }

    /// The whole row.
    pub fn cells(&self) -> Vec<String> {
        (0..self.width()).map(|column| as_text(self.cell(column)).to_owned()).collect()
    }

    /// The byte at which the row begins.
    pub fn start(&self) -> usize {
        let skipped = self.text.as_bytes()[self.start..].iter().take_while(|b| is_line_end(b));
        self.start + skipped.count()
    }

    /// The byte after the row.
    #[inline]
    pub fn end(&self) -> usize {
        self.origin + self.splitter.end()
    }

    /// Whether only empty rows follow.
    #[inline]
    pub fn is_last(&self) -> bool {
        self.end() >= self.filled
    }

    /// An error that opens with the row's line number.
    pub fn fault(&self, predicate: &str) -> Error {
        Error::File(format!("Line {} {predicate}", 1 + line_ends(self.text, 0..self.start())))
    }
}

/// A cell as text. Cells are cut from text at ASCII bytes, so they are valid.
pub fn as_text(cell: &[u8]) -> &str {
    str::from_utf8(cell).unwrap_or_default()
}

#[inline]
fn trim(cell: &[u8]) -> &[u8] {
    match cell {
        [] => cell,
        _ if cell[0].is_ascii_graphic() && cell[cell.len() - 1].is_ascii_graphic() => cell,
        _ => trim_padding(cell).as_bytes(),
    }
}

#[inline(never)]
fn trim_padding(cell: &[u8]) -> &str {
    let cell = as_text(cell);
    // Joining two files leaves a byte-order mark in the middle, and DOS ends one with Ctrl-Z.
    let is_padding =
        |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\x1A' | '\0');
    let bare = cell.trim_matches(is_padding);
    // Quotation marks that come after padding reach us as part of the cell.
    let quoted = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.filter(|_| cell.starts_with(is_padding)).map_or(bare, str::trim)
}
