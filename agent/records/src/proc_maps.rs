//! Reads `/proc/PID/maps`, for processes that were running before their records were.

use crate::record::{FileKey, Mmap, Task};

/// The executable mappings in `text`.
pub fn executable_maps(pid: u32, text: &[u8]) -> impl Iterator<Item = Mmap<'_>> {
    text.split(|&byte| byte == b'\n').filter_map(move |line| parse_line(pid, line))
}

/// `aaaab000-aaaac000 r-xp 00001000 b3:02 1835      /usr/bin/my app`
fn parse_line(pid: u32, line: &[u8]) -> Option<Mmap<'_>> {
    let hex = |digits| u64::from_str_radix(digits, 16).ok();
    let mut columns = line.splitn(6, |&byte| byte == b' ');
    let mut column = || str::from_utf8(columns.next()?).ok();
    let (start, end) = column()?.split_once('-')?;
    if !column()?.contains('x') {
        return None;
    }
    let (start, end, file_offset) = (hex(start)?, hex(end)?, hex(column()?)?);
    let (major, minor) = column()?.split_once(':')?;
    let (major, minor, inode) = (hex(major)? as u32, hex(minor)? as u32, column()?.parse().ok()?);
    Some(Mmap {
        task: Task { pid, tid: pid },
        start,
        length: end.checked_sub(start)?,
        file_offset,
        is_executable: true,
        in_kernel: false,
        key: FileKey::Inode { major, minor, inode, generation: None },
        path: columns.next().unwrap_or_default().trim_ascii_start(),
    })
}
