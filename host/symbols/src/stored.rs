//! Names as an archive or the cache stores them: each text once.

use std::sync::Arc;

use boardperf_wire::{Module, Places, StoredFrame, StoredPlace};
use foldhash::HashMap;

use crate::{Place, SourceFrame, Unnamed};

#[derive(Default)]
pub struct Texts(HashMap<Arc<str>, u32>);

impl Texts {
    pub fn store(&mut self, frames: &[SourceFrame]) -> Vec<StoredFrame> {
        let mut number = |text: &Arc<str>| {
            let next = self.0.len() as u32;
            *self.0.entry(text.clone()).or_insert(next)
        };
        let stored = frames.iter().map(|frame| StoredFrame {
            name: number(&frame.name),
            file: frame.file.as_ref().map(&mut number),
            line: frame.line,
        });
        stored.collect()
    }

    pub fn into_list(self) -> Vec<String> {
        let mut list = vec![String::new(); self.0.len()];
        self.0.into_iter().for_each(|(text, number)| list[number as usize].push_str(&text));
        list
    }
}

/// Frames that refer to no text are left out.
pub fn load(texts: &[Arc<str>], frames: &[StoredFrame]) -> Vec<SourceFrame> {
    let text = |number: u32| texts.get(number as usize).cloned();
    let frames = frames.iter().filter_map(|frame| {
        Some(SourceFrame {
            name: text(frame.name)?,
            file: frame.file.and_then(text),
            line: frame.line,
        })
    });
    frames.collect()
}

pub fn pack(module: &Module, offsets: &[u64], places: &[Place]) -> Places {
    let mut texts = Texts::default();
    let places = offsets.iter().zip(places).map(|(&offset, place)| {
        let frames = texts.store(place.frames.as_deref().unwrap_or_default());
        StoredPlace { offset, start: place.start, size: place.size, frames }
    });
    Places { module: module.clone(), places: places.collect(), texts: texts.into_list() }
}

pub fn unpack(stored: &Places) -> impl Iterator<Item = (u64, Place)> {
    let texts: Vec<Arc<str>> = stored.texts.iter().map(|text| text.as_str().into()).collect();
    stored.places.iter().map(move |&StoredPlace { offset, start, size, ref frames }| {
        let frames = Some(load(&texts, frames)).filter(|frames| !frames.is_empty());
        (offset, Place { start, size, frames: frames.ok_or(Unnamed::NotArchived) })
    })
}
