//! One pass over the rows, which keeps each answer as three numbers and no cell.

use super::classes::{Classes, is_na};
use super::frame::{Body, Frame};
use super::grid::Grid;
use super::headings::roles_named;
use super::intern::Interner;
use super::known::KnownLabels;
use super::layout::Layout;
use super::limits::{SPARE_LINES, most_cells, too_empty, too_many_answers};
use super::long::{Long, Slot};
use super::rows::as_text;
use super::{MAX_ANSWERS, MAX_CLASSES, Na, Names, ReadOptions, Shape};
use crate::crowd::Answer;
use crate::{Error, Result};

/// Progress is reported after this many bytes.
const STRIDE: usize = 1 << 20;
/// Rows are read this many bytes at a time, for the reason that [`crate::batches`] gives.
const BATCH: usize = 1 << 14;

/// How often each awkward thing was met.
#[derive(Default)]
pub struct Tally {
    /// Rows that the platform rejected.
    pub rejected: usize,
    /// Rows with a worker but no label.
    pub unlabelled: usize,
    /// Answers with no worker.
    pub anonymous: usize,
    /// Cells such as NA.
    pub na: usize,
    /// Copies of the header or a title.
    pub repeated_headers: usize,
    /// Closing rows of totals.
    pub totals: usize,
    /// Rows of data.
    rows: usize,
    /// Blank lines that stand for tasks.
    blanks: usize,
}

/// A file's contents, numbered in the order of first sight.
pub struct Gathered {
    /// The tasks.
    pub tasks: Interner,
    /// The workers.
    pub workers: Interner,
    /// The classes.
    pub classes: Classes,
    /// The answers, in the file's order.
    pub answers: Vec<Answer>,
    /// The known labels in the file itself.
    pub known: KnownLabels,
    /// For each column set aside in a wide table, its cell for each task.
    pub notes: Vec<Names>,
    /// What NA was taken to mean.
    pub na: Na,
    /// What the notices will speak of.
    pub tally: Tally,
}

impl Gathered {
    /// Reads every row, and tells `progress` the share that is done.
    pub fn read(
        frame: &Frame,
        layout: &Layout,
        options: &ReadOptions,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self> {
        let na = if layout.shape() == Shape::Long { Na::Class } else { Na::Blank };
        let mut all = Self {
            tasks: Interner::for_file(frame.text.len()),
            workers: Interner::for_file(frame.text.len()),
            classes: Classes::new(options.keep_spellings),
            answers: Vec::new(),
            known: KnownLabels::default(),
            notes: Vec::new(),
            na: options.na.unwrap_or(na),
            tally: Tally::default(),
        };
        if let Layout::Grid(grid) = layout {
            all.begin_grid(grid);
        }
        let (mut body, mut due) = (frame.body(), STRIDE);
        while all.batch(frame, &mut body, layout, options)? {
            if body.end() > due {
                let share = body.end() as f64 / frame.text.len() as f64;
                if due == STRIDE {
                    // Growing by steps would copy the answers, and leave holes in Wasm's memory.
                    all.answers
                        .reserve(((all.answers.len() as f64 / share) as usize).min(MAX_ANSWERS));
                }
                due += STRIDE;
                progress(share);
            }
        }
        (all.tally.repeated_headers, all.tally.totals) = (body.repeated_headers, body.totals);
        Ok(all)
    }

    /// Reads some rows, and says whether there may be more.
    #[inline(never)]
    fn batch(
        &mut self,
        frame: &Frame,
        body: &mut Body,
        layout: &Layout,
        options: &ReadOptions,
    ) -> Result<bool> {
        let (end, mut scratch) = (body.end() + BATCH, Vec::new());
        let width = match layout {
            Layout::Long(long) => long.slots.len(),
            Layout::Grid(grid) => grid.labels.len() + grid.aside.len(),
        };
        let most_rows =
            (most_cells(frame.text.len()) / width.max(1) as u64).min(u32::MAX.into()) as usize;
        while body.end() < end {
            if !body.advance()? {
                return Ok(false);
            }
            self.tally.rows += 1;
            match layout {
                Layout::Long(long) => self.long_row(frame, body, long, options, &mut scratch)?,
                Layout::Grid(grid) => {
                    // With no header and no ids a task is its line, even if that is blank.
                    if !frame.preview.header && grid.id.is_none() && grid.shape == Shape::Wide {
                        self.blank_lines(body.line(), grid, most_rows)?;
                    }
                    self.grid_row(frame, body, grid, self.tally.rows + self.tally.blanks)?;
                }
            }
            if self.tally.rows > most_rows {
                return Err(too_empty());
            }
            if self.answers.len().max(self.tasks.names.len()) > MAX_ANSWERS {
                return Err(too_many_answers());
            }
        }
        Ok(true)
    }

    /// Adds a task for each blank line just above this `line`.
    fn blank_lines(&mut self, line: usize, grid: &Grid, most_rows: usize) -> Result<()> {
        if line > most_rows.min(2 * self.tally.rows + SPARE_LINES) {
            return Err(too_empty());
        }
        for number in self.tally.rows + self.tally.blanks..line {
            self.tally.blanks += 1;
            self.add_row_task(number.to_string().as_bytes(), grid, None);
        }
        Ok(())
    }

    #[inline]
    fn long_row(
        &mut self,
        frame: &Frame,
        row: &Body,
        long: &Long,
        options: &ReadOptions,
        scratch: &mut Vec<u8>,
    ) -> Result<()> {
        let marked = |(column, value): (usize, &str)| {
            row.cell(column).eq_ignore_ascii_case(value.as_bytes())
        };
        let rejected = long.rejected.is_some_and(marked);
        self.tally.rejected += usize::from(rejected);
        let worker = long.worker.map_or(&[][..], |column| row.cell(column));
        for slot in &long.slots {
            let name = task_name(row, slot, scratch);
            if name.is_empty() {
                if row.cell(slot.label).is_empty() {
                    continue;
                }
                return Err(no_id(frame, row, "task", slot.task[0]));
            }
            let task = self.tasks.intern(name);
            if let Some(column) = slot.gold {
                self.known_label(frame, row, task, column)?;
            }
            if rejected && !options.keep_rejected {
                continue;
            }
            let Some(label) = self.label(frame, row, slot.label)? else {
                let is_gap = long.slots.len() == 1 && row.cell(slot.label).is_empty();
                self.tally.unlabelled += usize::from(is_gap && !worker.is_empty());
                continue;
            };
            let worker =
                if worker.is_empty() { self.anonymous() } else { self.workers.intern(worker) };
            self.answers.push(Answer { task, worker, label });
        }
        Ok(())
    }

    /// The columns take the first indices, so that a column's place is its index.
    fn begin_grid(&mut self, grid: &Grid) {
        let is_wide = grid.shape == Shape::Wide;
        let across = if is_wide { &mut self.workers } else { &mut self.tasks };
        grid.labels.iter().for_each(|(_, name)| _ = across.add(name.as_bytes()));
        self.notes.resize(if is_wide { grid.aside.len() } else { 0 }, Names::default());
    }

    #[inline(never)]
    fn grid_row(&mut self, frame: &Frame, row: &Body, grid: &Grid, number: usize) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        let name = grid.id.map_or_else(|| digits.format(number).as_bytes(), |at| row.cell(at));
        let is_wide = grid.shape == Shape::Wide;
        let own = match grid.id.filter(|_| name.is_empty()) {
            None if is_wide => self.add_row_task(name, grid, Some(row)),
            None => self.workers.intern(name),
            Some(_) if grid.labels.iter().all(|(at, _)| row.cell(*at).is_empty()) => return Ok(()),
            Some(column) if is_wide => return Err(no_id(frame, row, "task", column)),
            Some(_) => self.anonymous(),
        };
        if let Some(column) = grid.gold {
            self.known_label(frame, row, own, column)?;
        }
        for (other, (column, _)) in (0..).zip(&grid.labels) {
            if let Some(label) = self.label(frame, row, *column)? {
                let (task, worker) = if is_wide { (own, other) } else { (other, own) };
                self.answers.push(Answer { task, worker, label });
            }
        }
        Ok(())
    }

