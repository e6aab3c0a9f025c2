//! Filters that select bus masters, and how to widen one to select several.

/// The most ports that one of Amlogic's channels takes.
const PORTS_PER_CHANNEL: u32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Transactions whose AXI ID equals `id` in all but the `ignored` bits.
    Id { id: u32, ignored: u32 },
    /// Transactions on the ports whose bits are set.
    Ports(u64),
}

impl Filter {
    pub const ANY_ID: Self = Self::Id { id: 0, ignored: u32::MAX };

    /// The narrowest filter that passes all that either passes, if the hardware has one.
    pub fn union(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Id { id: a, ignored: a_ignored }, Self::Id { id: b, ignored: b_ignored }) => {
                let ignored = a_ignored | b_ignored | (a ^ b);
                Some(Self::Id { id: a & !ignored, ignored })
            }
            (Self::Ports(a), Self::Ports(b)) => {
                let ports = a | b;
                // Ports from 32 up sit behind another register, which replaces the lower ones.
                let one_register = ports >> 32 == 0 || ports as u32 == 0;
                (one_register && ports.count_ones() <= PORTS_PER_CHANNEL)
                    .then_some(Self::Ports(ports))
            }
            _ => None,
        }
    }

    /// Whether some transaction passes both.
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Id { id: a, ignored: a_ignored }, Self::Id { id: b, ignored: b_ignored }) => {
                (a ^ b) & !(a_ignored | b_ignored) == 0
            }
            (Self::Ports(a), Self::Ports(b)) => a & b != 0,
            _ => false,
        }
    }

    /// Filters whose positions share their high bits have a narrow union.
    pub(crate) fn position(self) -> u32 {
        match self {
            Self::Id { id, ignored } => id & !ignored,
            Self::Ports(ports) => ports.trailing_zeros(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(id: u32) -> Filter {
        Filter::Id { id, ignored: 0 }
    }

    #[test]
    fn a_union_of_ids_ignores_the_bits_in_which_they_differ() {
        let union = id(0x68).union(id(0x6b)).unwrap();
        assert_eq!(union, Filter::Id { id: 0x68, ignored: 3 });
        assert!(union.overlaps(id(0x6a)));
        assert!(!union.overlaps(id(0x6c)));
    }

    #[test]
    fn a_channel_takes_four_ports_of_one_register() {
        assert_eq!(Filter::Ports(0b0111).union(Filter::Ports(8)), Some(Filter::Ports(0b1111)));
        assert_eq!(Filter::Ports(0b1111).union(Filter::Ports(16)), None);
        assert_eq!(Filter::Ports(1).union(Filter::Ports(1 << 32)), None);
    }
}
