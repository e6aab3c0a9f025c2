//! Long lists of numbers, laid out so that they deflate well and load straight into typed arrays.

use serde::Serialize;

/// All the lowest bytes, then all the next, and so on. Bytes that are 0 throughout are left out.
#[derive(Default)]
pub struct Column {
    planes: Vec<Vec<u8>>,
    length: usize,
}

/// How the manifest refers to a column.
#[derive(Serialize)]
pub struct Stored {
    blob: usize,
    length: usize,
}

/// The page's data, in the order of their elements.
#[derive(Default)]
pub struct Blobs(pub Vec<Vec<u8>>);

impl Column {
    #[inline]
    pub fn push(&mut self, value: u32) {
        while u64::from(value) >> (8 * self.planes.len()) != 0 {
            self.planes.push(vec![0; self.length]);
        }
        for (plane, byte) in self.planes.iter_mut().zip(value.to_le_bytes()) {
            plane.push(byte);
        }
        self.length += 1;
    }

    pub fn store(self, blobs: &mut Blobs) -> Stored {
        Stored { blob: blobs.add(self.planes.concat()), length: self.length }
    }
}

impl Blobs {
    pub fn add(&mut self, bytes: Vec<u8>) -> usize {
        self.0.push(bytes);
        self.0.len() - 1
    }

    pub fn column(&mut self, values: impl IntoIterator<Item = u32>) -> Stored {
        let mut column = Column::default();
        values.into_iter().for_each(|value| column.push(value));
        column.store(self)
    }
}
