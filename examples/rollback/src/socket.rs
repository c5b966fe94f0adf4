//! A bad connection, in memory: it delays packets, reorders them and loses some.

use std::sync::mpsc::{self, Receiver, Sender};

use fastrand::Rng;
use ggrs::{Message, NonBlockingSocket};

pub struct LossySocket {
    remote: usize,
    outbox: Sender<Message>,
    inbox: Receiver<Message>,
    /// Packets on their way here, each with the number of polls until it arrives.
    in_flight: Vec<(u8, Message)>,
    rng: Rng,
}

impl LossySocket {
    /// The two ends, for players 0 and 1.
    pub fn pair(seed: u64) -> [Self; 2] {
        let mut rng = Rng::with_seed(seed);
        let mut end = |remote, outbox, inbox| Self {
            remote,
            outbox,
            inbox,
            in_flight: Vec::new(),
            rng: rng.fork(),
        };
        let ((to_0, at_0), (to_1, at_1)) = (mpsc::channel(), mpsc::channel());
        [end(1, to_1, at_0), end(0, to_0, at_1)]
    }
}

impl NonBlockingSocket<usize> for LossySocket {
    fn send_to(&mut self, message: &Message, _: &usize) {
        // A packet to a peer that has left is lost too.
        if self.rng.u8(..100) >= 15 {
            let _ = self.outbox.send(message.clone());
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let sent = self.inbox.try_iter();
        self.in_flight
            .extend(sent.map(|message| (self.rng.u8(2..=6), message)));
        let arrived = self.in_flight.extract_if(.., |(polls, _)| {
            *polls -= 1;
            *polls == 0
        });
        arrived.map(|(_, message)| (self.remote, message)).collect()
    }
}
