//! Answers `list`: what the tables know, and which of it this kernel opens.

use boardperf_tables::{Catalog, Encoding, Event, Kernel, Machine, Reach};
use boardperf_wire::{BoardChoice, Problem};

use crate::access::Access;
use crate::events;
use crate::sys::attr::flag;
use crate::sys::{self, Subject};

/// An encoded [`boardperf_tables::Listing`], of everything or of one list of events.
pub fn answer(board: &BoardChoice, events: Option<&str>) -> Result<Vec<u8>, Problem> {
    let catalog = Catalog::new(Machine::local(), board)?;
    let cpu = catalog.machine().online_cpus().first().copied().unwrap_or(0);
    let kernel = ThisKernel(Access::probe(cpu).ok());
    let listing = match events {
        Some(events) => catalog.listing_of(events, &kernel)?,
        None => catalog.listing(&kernel)?,
    };
    postcard::to_vec(&listing).map_err(|error| Problem::new(error.to_string()))
}

/// `None` where the user may open nothing, and so nothing can be tried.
struct ThisKernel(Option<Access>);

impl Kernel for ThisKernel {
    fn refusal(&self, event: &Event, encoding: &Encoding) -> Option<String> {
        let attr = events::attr(event, encoding, self.0?, true);
        let opened = match &encoding.reach {
            Reach::Uncore(cpus) => {
                sys::Event::open(&attr, Subject::All, cpus.first().copied(), None)
            }
            Reach::Cores(cpus) => {
                sys::Event::open(&attr, Subject::Task(0), cpus.first().copied(), None)
            }
            Reach::Anywhere => sys::Event::open(&attr, Subject::Task(0), None, None),
        };
        match opened.err()?.raw_os_error()? {
            libc::ENOENT | libc::ENODEV => Some("the kernel has no such event".to_owned()),
            libc::EINVAL | libc::EOPNOTSUPP => Some("the kernel refuses it".to_owned()),
            // A lack of privileges or of descriptors says nothing about the board.
            _ => None,
        }
    }

    fn attributes(&self, event: &Event, encoding: &Encoding, leads: bool) -> Vec<(String, u64)> {
        let access = self.0.unwrap_or(Access { kernel: false, cpu_wide: false });
        let flags = events::attr(event, encoding, access, leads).flags;
        let fields = [
            ("pinned", flag::PINNED),
            ("exclusive", flag::EXCLUSIVE),
            ("exclude_user", flag::EXCLUDE_USER),
            ("exclude_kernel", flag::EXCLUDE_KERNEL),
            ("exclude_hv", flag::EXCLUDE_HV),
            ("exclude_idle", flag::EXCLUDE_IDLE),
            ("exclude_host", flag::EXCLUDE_HOST),
            ("exclude_guest", flag::EXCLUDE_GUEST),
            ("precise_ip", 3 * flag::PRECISE),
        ];
        let set = fields.into_iter().filter(|(_, mask)| flags & mask != 0);
        set.map(|(name, mask)| (name.to_owned(), (flags & mask) >> mask.trailing_zeros())).collect()
    }
}
