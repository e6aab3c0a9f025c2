//! Gives equal values one number.

use std::hash::{BuildHasher, Hash};
use std::ops::Deref;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Reads as a slice in order of arrival. The index costs some five bytes a value, which matters
/// for a tree of millions of stack nodes.
pub struct Interner<T> {
    values: Vec<T>,
    index: HashTable<u32>,
    hasher: RandomState,
}

impl<T: Hash + Eq> Interner<T> {
    pub fn intern(&mut self, value: T) -> u32 {
        let Self { values, index, hasher } = self;
        let entry = index.entry(
            hasher.hash_one(&value),
            |&id| values[id as usize] == value,
            |&id| hasher.hash_one(&values[id as usize]),
        );
        let number_next = || {
            values.push(value);
            values.len() as u32 - 1
        };
        *entry.or_insert_with(number_next).get()
    }
}

impl<T> Interner<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        let (values, index) = (Vec::with_capacity(capacity), HashTable::with_capacity(capacity));
        Self { values, index, hasher: RandomState::default() }
    }

    pub fn into_values(self) -> Vec<T> {
        self.values
    }
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<T> Deref for Interner<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values
    }
}
