//! `SharedPool`, its peers and fresh allocation behind one trait, of ordinary functions.

use std::io::Write;
use std::ops::{Deref, DerefMut};

use lockfree_object_pool::{LinearObjectPool, MutexObjectPool, SpinLockObjectPool};
use pool_core::{Policy, SharedPool};
use poolshark::local::LPooled;
use zeropool::ZeroPool;

pub trait Source: Sync + 'static {
    fn with_capacity(buffers: usize) -> Self;

    /// An empty buffer, which goes back when dropped.
    fn acquire(&self) -> impl Buffer + Send;
}

/// A guard of bytes.
pub trait Buffer {
    fn append(&mut self, bytes: &[u8]);

    fn bytes(&self) -> &[u8];
}

impl<G: DerefMut<Target = Vec<u8>>> Buffer for G {
    #[inline]
    fn append(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        self
    }
}

pub const BUFFER: usize = 4096;

pub fn new_buffer() -> Vec<u8> {
    Vec::with_capacity(BUFFER)
}

/// For a pool that has no factory, whose new buffers come with no capacity.
#[inline]
pub fn with_room<G: DerefMut<Target = Vec<u8>>>(mut buffer: G) -> G {
    buffer.reserve(BUFFER);
    buffer
}

impl Source for SharedPool<Vec<u8>> {
    fn with_capacity(_: usize) -> Self {
        Self::from_fn("buffers", Policy::new(), new_buffer).expect("the policy is valid")
    }

    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        SharedPool::acquire(self).expect("the pool has room")
    }
}

pub type Opool = opool::Pool<OpoolBuffers, Vec<u8>>;

pub struct OpoolBuffers;

impl opool::PoolAllocator<Vec<u8>> for OpoolBuffers {
    #[inline]
    fn reset(&self, buffer: &mut Vec<u8>) {
        buffer.clear();
    }

    fn allocate(&self) -> Vec<u8> {
        new_buffer()
    }
}

impl Source for Opool {
    fn with_capacity(buffers: usize) -> Self {
        Self::new_prefilled(buffers, OpoolBuffers)
    }

    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        self.get()
    }
}

pub type Poolshark = poolshark::global::Pool<Vec<u8>>;

impl Source for Poolshark {
    fn with_capacity(buffers: usize) -> Self {
        Self::new(buffers, BUFFER)
    }

    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        with_room(self.take())
    }
}

/// poolshark keeps one such pool for each thread and type. A buffer joins the pool of the thread
/// that drops it.
pub struct PoolsharkLocal;

impl Source for PoolsharkLocal {
    fn with_capacity(_: usize) -> Self {
        poolshark::local::set_size::<Vec<u8>>(256, BUFFER);
        Self
    }

    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        with_room(LPooled::take())
    }
}

impl Source for object_pool::Pool<Vec<u8>> {
    fn with_capacity(buffers: usize) -> Self {
        Self::new(buffers, new_buffer)
    }

    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        // This pool leaves the reset to its caller.
        let mut buffer = self.pull(new_buffer);
        buffer.clear();
        buffer
    }
}

/// Each flavour of lockfree-object-pool. They cannot be prefilled, so the warm-up rounds do it.
macro_rules! lockfree {
    ($($flavour:ident),*) => {$(
        impl Source for $flavour<Vec<u8>> {
            fn with_capacity(_: usize) -> Self {
                Self::new(new_buffer, Vec::clear)
            }

            #[inline]
            fn acquire(&self) -> impl Buffer + Send {
                self.pull()
            }
        }
    )*};
}

lockfree!(LinearObjectPool, SpinLockObjectPool, MutexObjectPool);

/// By default it keeps two buffers for each thread on a small machine, so it is given room for all.
impl Source for ZeroPool {
    fn with_capacity(buffers: usize) -> Self {
        let pool = Self::new()
            .tls_cache_size(buffers.min(32))
            .max_buffers_per_class(buffers);
        pool.warm(buffers, BUFFER);
        pool
    }

    /// Its smallest buffers have a capacity of 4 KiB, and a length of 0 leaves it nothing to zero.
    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        ZeroBuffer(self.alloc(0))
    }
}

struct ZeroBuffer<'a>(zeropool::Buf<'a>);

impl Buffer for ZeroBuffer<'_> {
    #[inline]
    fn append(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).expect("it writes to a `Vec`");
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// No pool: the global allocator.
pub struct Fresh;

struct FreshBuffer(Vec<u8>);

impl Source for Fresh {
    fn with_capacity(_: usize) -> Self {
        Self
    }

    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        FreshBuffer(new_buffer())
    }
}

impl Deref for FreshBuffer {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for FreshBuffer {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}
