//! What the single-threaded workloads store.

use pool_core::Poolable;
use serde::{Deserialize, Serialize};

pub trait Object: Poolable + Default + 'static {
    const NAME: &str;

    /// Builds one from nothing, as a container without reuse must.
    fn new(id: u32, life: u16) -> Self;

    /// Makes a reset object equal to `Self::new(id, life)`.
    fn fill(&mut self, id: u32, life: u16);

    /// One frame's work. Returns whether the object lives on.
    fn update(&mut self) -> bool;

    fn id(&self) -> u32;

    /// Depends on all that `fill` and `update` write.
    fn checksum(&self) -> u64;
}

/// Not an array, which would be built on the stack and then copied, stalling every peer's insert.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Vec3 {
    x: f32,
    y: f32,
    z: f32,
}

#[derive(Clone, Copy, Default, Poolable, Serialize, Deserialize)]
pub struct Plain {
    #[reset]
    position: Vec3,
    #[reset]
    velocity: Vec3,
    #[reset]
    frames_left: u32,
    #[reset]
    id: u32,
}

const _: () = assert!(size_of::<Plain>() == 32);

const VELOCITY: Vec3 = Vec3 {
    x: 1.0,
    y: 2.0,
    z: 3.0,
};

impl Object for Plain {
    const NAME: &str = "plain";

    #[inline]
    fn new(id: u32, life: u16) -> Self {
        Self {
            position: Vec3::default(),
            velocity: VELOCITY,
            frames_left: life.into(),
            id,
        }
    }

    #[inline]
    fn fill(&mut self, id: u32, life: u16) {
        self.velocity = VELOCITY;
        self.frames_left = life.into();
        self.id = id;
    }

    #[inline]
    fn update(&mut self) -> bool {
        self.position.x += self.velocity.x;
        self.position.y += self.velocity.y;
        self.position.z += self.velocity.z;
        self.frames_left -= 1;
        self.frames_left > 0
    }

    #[inline]
    fn id(&self) -> u32 {
        self.id
    }

    fn checksum(&self) -> u64 {
        let distance = self.position.x + self.position.y + self.position.z;
        u64::from(self.id) + u64::from(self.frames_left) + distance as u64
    }
}

#[derive(Default, Poolable)]
#[poolable(clone)]
pub struct Heap {
    #[reset(nested)]
    body: Plain,
    #[reset]
    name: String,
    #[reset]
    hits: Vec<u32>,
}

const NAME: &str = "homing missile";

impl Object for Heap {
    const NAME: &str = "heap";

    #[inline]
    fn new(id: u32, life: u16) -> Self {
        Self {
            body: Plain::new(id, life),
            name: NAME.to_owned(),
            hits: Vec::from([id; 4]),
        }
    }

    #[inline]
    fn fill(&mut self, id: u32, life: u16) {
        self.body.fill(id, life);
        self.name.push_str(NAME);
        self.hits.extend_from_slice(&[id; 4]);
    }

    #[inline]
    fn update(&mut self) -> bool {
        self.body.update()
    }

    #[inline]
    fn id(&self) -> u32 {
        self.body.id
    }

    fn checksum(&self) -> u64 {
        let hits: u64 = self.hits.iter().copied().map(u64::from).sum();
        self.body.checksum() + self.name.len() as u64 + hits
    }
}

/// Implements `Object` for a struct whose first field is one.
macro_rules! wrapper {
    ($wrapper:ident, $name:literal $(, $other_field:expr)?) => {
        impl Object for $wrapper {
            const NAME: &str = $name;

            fn new(id: u32, life: u16) -> Self {
                Self(Object::new(id, life) $(, $other_field)?)
            }

            fn fill(&mut self, id: u32, life: u16) {
                self.0.fill(id, life);
            }

            fn update(&mut self) -> bool {
                self.0.update()
            }

            fn id(&self) -> u32 {
                self.0.id()
            }

            fn checksum(&self) -> u64 {
                self.0.checksum()
            }
        }
    };
}

/// As with `#[derive(Clone)]`, its `clone_from` makes a new clone and drops the old one.
#[derive(Clone, Default, Poolable)]
pub struct DerivedClone(#[reset(nested)] Heap);
wrapper!(DerivedClone, "derived-clone");

/// Plain data with a kept field, which a restore must leave alone in the parked objects.
#[derive(Clone, Copy, Default, Poolable)]
#[expect(dead_code, reason = "the field is only copied")]
pub struct Kept(#[reset(nested)] Plain, #[keep] u32);
wrapper!(Kept, "kept", 0);
