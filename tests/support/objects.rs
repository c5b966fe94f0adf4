//! Plain objects, each with one trait that matters to a pool.

use pool_core::Poolable;

/// Owns two buffers, and keeps them across lives.
#[derive(Debug)]
pub struct Message {
    pub text: String,
    pub recipients: Vec<u32>,
}

impl Message {
    pub fn fill(&mut self) {
        assert!(self.text.is_empty() && self.recipients.is_empty());
        self.text.push_str("hello");
        self.recipients.extend([1, 2, 3]);
    }
}

impl Default for Message {
    fn default() -> Self {
        Self {
            text: String::with_capacity(8),
            recipients: Vec::with_capacity(4),
        }
    }
}

impl Poolable for Message {
    fn reset(&mut self) {
        self.text.clear();
        self.recipients.clear();
    }
}

/// Takes its health from the template, and keeps its sprite.
#[derive(Clone, Debug, PartialEq)]
pub struct Enemy {
    pub health: u32,
    pub sprite: u32,
}

impl Enemy {
    pub const fn new(health: u32, sprite: u32) -> Self {
        Self { health, sprite }
    }
}

impl Default for Enemy {
    fn default() -> Self {
        Self::new(10, 1)
    }
}

impl Poolable for Enemy {
    const USES_TEMPLATE: bool = true;

    fn reset(&mut self) {
        self.health = 0;
    }

    fn reset_from(&mut self, template: &Self) {
        self.health = template.health;
    }
}

/// Takes no memory.
#[derive(Debug, Default)]
pub struct Empty;

impl Poolable for Empty {
    fn reset(&mut self) {}
}

/// `N` bytes, aligned far beyond what an allocator gives unasked.
#[derive(Debug)]
#[repr(align(4096))]
pub struct Page<const N: usize>(pub [u8; N]);

impl<const N: usize> Default for Page<N> {
    fn default() -> Self {
        Self([1; N])
    }
}

impl<const N: usize> Poolable for Page<N> {
    fn reset(&mut self) {
        self.0.fill(0);
    }
}
