//! A table found in a file: its columns' names, and its rows less all that is not data.

use std::borrow::Cow;
use std::ops::Deref;

use serde::Serialize;

use super::classes::number;
use super::head::{self, Head, extent};
use super::platform::{Platform, recognise};
use super::rows::Rows;
use super::text::{decode, line_ends};
use super::wording::{counted, listed, quoted, shortened};
use super::{Delimiter, ReadOptions};
use crate::{Error, Result};

/// The top of a table, and the choices that found it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Preview {
    /// The text's encoding.
    pub encoding: String,
    /// What separates the cells.
    pub delimiter: Delimiter,
    /// How many rows of titles stand above the table.
    pub skip: usize,
    /// Whether a row names the columns.
    pub header: bool,
    /// The columns' names, which are empty where the file gives none.
    pub columns: Vec<String>,
    /// The first few rows, with long cells cut short.
    pub rows: Vec<Vec<String>>,
}

/// A table that can be read through any number of times.
pub struct Frame<'a> {
    /// The whole file.
    pub text: Cow<'a, str>,
    /// Its top.
    pub preview: Preview,
    /// The platform that wrote it, if that is known.
    pub platform: Option<&'static Platform>,
    /// The titles and the header's rows, which come again where two batches were joined.
    pub preamble: Vec<Vec<String>>,
    /// The first rows of data.
    pub sample: Vec<Vec<String>>,
    /// The byte at which the data begin.
    origin: usize,
}

impl<'a> Frame<'a> {
    /// Finds the table in a file.
    pub fn open(bytes: &'a [u8], options: &ReadOptions) -> Result<Self> {
        let (text, encoding) = decode(bytes, options.encoding.as_deref())?;
        let declared = head::declared_delimiter(&text);
        let delimiter = (options.delimiter.or(declared.map(|(delimiter, _)| delimiter)))
            .unwrap_or_else(|| head::guess_delimiter(&text));
        let (mut head, top) = (Head::default(), declared.map_or(0, |(_, end)| end));
        head.fill(Rows::new(&text, top, delimiter), options.skip.unwrap_or(0))?;
        let Head { rows: mut preamble, spans } = head;

        let skip = options.skip.unwrap_or_else(|| head::count_titles(&preamble));
        let Some(first) = preamble.get(skip) else {
            let cause = if skip == 0 { "is empty" } else { "has no rows after those skipped" };
            return Err(Error::File(format!("The file {cause}.")));
        };
        let header = options.header.unwrap_or_else(|| head::has_header(&preamble[skip..]));
        let mut columns = if header { first.clone() } else { Vec::new() };
        let platform = recognise(&columns);
        let more_header =
            platform.map_or(0, |platform| rows_under_header(platform, &preamble[skip..]));
        let above = skip + usize::from(header) + more_header;
        let sample = preamble.split_off(above);

        // R writes no heading above its row names.
        if header
            && !sample.is_empty()
            && sample.iter().all(|row| row.len() == columns.len() + 1)
            && sample.iter().any(|row| extent(row) == row.len())
        {
            columns.insert(0, String::new());
        }
        if !header {
            columns.resize(sample.iter().map(Vec::len).max().unwrap_or(0), String::new());
        }
        let origin = if above == 0 && text[..spans[0].0].trim().is_empty() {
            0
        } else {
            spans.get(above).map_or(text.len(), |s| s.0)
        };
        let cut = |row: &Vec<String>| row.iter().map(|cell| shortened(cell, 60)).collect();
        let rows = sample.iter().take(6).map(cut).collect();
        let preview = Preview { encoding: encoding.into(), delimiter, skip, header, columns, rows };
        Ok(Self { text, preview, platform, preamble, sample, origin })
    }

    /// The columns' names.
    pub fn headings(&self) -> &[String] {
        &self.preview.columns
    }

    /// A column as a sentence names it.
    pub fn mention(&self, column: usize) -> String {
        match self.headings()[column].as_str() {
            "" => format!("column {}", column + 1),
            heading => quoted(heading),
        }
    }

