//! `decode` into a pooled message, against parsing afresh.

use crate::harness::{Contender, Role, Round, Table, Workload};
use crate::messages::{Stream, WAYS, Way, streams};

pub fn table() -> Table {
    Table {
        title: "Acquire, decode, read and release: ns per message",
        workloads: streams().map(workload).into(),
    }
}

fn workload(stream: Stream) -> Workload {
    let contender = |(name, way)| {
        let role = match way {
            Way::Decode => Role::Ours,
            Way::Afresh => Role::Peer,
            Way::DecodeWithLimit | Way::InPlace | Way::Borrowed => Role::Baseline,
        };
        Contender::new(name, role, move || {
            let mut read = stream.reader(way);
            move || Round::time(Stream::MESSAGES, &mut read)
        })
    };
    Workload {
        name: format!("decode/{}", stream.name),
        label: stream.label.to_owned(),
        target: cfg!(not(feature = "mimalloc")).then_some(match stream.name {
            "many/json" => 1.3,
            "many/postcard" => 1.5,
            _ => 1.0,
        }),
        contenders: WAYS.map(contender).into(),
    }
}
