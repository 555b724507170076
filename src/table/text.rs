//! Bytes to text, and a way forward for files that are not tables of text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::check_size;
use super::split::is_line_end;
use crate::{Error, Result};

const WORKBOOK: &str = "This is a workbook or a zip archive, not a table of text. In Excel, \
    LibreOffice or Numbers, save the sheet as CSV; in Google Sheets, choose File, Download, CSV.";
const JSON: &str = "This is JSON, not a table. Export the job from its platform as CSV, or \
    convert it to a CSV file with the columns task, worker and label.";
const MARKUP: &str = "This is a web page or XML, not a table of text. Export the table as CSV.";
const BINARY: &str = "This is not a table of text. If it is compressed, unpack it; if it is \
    UTF-16 with no byte-order mark, choose that encoding; otherwise export the table as CSV.";

/// The file's text, and the name of its encoding.
pub fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<(Cow<'a, str>, &'static str)> {
    check_size(bytes.len() as u64)?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Error::File(WORKBOOK.into()));
    }
    let encoding = match label {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::Setting(format!("“{label}” is not an encoding. Try utf-8 or windows-1252."))
        })?,
        None => guess(bytes),
    };
    let (text, encoding, malformed) = encoding.decode(bytes);
    if let Some(advice) = not_a_table(&text) {
        return Err(Error::File(advice.into()));
    }
    if malformed {
        let line = 1 + line_ends(&text, 0..text.find('\u{FFFD}').unwrap_or(0));
        let name = encoding.name();
        return Err(Error::File(format!(
            "Line {line} is not valid {name} text. Save the file as UTF-8, or choose its encoding."
        )));
    }
    Ok((text, encoding.name()))
}

/// The detector skips ASCII at once but is slow on all that follows, so it gets only the start of that.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let enough = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + (1 << 16));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..enough], enough == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

fn not_a_table(text: &str) -> Option<&'static str> {
    let start: String = text.chars().take(1000).filter(|c| !c.is_whitespace()).collect();
    let opens = |marks: &[&str]| marks.iter().any(|mark| start.to_lowercase().starts_with(mark));
    let controls = start.chars().filter(|c| c.is_control()).count();
    if controls > 2 + start.len() / 20 || opens(&["%pdf-"]) {
        return Some(BINARY);
    }
    if opens(&["{\"", "{}", "[{", "[[", "[\"", "[]"]) {
        return Some(JSON);
    }
    opens(&["<?xml", "<!doctype", "<html", "<table"]).then_some(MARKUP)
}

/// How many lines end within `range`, whether they end in LF, CR LF, CR CR LF or CR.
pub fn line_ends(text: &str, range: std::ops::Range<usize>) -> usize {
    let ends_line = |run: &[u8]| match run.iter().filter(|&&byte| byte == b'\n').count() {
        0 => run.len(),
        feeds => feeds,
    };
    text.as_bytes()[range].split(|byte| !is_line_end(byte)).map(ends_line).sum()
}
