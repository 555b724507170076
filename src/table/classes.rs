//! From the ways a label is spelt to the classes that they mean.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use super::intern::Interner;
use super::order::natural_order;
use super::rows::as_text;
use super::{MAX_CLASSES, Names};

/// Whether a cell is one of the marks that R, pandas, SQL and Excel write for "missing".
#[inline]
pub fn is_na(cell: &[u8]) -> bool {
    matches!(cell.first(), Some(b'N' | b'n' | b'#' | b'<'))
        && ["NA", "N/A", "#N/A", "<NA>", "NaN", "NULL"]
            .iter()
            .any(|na| cell.eq_ignore_ascii_case(na.as_bytes()))
}

/// The value of a label that is a number, short enough for `f64` to hold exactly.
pub fn number(label: &str) -> Option<f64> {
    if label.len() > 15 {
        return None;
    }
    let mut plain = label.replace('−', "-");
    // "1,0" has a decimal comma, but "1,000" may not.
    if plain.bytes().rev().nth(1) == Some(b',') {
        plain = plain.replace(',', ".");
    }
    // Adding zero turns −0 into 0.
    plain
        .parse::<f64>()
        .ok()
        .filter(|x| x.is_finite() && !plain.contains(['e', 'E']))
        .map(|x| x + 0.0)
}

/// What the spellings of one class have in common.
pub fn fold(label: &str) -> String {
    let plain: String = label.nfkc().collect();
    let plain = plain.strip_suffix('.').unwrap_or(&plain);
    let words = || plain.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    number(plain).map_or_else(words, |value| value.to_string())
}

/// The classes met so far, numbered in the order of first sight.
#[derive(Default)]
pub struct Classes {
    keep_spellings: bool,
    spellings: Interner,
    /// For each spelling, its class and how many answers had it.
    uses: Vec<(u8, usize)>,
    folded: Interner,
}

impl Classes {
    /// With `keep_spellings`, each spelling is a class of its own.
    pub fn new(keep_spellings: bool) -> Self {
        Self { keep_spellings, ..Self::default() }
    }

    /// How many classes there are.
    pub fn count(&self) -> usize {
        self.folded.names.len()
    }

    /// The class of a cell that stands for this many `answers`; none if it would be one too many.
    #[inline(always)]
    pub fn class(&mut self, cell: &[u8], answers: usize) -> Option<u8> {
        let spelling = self.spellings.find(cell).or_else(|| self.add(cell))?;
        let (class, uses) = &mut self.uses[spelling as usize];
        *uses += answers;
        Some(*class)
    }

    #[cold]
    fn add(&mut self, cell: &[u8]) -> Option<u32> {
        let key = if self.keep_spellings { as_text(cell).into() } else { fold(as_text(cell)) };
        let class = self.folded.intern(key.as_bytes()) as usize;
        (class < MAX_CLASSES).then(|| {
            self.uses.push((class as u8, 0));
            self.spellings.add(cell)
        })
    }

    /// A class's spellings among the answers, the commonest first; or else among known labels.
    pub fn spellings(&self, class: u8) -> Vec<&str> {
        let all = self.spellings.names.iter().zip(&self.uses);
        let mut own: Vec<_> = all.filter(|(_, (other, _))| *other == class).collect();
        own.sort_by_key(|&(name, &(_, uses))| (Reverse(uses), name.len(), name));
        let answered = own.iter().filter(|(_, (_, uses))| *uses > 0).count();
        own.iter().take(answered.max(1)).map(|(name, _)| *name).collect()
    }

    /// A class in its commonest spelling.
    pub fn name(&self, class: u8) -> &str {
        self.spellings(class)[0]
    }

    /// Every class: numbers in numeric order, then words in natural order.
    pub fn in_order(&self) -> Vec<u8> {
        let keys: &Names = &self.folded.names;
        let mut order: Vec<u8> = natural_order(keys).iter().map(|&class| class as u8).collect();
        let value = |class: u8| number(&keys[class.into()]).unwrap_or(f64::INFINITY);
        order.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
        order
    }
}
