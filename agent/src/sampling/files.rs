//! Opens the file behind a mapping, and makes sure that it is the very one that was mapped.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{File, Metadata};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::sync::Arc;

use boardperf_records::{FileKey, Files, Mmap, OpenFile};
use boardperf_unwind::{ReadAt, identify};
use boardperf_wire::{Identity, Image, Resource};
use rustix::fs::{fstatfs, makedev};

use crate::fetch::{Shelf, open_regular};
use crate::procfs;

/// Past this the list starts afresh; files that are still mapped stay open elsewhere.
const MAX_KNOWN: usize = 1024;
const MAX_VDSO_BYTES: u64 = 256 << 10;

pub struct MappedFiles {
    shelf: Shelf,
    known: HashMap<Key, Known>,
    /// That of processes like the agent, and that of 32-bit ones under a 64-bit kernel.
    vdsos: [Option<Vdso>; 2],
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    BuildId(Vec<u8>),
    Inode { device: u64, inode: u64 },
}

struct Known {
    file: Arc<File>,
    identity: Identity,
    /// Changes when the file is overwritten in place.
    stamp: Stamp,
}

type Stamp = (u64, i64, i64);

struct Vdso {
    opened: OpenFile,
    /// Until a sample first lands in it.
    unsent: Option<Image>,
}

impl MappedFiles {
    pub fn new(shelf: Shelf) -> Self {
        Self { shelf, known: HashMap::new(), vdsos: [None, None] }
    }

    /// The vDSO with this identity, the first time that it is asked for.
    pub fn take_image(&mut self, identity: &Identity) -> Option<Image> {
        self.vdsos
            .iter_mut()
            .flatten()
            .find(|vdso| vdso.opened.identity == *identity)?
            .unsent
            .take()
    }
}

impl Files for MappedFiles {
    fn open(&mut self, mapping: &Mmap, path: &[u8]) -> Option<OpenFile> {
        let key = match mapping.key {
            FileKey::BuildId(id) => Key::BuildId(id.to_vec()),
            FileKey::Inode { major, minor, inode, .. } => {
                Key::Inode { device: makedev(major, minor), inode }
            }
            FileKey::Unknown => return None,
        };
        let unchanged =
            |known: &&Known| known.file.metadata().is_ok_and(|now| stamp(&now) == known.stamp);
        if let Some(known) = self.known.get(&key).filter(unchanged) {
            return Some(known.opened());
        }
        let known = find(mapping, path, &key)?;
        let opened = known.opened();
        self.shelf.put(Resource::Module(known.identity.clone()), known.file.clone());
        if self.known.len() >= MAX_KNOWN {
            self.known.clear();
        }
        self.known.insert(key, known);
        Some(opened)
    }

    fn vdso(&mut self, mapping: &Mmap) -> Option<OpenFile> {
        let narrower = cfg!(target_pointer_width = "64") && mapping.start < 1 << 32;
        let vdso = &mut self.vdsos[usize::from(narrower)];
        if vdso.is_none() {
            // Our own is the same image, and can be read after the process has gone.
            let (pid, start) =
                if narrower { (mapping.task.pid, mapping.start) } else { own_vdso()? };
            let mut bytes = vec![0; mapping.length.min(MAX_VDSO_BYTES) as usize];
            File::open(format!("/proc/{pid}/mem")).ok()?.read_exact_at(&mut bytes, start).ok()?;
            let identity = identify(&bytes).ok()?.identity;
            let opened = OpenFile { file: Arc::new(bytes.clone()), identity: identity.clone() };
            *vdso = Some(Vdso { opened, unsent: Some(Image { identity, bytes }) });
        }
        vdso.as_ref().map(|vdso| vdso.opened.clone())
    }
}

impl Known {
    fn opened(&self) -> OpenFile {
        OpenFile { file: Arc::new(Positioned(self.file.clone())), identity: self.identity.clone() }
    }
}

fn find(mapping: &Mmap, path: &[u8], key: &Key) -> Option<Known> {
    let (pid, start, end) =
        (mapping.task.pid, mapping.start, mapping.start.saturating_add(mapping.length));
    let still_linked = path.len() == mapping.path.len();
    // Each with whether it leads to the right file if the numbers cannot tell.
    let routes = [
        ([format!("/proc/{pid}/root").as_bytes(), path].concat(), still_linked),
        (format!("/proc/{pid}/map_files/{start:x}-{end:x}").into_bytes(), true),
        (format!("/proc/{pid}/exe").into_bytes(), false),
        (path.to_vec(), false),
    ];
    routes.into_iter().find_map(|(route, trusted)| {
        let file = Arc::new(open_regular(OsStr::from_bytes(&route), 0).ok()?);
        let metadata = file.metadata().ok()?;
        if let Key::Inode { device, inode } = *key {
            is_inode(&file, &metadata, device, inode, trusted).then_some(())?;
        }
        let identity = identify(&Positioned(file.clone())).ok()?.identity;
        if let Key::BuildId(id) = key {
            matches!(&identity, Identity::BuildId(found) if found == id).then_some(())?;
        }
        Some(Known { file, identity, stamp: stamp(&metadata) })
    })
}

/// On Btrfs and overlayfs, `stat` gives another device than the mapping does. Overlayfs also puts
/// its layer in the inode's upper bits, and keeps the old inode's number for a file that was
/// copied up, as one replaced over scp is.
fn is_inode(file: &File, metadata: &Metadata, device: u64, inode: u64, trusted: bool) -> bool {
    const BTRFS: u32 = 0x9123_683e;
    const OVERLAYFS: u32 = 0x794c_7630;
    (metadata.dev(), metadata.ino()) == (device, inode)
        || match fstatfs(file).map(|system| system.f_type as u32) {
            Ok(BTRFS) => metadata.ino() == inode,
            Ok(OVERLAYFS) => trusted || metadata.ino() as u32 == inode as u32,
            _ => trusted && metadata.ino() == inode,
        }
}

fn stamp(metadata: &Metadata) -> Stamp {
    (metadata.size(), metadata.mtime(), metadata.mtime_nsec())
}

fn own_vdso() -> Option<(u32, u64)> {
    let maps = procfs::text("/proc/self/maps")?;
    let (start, _) = maps.lines().find(|line| line.ends_with("[vdso]"))?.split_once('-')?;
    Some((std::process::id(), u64::from_str_radix(start, 16).ok()?))
}

pub struct Positioned(pub Arc<File>);

impl ReadAt for Positioned {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> usize {
        // A regular file gives all that it has.
        self.0.read_at(buffer, offset).unwrap_or(0)
    }
}
