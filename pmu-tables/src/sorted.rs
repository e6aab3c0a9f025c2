//! A map from names in one sorted vector. Each `BTreeMap` type costs the agent some 15 KB of code.

use std::ops::Index;

#[derive(Debug, Clone)]
pub struct Sorted<T>(Vec<(String, T)>);

impl<T> Sorted<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.get_key_value(name).map(|(_, value)| value)
    }

    pub fn get_key_value(&self, name: &str) -> Option<(&str, &T)> {
        let (name, value) = &self.0[self.search(name).ok()?];
        Some((name, value))
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.search(name).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    pub(crate) fn insert(&mut self, name: &str, value: T) {
        match self.search(name) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (name.to_owned(), value)),
        }
    }

    /// Takes the entries of `newer`, each in place of its namesake.
    pub(crate) fn update(&mut self, newer: &Self)
    where
        T: Clone,
    {
        newer.iter().for_each(|(name, value)| self.insert(name, value.clone()));
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|(name, _)| keep(name));
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(own, _)| own.as_str().cmp(name))
    }
}

impl<T> Default for Sorted<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<&str> for Sorted<T> {
    type Output = T;

    fn index(&self, name: &str) -> &T {
        self.get(name).expect("the name is a key")
    }
}
