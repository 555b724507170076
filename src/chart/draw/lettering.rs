//! Running text down an otherwise blank sheet.

use super::layout::wrap;
use super::pen::{Align, Drawn, Pen, Surface};
use super::{Ink, Sheet};

/// Lines of text in one column, set from the top down.
pub struct Lettering {
    left: f64,
    width: f64,
    bottom: f64,
    /// Each line, with the height of its middle and its size.
    lines: Vec<(String, f64, f64)>,
}

impl Lettering {
    pub fn new(left: f64, width: f64) -> Self {
        Self { left, width, bottom: 14.0, lines: Vec::new() }
    }

    pub fn heading(&mut self, text: &str) {
        self.set(text, 21.0);
    }

    pub fn paragraph(&mut self, text: &str) {
        self.set(text, 13.5);
    }

    /// Leaves a gap, and says where it starts.
    pub fn skip(&mut self, height: f64) -> f64 {
        self.bottom += height;
        self.bottom - height
    }

    fn set(&mut self, text: &str, size: f64) {
        for line in wrap(text, size, self.width) {
            let middle = self.skip((1.4 * size).round()) + 0.7 * size;
            self.lines.push((line, middle, size));
        }
        self.skip(8.0);
    }

    pub fn draw<S: Surface>(&self, surface: &mut S, sheet: &Sheet) -> Drawn<S> {
        let mut pen = Pen { surface, dark: sheet.dark, opacity: 1.0 };
        pen.rectangle((0.0, 0.0), (sheet.width + 1.0, sheet.height + 1.0), Ink::Paper)?;
        self.lines.iter().try_for_each(|(line, middle, size)| {
            pen.text(line, (self.left, *middle), *size, Ink::Text, Align::Left)
        })
    }
}