    fn add_row_task(&mut self, name: &[u8], grid: &Grid, row: Option<&Body>) -> u32 {
        let task = self.tasks.intern(name);
        for (notes, &column) in self.notes.iter_mut().zip(&grid.aside) {
            if notes.len() == task as usize {
                notes.push(row.map_or("", |row| as_text(row.cell(column))));
            }
        }
        task
    }

    fn anonymous(&mut self) -> u32 {
        self.tally.anonymous += 1;
        self.workers.add(format!("(unnamed {})", self.tally.anonymous).as_bytes())
    }

    /// The class of the answer in a column, if there is one.
    #[inline(always)]
    fn label(&mut self, frame: &Frame, row: &Body, column: usize) -> Result<Option<u8>> {
        let cell = row.cell(column);
        let na = is_na(cell);
        self.tally.na += usize::from(na);
        if cell.is_empty() || na && self.na == Na::Blank {
            return Ok(None);
        }
        let known = self.classes.count();
        let class = self.classes.class(cell, 1).ok_or_else(|| free_text(frame, row, column))?;
        if usize::from(class) == known {
            check_not_header(frame, row)?;
        }
        Ok(Some(class))
    }

    /// Notes the known label in a column, if there is one.
    pub fn known_label(
        &mut self,
        frame: &Frame,
        row: &Body,
        task: u32,
        column: usize,
    ) -> Result<()> {
        let cell = row.cell(column);
        if !cell.is_empty() {
            let class = self.classes.class(cell, 0).ok_or_else(|| free_text(frame, row, column))?;
            self.known.note(task, class);
        }
        Ok(())
    }
}

#[inline]
fn task_name<'a>(row: &'a Body, slot: &Slot, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    if let ([column], "") = (&slot.task[..], slot.suffix.as_str()) {
        return row.cell(*column);
    }
    let cells: Vec<&[u8]> = slot.task.iter().map(|&column| row.cell(column)).collect();
    scratch.clear();
    if cells.iter().any(|cell| !cell.is_empty()) {
        scratch.extend(cells.join(&b" | "[..]).iter().chain(slot.suffix.as_bytes()));
    }
    scratch
}

/// A second batch with its columns in another order would be read as nonsense.
#[cold]
fn check_not_header(frame: &Frame, row: &Body) -> Result<()> {
    let (mut cells, mut headings) = (row.cells(), frame.headings().to_vec());
    cells.sort_unstable();
    headings.sort_unstable();
    // Columns headed 0, 1, 2 may well have those answers.
    if cells != headings || frame.platform.is_none() && roles_named(&headings) < 2 {
        return Ok(());
    }
    Err(row.fault(
        "repeats the header with its columns in another order. Give both batches the same order.",
    ))
}

#[cold]
fn no_id(frame: &Frame, row: &Body, role: &str, column: usize) -> Error {
    let column = frame.mention(column);
    row.fault(&format!("has an answer but no {role} in {column}. Fill it in, or remove the row."))
}

#[cold]
fn free_text(frame: &Frame, row: &Body, column: usize) -> Error {
    row.fault(&format!(
        "brings {} past the limit of {MAX_CLASSES} classes, so that column looks like free text or \
         measurements. Choose a column of categories.",
        frame.mention(column)
    ))
}
