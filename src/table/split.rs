//! Cuts text into rows, and rows into cells.

use csv::{ByteRecord, Reader, ReaderBuilder};
use wide::u8x16;

/// A cursor over the rows of some text, which skips blank lines.
pub enum Splitter<'a> {
    /// Text with quotation marks needs a CSV parser.
    Quoted(Box<Reader<&'a [u8]>>, ByteRecord),
    /// Text with none only needs a search for the delimiter, which is several times as fast.
    Plain {
        text: &'a [u8],
        delimiter: u8,
        /// Where each cell starts, and then where another would.
        starts: Vec<usize>,
    },
}

impl<'a> Splitter<'a> {
    /// A cursor before the first row.
    pub fn new(text: &'a [u8], delimiter: u8) -> Self {
        if memchr::memchr(b'"', text).is_none() {
            return Self::Plain { text, delimiter, starts: vec![0] };
        }
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self::Quoted(builder.from_reader(text).into(), ByteRecord::new())
    }

    /// Moves to the next row, and says whether there was one.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        let from = self.end();
        match self {
            // Flexible rows of bytes from memory cannot fail to be read.
            Self::Quoted(reader, record) => reader.read_byte_record(record).unwrap_or(false),
            Self::Plain { text, delimiter, starts } => {
                let blanks = text[from..].iter().position(|byte| !is_line_end(byte));
                blanks.map(|blanks| cut_line(text, from + blanks, *delimiter, starts)).is_some()
            }
        }
    }

    /// How many cells the row has.
    #[inline(always)]
    pub fn width(&self) -> usize {
        match self {
            Self::Quoted(_, record) => record.len(),
            Self::Plain { starts, .. } => starts.len() - 1,
        }
    }

    /// A cell; past the row's end, an empty one.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &[u8] {
        match self {
            Self::Quoted(_, record) => record.get(column).unwrap_or_default(),
            Self::Plain { text, starts, .. } => match starts.get(column..) {
                Some(&[start, next, ..]) => &text[start..next - 1],
                _ => &[],
            },
        }
    }

    /// Whether some cell of the row runs over several lines.
    #[inline(always)]
    pub fn spans_lines(&self) -> bool {
        matches!(self, Self::Quoted(_, record) if record.as_slice().iter().any(is_line_end))
    }

    /// The byte after the row.
    #[inline(always)]
    pub fn end(&self) -> usize {
        match self {
            Self::Quoted(reader, _) => reader.position().byte() as usize,
            Self::Plain { text, starts, .. } => starts[starts.len() - 1].min(text.len()),
        }
    }
}

/// Finds the `starts` of the cells of the line that begins `at` a byte, 16 bytes at a time.
#[inline(always)]
fn cut_line(text: &[u8], mut at: usize, delimiter: u8, starts: &mut Vec<usize>) {
    starts.clear();
    starts.push(at);
    loop {
        let rest = &text[at..];
        let padded = || std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(b'\n'));
        let bytes = u8x16::from_array(rest.first_chunk().copied().unwrap_or_else(padded));
        let places = |byte| bytes.simd_eq(u8x16::splat(byte)).to_bitmask();
        let ends = places(b'\n') | places(b'\r');
        // The last mask has every bit up to the first end.
        let mut cuts = (places(delimiter) | ends) & (ends ^ ends.wrapping_sub(1));
        while cuts != 0 {
            starts.push(at + cuts.trailing_zeros() as usize + 1);
            cuts &= cuts - 1;
        }
        if ends != 0 {
            return;
        }
        at += 16;
    }
}

/// Whether a byte is CR or LF.
#[inline]
pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}
