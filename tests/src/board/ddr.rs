//! The counter block of an i.MX8M DDR controller, played for the kernel's unmodified driver.
//!
//! The driver's registers are a page of the guest's RAM, which a thread here polls and fills in.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::Soc;
use super::traffic::{Direction, History, Master};
use crate::sys::{self, SharedPage};

const COUNTERS: usize = 4;
// Registers, as indices of 32-bit words. Counter `n` has the `n`th word from each.
const CONTROL: usize = 0x00;
const COUNT: usize = 0x20 / 4;
/// The shared AXI filter. On the i.MX8MP, the words after it count bytes for counters 1 to 3.
const FILTER: usize = 0x30 / 4;
const CLEAR: u32 = 1 << 1;
const ENABLE: u32 = 1 << 2;

const CLOCK_HZ: f64 = 1e9;
/// Of a data cycle on a 32-bit bus. A burst is given the same size, which no source confirms.
const BYTES_PER_CYCLE: f64 = 16.0;

const BUSY_POLL: Duration = Duration::from_micros(100);
const IDLE_POLL: Duration = Duration::from_millis(3);
/// Seconds without an enabled counter after which the thread polls slowly.
const IDLE_AFTER: f64 = 0.5;

/// A test's handle on the model. Its thread ends when this is dropped.
pub struct Ddr {
    epoch: Instant,
    history: Arc<Mutex<History>>,
}

impl Ddr {
    pub(super) fn start(soc: Soc, page: SharedPage) -> Self {
        let ddr = Self { epoch: Instant::now(), history: Arc::default() };
        let (epoch, history) = (ddr.epoch, Arc::downgrade(&ddr.history));
        thread::spawn(move || play(soc, page.words(), epoch, &history));
        ddr
    }

    /// Replaces all traffic, from now on.
    pub fn set_traffic(&self, masters: &[Master]) {
        let mut history = self.history.lock().expect("the model does not panic");
        history.push(self.epoch.elapsed().as_secs_f64(), masters);
    }

    /// The bytes truly moved by one master, or by all with `None`, in any span since the boot.
    pub fn bytes(&self, axi_id: Option<u16>, direction: Direction, span: Range<Instant>) -> f64 {
        let [start, end] = [span.start, span.end].map(|t| (t - self.epoch).as_secs_f64());
        let history = self.history.lock().expect("the model does not panic");
        history.bytes(|id| axi_id.is_none_or(|wanted| id == wanted), direction, start..end)
    }
}

fn play(soc: Soc, registers: &[AtomicU32], epoch: Instant, history: &Weak<Mutex<History>>) {
    // Without it, counts lag on a busy machine; but a user's tests should still run.
    sys::take_real_time_priority().ok();
    let mut cleared_at = [0.0; COUNTERS];
    let (mut previous, mut last_enabled) = (0.0, f64::MIN);
    while let Some(history) = history.upgrade() {
        let history = history.lock().expect("the model does not panic");
        let now = epoch.elapsed().as_secs_f64();
        for (counter, cleared_at) in cleared_at.iter_mut().enumerate() {
            // RAM does not show the driver pulsing CLEAR, so take the bit and see it come back.
            let control = registers[CONTROL + counter].fetch_and(!CLEAR, SeqCst);
            if control & CLEAR != 0 {
                // The driver last read the count as of the previous poll; no traffic is dropped.
                *cleared_at = previous;
            }
            if control & ENABLE != 0 {
                last_enabled = now;
                let filter = registers[FILTER].load(SeqCst);
                let count = count(&history, (control >> 24) as u8, filter, *cleared_at..now);
                // Through u64, so that the counters wrap.
                registers[COUNT + counter].store(count as u64 as u32, SeqCst);
                if soc == Soc::Imx8mp && counter > 0 {
                    let bytes = count * BYTES_PER_CYCLE;
                    registers[FILTER + counter].store(bytes as u64 as u32, SeqCst);
                }
            }
        }
        drop(history);
        previous = now;
        let is_idle = now - last_enabled > IDLE_AFTER;
        if is_idle {
            // The next user may read before our next poll, and must not see the last one's counts.
            let counts = (COUNT..COUNT + COUNTERS).chain(FILTER + 1..FILTER + COUNTERS);
            counts.for_each(|word| registers[word].store(0, SeqCst));
        }
        thread::sleep(if is_idle { IDLE_POLL } else { BUSY_POLL });
    }
}

/// What a counter set to `event` has counted. Events that are not modelled stay at zero.
fn count(history: &History, event: u8, filter: u32, seconds: Range<f64>) -> f64 {
    // The filter's upper half marks the bits of an ID that must equal its lower half.
    let (direction, filter) = match event {
        0x00 => return CLOCK_HZ * (seconds.end - seconds.start),
        0x2a => (Direction::Read, 0),
        0x2b => (Direction::Write, 0),
        0x41 => (Direction::Read, filter),
        0x42 => (Direction::Write, filter),
        _ => return 0.0,
    };
    let matches = |id| (u32::from(id) ^ filter) & (filter >> 16) == 0;
    history.bytes(matches, direction, seconds) / BYTES_PER_CYCLE
}
