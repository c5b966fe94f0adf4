//! What `SharedPool` could be without `unsafe`: each thread's buffers in its own padded `Mutex`.
//!
//! It has no cap, no counters and no stealing, so a complete pool of this design would be slower.

use std::mem;
use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use crossbeam_utils::CachePadded;

use super::sources::{Buffer, Source, new_buffer};
use super::threads::{self, MAX_THREADS};

type List = Mutex<Vec<Vec<u8>>>;

pub struct MutexPerThread([CachePadded<List>; MAX_THREADS]);

struct Guard<'a> {
    buffer: Vec<u8>,
    list: &'a List,
}

impl Source for MutexPerThread {
    fn with_capacity(buffers: usize) -> Self {
        // The spare room keeps the used parts of two lists off each other's cache lines.
        let list = |_| Mutex::new(Vec::with_capacity(buffers + 16)).into();
        Self(std::array::from_fn(list))
    }

    #[inline]
    fn acquire(&self) -> impl Buffer + Send {
        let list = &*self.0[threads::index()];
        let parked = list.lock().expect("no thread panics").pop();
        let buffer = parked.unwrap_or_else(new_buffer);
        Guard { buffer, list }
    }
}

impl Drop for Guard<'_> {
    #[inline]
    fn drop(&mut self) {
        let mut buffer = mem::take(&mut self.buffer);
        buffer.clear();
        self.list.lock().expect("no thread panics").push(buffer);
    }
}

impl Deref for Guard<'_> {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.buffer
    }
}

impl DerefMut for Guard<'_> {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.buffer
    }
}