    /// The column that the user means by a name or a number, or none for `none`.
    pub fn column(&self, choice: &str) -> Result<Option<usize>> {
        let (headings, choice) = (self.headings(), choice.trim());
        let numbered = |text: &str| {
            text.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < headings.len())
        };
        // `#2` is the second column even where another is called 2.
        let found = (choice.strip_prefix('#').and_then(numbered))
            .or_else(|| headings.iter().position(|heading| heading == choice))
            .or_else(|| headings.iter().position(|h| h.to_lowercase() == choice.to_lowercase()))
            .or_else(|| numbered(choice));
        if found.is_some() || choice == "none" {
            return Ok(found);
        }
        let has =
            if self.preview.header { listed(headings) } else { counted(headings.len(), "column") };
        Err(Error::Setting(format!("There is no column {}. The file has {has}.", quoted(choice))))
    }

    /// The user's choice of a column if there is one, or else `guess`.
    pub fn column_or(
        &self,
        choice: &Option<String>,
        guess: Option<usize>,
    ) -> Result<Option<usize>> {
        choice.as_ref().map_or(Ok(guess), |choice| self.column(choice))
    }

    /// A cursor before the first row of data.
    pub fn body(&self) -> Body<'_> {
        let rows = Rows::new(&self.text, self.origin, self.preview.delimiter);
        Body { frame: self, rows, repeated_headers: 0, totals: 0, line: (1, self.origin) }
    }
}

/// Qualtrics follows its header with the questions, and then with its own ids for them.
fn rows_under_header(platform: &Platform, rows: &[Vec<String>]) -> usize {
    let holds = |at: usize, mark: &str| {
        let bare = |cell: &String| cell.to_lowercase().replace(' ', "");
        rows.get(at).is_some_and(|row| row.iter().any(|cell| bare(cell).contains(mark)))
    };
    let has_questions = holds(2, "importid") || holds(1, "responseid") && !holds(1, "importid");
    let questions = usize::from(platform.questions_row && has_questions);
    questions + usize::from(platform.questions_row && holds(1 + questions, "importid"))
}

/// A cursor over a table's data.
pub struct Body<'a> {
    frame: &'a Frame<'a>,
    rows: Rows<'a>,
    /// How many rows so far were copies of a title or the header.
    pub repeated_headers: usize,
    /// How many were a closing row of totals.
    pub totals: usize,
    /// A line's number, and the byte at which it starts.
    line: (usize, usize),
}

impl Body<'_> {
    /// Moves to the next row, and says whether there was one.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<bool> {
        while self.rows.advance()? {
            let rows = &self.rows;
            let (first, mut is_copy) = (rows.cell(0), false);
            for row in &self.frame.preamble {
                is_copy |= first.eq_ignore_ascii_case(row[0].as_bytes()) && self.is_copy_of(row);
            }
            if is_copy {
                self.repeated_headers += 1;
            } else if rows.is_last() && self.is_totals() {
                self.totals += 1;
            } else if self.is_empty_from(self.frame.headings().len()) {
                return Ok(true);
            } else {
                let (width, expected) = (rows.width(), self.frame.headings().len());
                return Err(rows.fault(&format!(
                    "has {width} cells, but the table has {}. Put quotation marks around cells that hold {}.",
                    counted(expected, "column"),
                    self.frame.preview.delimiter.plural()
                )));
            }
        }
        Ok(false)
    }

    /// The row's line, counting from 1 where the data begin.
    pub fn line(&mut self) -> usize {
        let ((line, from), to) = (self.line, self.rows.start());
        self.line = (line + line_ends(&self.frame.text, from..to), to);
        self.line.0
    }

    #[cold]
    fn is_copy_of(&self, row: &[String]) -> bool {
        let same =
            |(at, cell): (usize, &String)| self.cell(at).eq_ignore_ascii_case(cell.as_bytes());
        row.iter().enumerate().all(same) && self.is_empty_from(row.len())
    }

    /// "Total" and then numbers, in a table where that word is no id or label.
    #[cold]
    fn is_totals(&self) -> bool {
        let cells = self.rows.cells();
        let word = cells[0].trim_end_matches(':').to_lowercase();
        ["total", "totals", "grand total", "sum"].contains(&word.as_str())
            && cells[1..].iter().all(|cell| cell.is_empty() || number(cell).is_some())
            && !self.frame.sample.iter().rev().skip(1).any(|row| row[0] == cells[0])
    }

    #[inline(always)]
    fn is_empty_from(&self, column: usize) -> bool {
        column >= self.rows.width()
            || (column..self.rows.width()).all(|at| self.rows.cell(at).is_empty())
    }
}

impl<'a> Deref for Body<'a> {
    type Target = Rows<'a>;

    #[inline]
    fn deref(&self) -> &Rows<'a> {
        &self.rows
    }
}
