//! Feeds a capture to a builder, decompressing on other cores meanwhile.

use std::io::Read;
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use boardperf_wire::block::Block;
use boardperf_wire::{FormatError, Frame};

use super::{Damage, DamageKind, Reader};
use crate::Builder;

/// Small blocks go to a decoder together, so that waking it costs little beside its work.
const PARCEL_BYTES: u64 = 32 << 10;
/// Past this many, the builder is what takes the time.
const MAX_DECODERS: usize = 4;

/// Blocks, or what they decode to, each with its position in the file.
type Parcel<T> = Vec<(u64, T)>;
type Decoded = Result<Vec<Frame>, FormatError>;

impl<R: Read> Reader<R> {
    /// Adds every sound block. `progress` hears how many bytes have been read.
    pub fn feed(mut self, builder: &mut Builder, mut progress: impl FnMut(u64)) -> Option<Damage> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_DECODERS);
        thread::scope(|scope| {
            let decoders: Vec<_> = (0..cores).map(|_| spawn_decoder(scope)).collect();
            let (mut sent, mut damage, mut more) = (0, None, true);
            for received in 0.. {
                while more && sent < received + 2 * cores {
                    let parcel = self.next_parcel(&mut damage);
                    more = !parcel.is_empty() && decoders[sent % cores].0.send(parcel).is_ok();
                    sent += usize::from(more);
                }
                if received == sent {
                    break;
                }
                for (position, frames) in decoders[received % cores].1.recv().unwrap_or_default() {
                    let add = |frames: Vec<_>| frames.into_iter().try_for_each(|f| builder.add(f));
                    if let Err(error) = frames.and_then(add) {
                        return Some(Damage { position, kind: DamageKind::Content(error) });
                    }
                }
                progress(self.offset());
            }
            damage
        })
    }

    fn next_parcel(&mut self, damage: &mut Option<Damage>) -> Parcel<Block> {
        let (mut parcel, end) = (Vec::new(), self.offset() + PARCEL_BYTES);
        while self.offset() < end {
            let position = self.offset();
            match self.next() {
                Some(Ok(block)) => parcel.push((position, block)),
                Some(Err(found)) => *damage = Some(found),
                None => break,
            }
        }
        parcel
    }
}

fn spawn_decoder<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
) -> (SyncSender<Parcel<Block>>, Receiver<Parcel<Decoded>>) {
    let (give, blocks) = mpsc::sync_channel::<Parcel<Block>>(2);
    let (done, take) = mpsc::sync_channel(2);
    scope.spawn(move || {
        blocks.iter().try_for_each(|parcel| {
            done.send(parcel.into_iter().map(|(at, block)| (at, block.decode())).collect()).ok()
        })
    });
    (give, take)
}
