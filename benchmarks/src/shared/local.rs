//! `LocalPool` and the peers' pools for one thread, behind one trait.

use std::rc::Rc;

use pool_core::{LocalPool, Policy, pool};

use super::sources::{Buffer, OpoolBuffers, Source, new_buffer};

/// A [`Source`] that need not cross threads.
pub trait LocalSource: 'static {
    fn create(buffers: usize) -> Self;

    fn take(&self) -> impl Buffer;
}

impl<S: Source> LocalSource for S {
    fn create(buffers: usize) -> Self {
        S::with_capacity(buffers)
    }

    #[inline]
    fn take(&self) -> impl Buffer {
        self.acquire()
    }
}

/// Hands out guards that hold a clone of the `Rc`.
pub struct Owned<P>(Rc<P>);

pub type Ours = LocalPool<Vec<u8>>;

impl LocalSource for Ours {
    fn create(_: usize) -> Self {
        Self::from_fn("buffers", Policy::new(), new_buffer).expect("the policy is valid")
    }

    #[inline]
    fn take(&self) -> impl Buffer {
        self.acquire().expect("the pool has room")
    }
}

impl LocalSource for Owned<Ours> {
    fn create(buffers: usize) -> Self {
        Self(Rc::new(Ours::create(buffers)))
    }

    #[inline]
    fn take(&self) -> impl Buffer {
        self.0.acquire_owned().expect("the pool has room")
    }
}

/// The `thread_local` form of `pool!`.
pub struct OursPerThread;

pool! { thread_local BUFFERS<Vec<u8>> { factory: new_buffer } }

impl LocalSource for OursPerThread {
    fn create(_: usize) -> Self {
        Self
    }

    #[inline]
    fn take(&self) -> impl Buffer {
        BUFFERS.acquire().expect("the pool has room")
    }
}

pub type OpoolLocal = opool::LocalPool<OpoolBuffers, Vec<u8>>;

impl LocalSource for OpoolLocal {
    fn create(buffers: usize) -> Self {
        Self::new_prefilled(buffers, OpoolBuffers)
    }

    #[inline]
    fn take(&self) -> impl Buffer {
        self.get()
    }
}

impl LocalSource for Owned<OpoolLocal> {
    fn create(buffers: usize) -> Self {
        Self(OpoolLocal::create(buffers).to_rc())
    }

    #[inline]
    fn take(&self) -> impl Buffer {
        Rc::clone(&self.0).get_rc()
    }
}

/// opool has no thread-local form, so this is what its user would write.
pub struct OpoolPerThread;

thread_local! {
    static OPOOL: Rc<OpoolLocal> = OpoolLocal::create(16).to_rc();
}

impl LocalSource for OpoolPerThread {
    fn create(_: usize) -> Self {
        Self
    }

    #[inline]
    fn take(&self) -> impl Buffer {
        OPOOL.with(Rc::clone).get_rc()
    }
}
