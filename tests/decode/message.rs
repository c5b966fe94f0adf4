//! A message with every kind of field, whose hooks check that they are called in turn.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

use pool_core::{PoolOption, PoolVec, Poolable};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

thread_local! {
    /// Lives begun, less lives ended.
    pub static ALIVE: Cell<usize> = const { Cell::new(0) };
}

/// Whether its owner is between `on_spawn` and `on_despawn`.
#[derive(Debug, Default, PartialEq)]
pub struct Life(bool);

impl Poolable for Life {
    fn reset(&mut self) {
        assert!(!self.0, "reset without `on_despawn`");
    }

    fn on_spawn(&mut self) {
        assert!(!std::mem::replace(&mut self.0, true), "begun twice");
        ALIVE.set(ALIVE.get() + 1);
    }

    fn on_despawn(&mut self) {
        assert!(std::mem::take(&mut self.0), "ended, but never begun");
        ALIVE.set(ALIVE.get() - 1);
    }
}

#[derive(Debug, Default, PartialEq, Poolable, Serialize, Deserialize)]
pub struct Message {
    #[reset]
    pub id: u32,
    #[reset]
    #[serde(default)]
    pub user: String,
    #[reset]
    pub token: Option<String>,
    #[reset]
    #[serde(default)]
    pub numbers: Vec<u16>,
    #[reset]
    #[serde(default)]
    pub sorted: BTreeMap<String, Vec<String>>,
    #[reset]
    #[serde(default)]
    pub hashed: HashMap<String, u8>,
    #[reset(nested)]
    #[serde(default)]
    pub body: Body,
    #[reset(nested)]
    #[serde(default)]
    pub grid: PoolVec<PoolVec<PoolOption<String>>>,
    #[reset(nested, max_bytes = 4096)]
    #[serde(default)]
    pub replies: PoolVec<Self>,
    #[reset(clear)]
    pub quoted: PoolOption<Box<Self>>,
    /// What a handler works out, which no input overwrites.
    #[reset]
    #[serde(skip)]
    pub session: String,
    #[reset(nested)]
    #[serde(skip)]
    pub life: Life,
}

#[derive(Debug, PartialEq, Poolable, Serialize, Deserialize)]
#[poolable(default)]
pub enum Body {
    #[reset]
    Parts(#[reset(nested)] PoolVec<Message>),
    Text {
        text: String,
    },
    Empty,
}

impl Message {
    /// Marks every message in this one as a handler would, and returns how many there are.
    pub fn handle(&mut self) -> usize {
        assert!(self.life.0, "a life was not begun");
        self.session.push_str("secret");
        let parts = match &mut self.body {
            Body::Parts(parts) => &mut parts[..],
            Body::Text { .. } | Body::Empty => &mut [],
        };
        let quoted = self.quoted.as_mut().map(|quoted| &mut **quoted);
        let inner = self.replies.iter_mut().chain(parts).chain(quoted);
        1 + inner.map(Self::handle).sum::<usize>()
    }
}

/// Makes random messages as JSON, which can leave fields out.
pub struct Sender(pub fastrand::Rng);

impl Sender {
    pub fn message(&mut self, depth: usize) -> Value {
        let most = if depth == 0 { 0 } else { 3 };
        let inner = |sender: &mut Self| sender.message(depth - 1);
        let body = match self.0.u8(..3) {
            0 => json!({ "Parts": self.list(most, inner) }),
            1 => json!({ "Text": { "text": self.text() } }),
            _ => json!("Empty"),
        };
        let mut message = json!({
            "id": self.0.u32(..),
            "user": self.text(),
            "token": self.list(1, Self::text).pop(),
            "numbers": self.list(5, |sender| sender.0.u16(..)),
            "sorted": BTreeMap::from_iter(self.list(2, |sender| (sender.text(), sender.list(2, Self::text)))),
            // One key at most, so that the bytes do not depend on the hasher.
            "hashed": BTreeMap::from_iter(self.list(1, |sender| (sender.text(), 1))),
            "body": body,
            "grid": self.list(3, |row| row.list(3, |cell| cell.list(1, Self::text).pop())),
            "replies": self.list(most, inner),
            "quoted": self.list(most.min(1), inner).pop(),
        });
        let fields = message.as_object_mut().unwrap();
        fields.retain(|name, _| name == "id" || self.0.u8(..5) > 0);
        message
    }

    /// Leaves the bytes whole, cuts them short or changes a few.
    pub fn damage(&mut self, bytes: &mut Vec<u8>) {
        match self.0.u8(..4) {
            0 => bytes.truncate(self.0.usize(..bytes.len())),
            1 => (0..self.0.u8(1..4)).for_each(|_| {
                let at = self.0.usize(..bytes.len());
                bytes[at] = self.0.choice(*b"\0\x01\x02\x7f\xffa0,]}\"").unwrap();
            }),
            _ => {}
        }
    }

    fn text(&mut self) -> String {
        String::from_iter(self.list(12, |sender| sender.0.choice(['a', 'b', 'é', '\n']).unwrap()))
    }

    fn list<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.usize(..=most)).map(|_| make(self)).collect()
    }
}
