//! Messages, and the ways to read them. `studies/decode.rs` times them, and `bin/memory.rs` counts
//! their allocations.

use pool_core::{Policy, PoolOption, PoolVec, Poolable, SharedPool, decode};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Default, Poolable, Deserialize)]
struct Pooled {
    #[reset]
    user: String,
    #[reset(nested)]
    note: PoolOption<String>,
    #[reset(nested)]
    tags: PoolVec<String>,
    #[reset]
    readings: Vec<u32>,
}

#[derive(Default, Poolable)]
struct Limited(#[reset(nested, max_bytes = 64 * 1024)] Pooled);

#[derive(Default, Serialize, Deserialize)]
struct Plain<Text> {
    user: Text,
    note: Option<Text>,
    tags: Vec<Text>,
    readings: Vec<u32>,
}

#[derive(Clone, Copy)]
pub enum Way {
    Decode,
    DecodeWithLimit,
    Afresh,
    /// serde's `deserialize_in_place` on one reused value, which nothing resets.
    InPlace,
    /// Zero-copy, which ties the message to its input and refuses JSON escapes.
    Borrowed,
}

pub const WAYS: [(&str, Way); 5] = [
    ("`decode`", Way::Decode),
    ("with `max_bytes`", Way::DecodeWithLimit),
    ("afresh", Way::Afresh),
    ("`Vec`s in place", Way::InPlace),
    ("`&str`s", Way::Borrowed),
];

#[derive(Clone, Copy)]
pub struct Stream {
    pub name: &'static str,
    pub label: &'static str,
    is_json: bool,
    many_strings: bool,
}

pub fn streams() -> [Stream; 4] {
    [
        ("many/json", "Many strings, JSON", true, true),
        ("many/postcard", "Many strings, postcard", false, true),
        ("few/json", "Few strings, JSON", true, false),
        ("few/postcard", "Few strings, postcard", false, false),
    ]
    .map(|(name, label, is_json, many_strings)| Stream {
        name,
        label,
        is_json,
        many_strings,
    })
}

impl Stream {
    pub const MESSAGES: usize = 200;

    /// Returns what reads every message once, and gives a checksum.
    pub fn reader(self, way: Way) -> impl FnMut() -> u64 {
        let mut rng = fastrand::Rng::with_seed(0);
        let messages = Vec::from_iter((0..Self::MESSAGES).map(|_| self.message(&mut rng)));
        let mut reader = Reader {
            pooled: SharedPool::new("pooled", Policy::new()).expect("the policy is valid"),
            limited: SharedPool::new("limited", Policy::new()).expect("the policy is valid"),
            reused: Plain::default(),
        };
        move || {
            let read = |bytes: &Vec<u8>| match self.is_json {
                true => reader.read(way, &mut serde_json::Deserializer::from_slice(bytes)),
                false => reader.read(way, &mut postcard::Deserializer::from_bytes(bytes)),
            };
            messages.iter().map(read).sum::<usize>() as u64
        }
    }

    /// 20 to 40 tags or as many numbers, a user, and every other time a note.
    fn message(self, rng: &mut fastrand::Rng) -> Vec<u8> {
        let (count, has_note) = (rng.usize(20..=40), rng.bool());
        let (tags, readings) = if self.many_strings {
            (count, 0)
        } else {
            (0, count)
        };
        let readings = (0..readings).map(|_| rng.u32(..100_000)).collect();
        let mut word = || String::from_iter((0..rng.usize(4..=16)).map(|_| rng.alphabetic()));
        let message = Plain {
            user: word(),
            note: has_note.then(&mut word),
            tags: (0..tags).map(|_| word()).collect(),
            readings,
        };
        match self.is_json {
            true => serde_json::to_vec(&message).expect("it has no map"),
            false => postcard::to_allocvec(&message).expect("its lengths are known"),
        }
    }
}

struct Reader {
    pooled: SharedPool<Pooled>,
    limited: SharedPool<Limited>,
    reused: Plain<String>,
}

impl Reader {
    #[inline(never)]
    fn read<'de>(&mut self, way: Way, from: impl Deserializer<'de>) -> usize {
        let pooled = |it: &Pooled| checksum(&it.user, it.note.as_ref(), &it.tags, &it.readings);
        let sum = match way {
            Way::Decode => {
                let mut message = self.pooled.acquire().expect("the pool has room");
                decode(&mut *message, from).map(|()| pooled(&message))
            }
            Way::DecodeWithLimit => {
                let mut message = self.limited.acquire().expect("the pool has room");
                decode(&mut message.0, from).map(|()| pooled(&message.0))
            }
            Way::Afresh => Plain::<String>::deserialize(from).map(|it| it.checksum()),
            Way::InPlace => {
                Plain::deserialize_in_place(from, &mut self.reused).map(|()| self.reused.checksum())
            }
            Way::Borrowed => Plain::<&str>::deserialize(from).map(|it| it.checksum()),
        };
        sum.expect("the message is whole")
    }
}

impl<Text: AsRef<str>> Plain<Text> {
    fn checksum(&self) -> usize {
        checksum(&self.user, self.note.as_ref(), &self.tags, &self.readings)
    }
}

fn checksum<Text: AsRef<str>>(
    user: &Text,
    note: Option<&Text>,
    tags: &[Text],
    readings: &[u32],
) -> usize {
    let texts = tags.iter().chain(note).chain([user]);
    let first_letters = texts.map(|text| usize::from(text.as_ref().as_bytes()[0]));
    first_letters.sum::<usize>() + readings.iter().sum::<u32>() as usize
}
