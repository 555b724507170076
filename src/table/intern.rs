//! Gives each distinct cell an index, in the order of first sight.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Names;
use super::rows::as_text;

/// Marks a key as a hash, which unlike a packed cell must be checked against the name.
const HASHED: u64 = 1 << 63;

/// A set of names that is looked up by bytes.
#[derive(Default)]
pub struct Interner {
    /// The names, by index.
    pub names: Names,
    table: HashTable<(u64, u32)>,
    hasher: RandomState,
    /// The key and index last asked for: files are mostly grouped by task or by worker.
    latest: (u64, u32),
}

impl Interner {
    /// A cell of up to seven bytes is its own key, which saves a trip to the names' memory.
    #[inline]
    fn key(&self, cell: &[u8]) -> u64 {
        if cell.len() > 7 {
            return self.hasher.hash_one(cell) | HASHED;
        }
        cell.iter().fold(1, |key, &byte| key << 8 | u64::from(byte))
    }

    #[inline]
    fn is_entry(&self, &(other, index): &(u64, u32), key: u64, cell: &[u8]) -> bool {
        other == key && (key < HASHED || self.names[index as usize].as_bytes() == cell)
    }

    #[inline]
    fn probe(&self, key: u64, cell: &[u8]) -> Option<u32> {
        let entry =
            self.table.find(self.hasher.hash_one(key), |entry| self.is_entry(entry, key, cell));
        entry.map(|&(_, index)| index)
    }

    /// The index of a name that has been added.
    #[inline]
    pub fn find(&self, cell: &[u8]) -> Option<u32> {
        self.probe(self.key(cell), cell)
    }

    /// The index of a name, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, cell: &[u8]) -> u32 {
        let key = self.key(cell);
        if !self.is_entry(&self.latest, key, cell) {
            self.latest = (key, self.probe(key, cell).unwrap_or_else(|| self.add(cell)));
        }
        self.latest.1
    }

    /// Adds a name that is known to be new.
    pub fn add(&mut self, cell: &[u8]) -> u32 {
        let (key, index) = (self.key(cell), self.names.len() as u32);
        let hash = |&(key, _): &(u64, u32)| self.hasher.hash_one(key);
        self.table.insert_unique(hash(&(key, index)), (key, index), hash);
        self.names.push(as_text(cell));
        index
    }

    /// Two names that differ only in letter case, if there are any.
    pub fn case_twins(&self) -> Option<(&str, &str)> {
        let (mut lowered, mut sources) = (Self::default(), Vec::new());
        for name in self.names.iter().filter(|name| name.chars().any(char::is_uppercase)) {
            let lower = name.to_lowercase();
            if let Some(twin) = self.find(lower.as_bytes()).filter(|_| lower != name) {
                return Some((name, &self.names[twin as usize]));
            }
            if let Some(&twin) = sources.get(lowered.intern(lower.as_bytes()) as usize) {
                return Some((twin, name));
            }
            sources.push(name);
        }
        None
    }
}
