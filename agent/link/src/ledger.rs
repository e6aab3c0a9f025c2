//! Which messages each side has, and which transport speaks. No I/O and no clock.
//!
//! Messages are numbered and kept until the peer says that it has them. On a change of transport
//! all that are kept go again, and the receiver drops those that it has seen.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Acknowledgements ride on other packets, unless this much has arrived since the last.
const ACKNOWLEDGE_EVERY: usize = 64 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Chooses the transport, and sends the heartbeat.
    Host,
    /// Speaks wherever it last heard the host, and answers the heartbeat.
    Agent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TransportId(u32);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet<'a> {
    /// How many messages the sender has received.
    pub received: u64,
    /// With its number.
    #[serde(borrow)]
    pub message: Option<(u64, &'a serde_bytes::Bytes)>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct OutOfOrder;

pub struct Ledger {
    role: Role,
    kept: VecDeque<Vec<u8>>,
    kept_bytes: usize,
    /// The number of the first that is kept.
    first: u64,
    /// The number of the next to send on the current transport.
    cursor: u64,
    received: u64,
    unacknowledged_bytes: usize,
    must_speak: bool,
    spoke_since_heartbeat: bool,
    transports: u32,
    current: Option<TransportId>,
}

impl Ledger {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            kept: VecDeque::new(),
            kept_bytes: 0,
            first: 0,
            cursor: 0,
            received: 0,
            unacknowledged_bytes: 0,
            must_speak: false,
            spoke_since_heartbeat: false,
            transports: 0,
            current: None,
        }
    }

    pub fn push(&mut self, message: Vec<u8>) {
        self.kept_bytes += message.len();
        self.kept.push_back(message);
    }

    pub fn backlog(&self) -> usize {
        self.kept_bytes
    }

    pub fn current(&self) -> Option<TransportId> {
        self.current
    }

    pub fn add_transport(&mut self) -> TransportId {
        self.transports += 1;
        let id = TransportId(self.transports);
        if self.role == Role::Host {
            self.switch_to(id);
        }
        id
    }

    pub fn heartbeat(&mut self) {
        self.must_speak = true;
    }

    pub fn has_news(&self) -> bool {
        self.must_speak || self.cursor < self.first + self.kept.len() as u64
    }

    /// What to write next on this transport, if anything.
    pub fn next(&mut self, transport: TransportId) -> Option<Packet<'_>> {
        if self.current != Some(transport) || !self.has_news() {
            return None;
        }
        let message = self.kept.get((self.cursor - self.first) as usize);
        let message = message.map(|bytes| (self.cursor, serde_bytes::Bytes::new(bytes)));
        self.cursor += u64::from(message.is_some());
        self.spoke_since_heartbeat |= message.is_some();
        (self.must_speak, self.unacknowledged_bytes) = (false, 0);
        Some(Packet { received: self.received, message })
    }

    /// Gives the packet's message if it is new.
    pub fn take<'a>(
        &mut self,
        transport: TransportId,
        packet: &Packet<'a>,
    ) -> Result<Option<&'a [u8]>, OutOfOrder> {
        let expected = self.received;
        if packet.received > self.first + self.kept.len() as u64
            || packet.message.is_some_and(|(number, _)| number > expected)
        {
            return Err(OutOfOrder);
        }
        let delivered = self.kept.drain(..packet.received.saturating_sub(self.first) as usize);
        self.kept_bytes -= delivered.map(|message| message.len()).sum::<usize>();
        self.first = self.first.max(packet.received);
        self.cursor = self.cursor.max(self.first);
        if self.role == Role::Agent && self.current != Some(transport) {
            self.switch_to(transport);
        }
        let Some((number, bytes)) = packet.message else {
            let silent = !std::mem::take(&mut self.spoke_since_heartbeat);
            self.must_speak |= self.role == Role::Agent && silent;
            return Ok(None);
        };
        self.unacknowledged_bytes += bytes.len();
        self.must_speak |= self.unacknowledged_bytes >= ACKNOWLEDGE_EVERY;
        self.received += u64::from(number == expected);
        Ok((number == expected).then_some(bytes.as_ref()))
    }

    fn switch_to(&mut self, transport: TransportId) {
        (self.current, self.cursor, self.must_speak) = (Some(transport), self.first, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Packets on their way, in each direction.
    type Wire = (TransportId, [VecDeque<Vec<u8>>; 2]);

    struct Pair {
        sides: [Ledger; 2],
        wires: Vec<Wire>,
        got: [Vec<u32>; 2],
    }

    impl Pair {
        fn connect(&mut self) {
            let [id, _] = self.sides.each_mut().map(Ledger::add_transport);
            self.wires.push((id, Default::default()));
        }

        fn write(&mut self, side: usize, wire: usize) {
            let (id, queues) = &mut self.wires[wire];
            let packet = self.sides[side].next(*id);
            queues[side].extend(packet.map(|packet| postcard::to_vec(&packet).unwrap()));
        }

        fn deliver(&mut self, from: usize, wire: usize) {
            let (id, queues) = &mut self.wires[wire];
            let Some(bytes) = queues[from].pop_front() else { return };
            let message = self.sides[1 - from]
                .take(*id, &postcard::from_bytes_exact(&bytes).unwrap())
                .unwrap();
            self.got[1 - from]
                .extend(message.map(|bytes| u32::from_le_bytes(bytes.try_into().unwrap())));
        }
    }

    #[test]
    fn every_message_arrives_once_and_in_order_however_transports_fail_and_overlap() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let sides = [Role::Host, Role::Agent].map(Ledger::new);
            let (mut pair, mut sent) =
                (Pair { sides, wires: Vec::new(), got: Default::default() }, [0u32; 2]);
            pair.connect();
            for _ in 0..600 {
                let (side, wire) = (random.usize(..2), random.usize(..pair.wires.len()));
                match random.u8(..40) {
                    0 => pair.connect(),
                    1 if pair.wires.len() > 1 => drop(pair.wires.remove(wire)),
                    2 => pair.sides[0].heartbeat(),
                    3..10 => {
                        pair.sides[side].push(sent[side].to_le_bytes().to_vec());
                        sent[side] += 1;
                    }
                    10..25 => pair.write(side, wire),
                    _ => pair.deliver(side, wire),
                }
            }
            pair.wires.clear();
            pair.connect();
            for round in 0..1000 {
                pair.sides[0].heartbeat();
                pair.write(round % 2, 0);
                pair.deliver(round % 2, 0);
            }
            assert_eq!(
                pair.got,
                [sent[1], sent[0]].map(|count| Vec::from_iter(0..count)),
                "seed {seed}"
            );
            assert_eq!(pair.sides.each_ref().map(Ledger::backlog), [0, 0], "seed {seed}");
        }
    }

    #[test]
    fn a_peer_that_skips_ahead_is_refused() {
        let mut ledger = Ledger::new(Role::Host);
        let id = ledger.add_transport();
        let skipped = Packet { received: 0, message: Some((1, serde_bytes::Bytes::new(b""))) };
        assert_eq!(ledger.take(id, &skipped), Err(OutOfOrder));
        assert_eq!(ledger.take(id, &Packet { received: 1, message: None }), Err(OutOfOrder));
    }
}
