//! The fields of tracepoint samples, as the board wrote them.

/// Costs nothing in a profile without tracepoints.
#[derive(Default)]
pub struct PayloadTable {
    /// The rows of [`crate::SampleTable`] that have one, in order, each with where its bytes end.
    ends: Vec<(u32, usize)>,
    bytes: Vec<u8>,
}

impl PayloadTable {
    /// Empty for a sample that has none.
    pub fn get(&self, row: usize) -> &[u8] {
        let Ok(index) = self.ends.binary_search_by_key(&(row as u32), |end| end.0) else {
            return &[];
        };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].1);
        &self.bytes[start..self.ends[index].1]
    }

    pub(crate) fn push(&mut self, row: usize, payload: &[u8]) {
        if !payload.is_empty() {
            self.bytes.extend_from_slice(payload);
            self.ends.push((row as u32, self.bytes.len()));
        }
    }
}
