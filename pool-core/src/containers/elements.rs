//! The storage of both containers: one `Vec`, with the live elements first.
//!
//! ```text
//! [ live | live | live | parked | parked ]
//!                      ^ len
//! ```
//!
//! A parked element has been reset, so a life begins by configuring the first of them and raising
//! `len`. User code that changes a parked element, or ends a life, runs under a guard that drops the
//! element if the code panics, so a half-changed element is never handed out again.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use crate::{Poolable, life};

pub(super) struct Elements<T> {
    items: Vec<T>,
    len: usize,
    /// `T::default()`, if `T` uses a template. The first push builds it, since only pushes ask for
    /// `T: Default`.
    template: Option<Box<T>>,
    /// [`park_from`](Self::park_from), once a push has built an element here or in the source of a
    /// clone. `Clone` cannot ask for `T: Poolable`, or generic owners could not derive it.
    park_from: Option<fn(&mut Self, usize)>,
}

impl<T> Elements<T> {
    pub(super) const fn new() -> Self {
        Self {
            items: Vec::new(),
            len: 0,
            template: None,
            park_from: None,
        }
    }

    /// Takes elements whose lives began elsewhere, so it runs no hook.
    pub(super) fn from_live(items: Vec<T>) -> Self {
        Self {
            len: items.len(),
            items,
            ..Self::new()
        }
    }

    #[inline]
    pub(super) fn live(&self) -> &[T] {
        &self.items[..self.len]
    }

    #[inline]
    pub(super) fn live_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }

    /// The elements held, live and parked.
    #[inline]
    pub(super) fn built(&self) -> usize {
        self.items.len()
    }

    /// Drops parked elements until at most `built` elements are held.
    pub(super) fn shrink_to(&mut self, built: usize) {
        self.items.truncate(built.max(self.len));
        self.items.shrink_to(built);
    }

    /// Drops the live elements from index `start` on, and all the parked ones.
    fn drop_from(&mut self, start: usize) {
        self.len = start;
        self.items.truncate(start);
    }

    /// Takes a closure, since in a debug build each move of a large element costs stack.
    fn append(&mut self, make: impl FnOnce() -> T) {
        // A `Vec` would start with room for four, and a `PoolOption` never needs more than one.
        if self.items.capacity() == 0 {
            self.items.reserve_exact(1);
        }
        self.items.push(make());
    }
}

impl<T: Poolable + Default> Elements<T> {
    /// Begins a life at the end.
    #[inline]
    pub(super) fn spawn(&mut self, configure: impl FnOnce(&mut T)) -> &mut T {
        if T::USES_TEMPLATE && self.template.is_none() {
            self.build_template();
        }
        let index = self.len;
        if index >= self.items.len() {
            self.build();
        }
        drop_on_panic(&mut self.items, index, |element| {
            configure(element);
            element.on_spawn();
        });
        self.len = index + 1;
        &mut self.items[index]
    }

    #[cold]
    fn build(&mut self) {
        self.append(T::default);
        let template = self.template.as_deref();
        drop_on_panic(&mut self.items, self.len, |element| {
            life::reset(element, template);
        });
        self.park_from = Some(Self::park_from);
    }

    #[cold]
    fn build_template(&mut self) {
        let template = Box::default();
        // Cloned or deserialised elements may have been parked while there was no template.
        for index in self.len..self.items.len() {
            drop_on_panic(&mut self.items, index, |element| {
                element.reset_from(&template);
            });
        }
        self.template = Some(template);
    }
}

impl<T: Poolable> Elements<T> {
    /// Begins the lives of elements that arrived whole. If a hook panics, that element and the later
    /// ones are dropped, since their lives never began.
    pub(super) fn spawn_loaded(&mut self) {
        struct DropRest<'a, T>(&'a mut Elements<T>, usize);
        impl<T> Drop for DropRest<'_, T> {
            fn drop(&mut self) {
                self.0.drop_from(self.1);
            }
        }

        let mut begun = DropRest(self, 0);
        for element in begun.0.live_mut() {
            element.on_spawn_loaded();
            begun.1 += 1;
        }
        mem::forget(begun);
    }

    /// Ends the last life, if there is one.
    #[inline]
    pub(super) fn pop(&mut self) -> bool {
        let Some(last) = self.len.checked_sub(1) else {
            return false;
        };
        self.len = last;
        let template = self.template.as_deref();
        drop_on_panic(&mut self.items, last, |element| {
            life::end(element, template);
        });
        true
    }

    /// Ends each life from index `start` on that `keep` rejects.
    #[inline]
    pub(super) fn retain_from(&mut self, start: usize, keep: impl FnMut(&mut T) -> bool) {
        self.sweep(start, keep, life::end);
    }

    /// Resets and parks the elements from index `start` on, without their hooks.
    #[inline]
    fn park_from(&mut self, start: usize) {
        self.sweep(start, |_| false, life::reset);
    }

    /// The reset of a container. Its owner's `on_despawn` has usually left nothing to do.
    #[inline]
    pub(super) fn reset(&mut self) {
        #[cold]
        fn park_all<T: Poolable>(elements: &mut Elements<T>) {
            elements.park_from(0);
        }

        if self.len > 0 {
            park_all(self);
        }
    }

    #[inline]
    fn sweep(
        &mut self,
        start: usize,
        mut keep: impl FnMut(&mut T) -> bool,
        retire: impl Fn(&mut T, Option<&T>),
    ) {
        let end = self.len;
        if start >= end {
            return;
        }
        let template = self.template.as_deref();
        let mut sweep = Sweep {
            items: &mut self.items,
            len: &mut self.len,
            kept: start,
            visited: start,
            retiring: false,
        };
        let live = &mut sweep.items[..end];
        for index in start..end {
            if keep(&mut live[index]) {
                if sweep.kept != index {
                    live.swap(sweep.kept, index);
                }
                sweep.kept += 1;
            } else {
                sweep.retiring = true;
                retire(&mut live[index], template);
                sweep.retiring = false;
            }
            sweep.visited = index + 1;
        }
        *sweep.len = sweep.kept;
        mem::forget(sweep);
    }
}

impl<T: Clone> Clone for Elements<T> {
    fn clone(&self) -> Self {
        Self {
            park_from: self.park_from,
            ..Self::from_live(self.live().to_vec())
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.park_from = self.park_from.or(source.park_from);
        if source.len < self.len {
            self.park_from.unwrap_or(Self::drop_from)(self, source.len);
        }
        let (overwritten, added) = source.live().split_at(self.len);
        self.live_mut().clone_from_slice(overwritten);
        for original in added {
            if self.len == self.items.len() {
                self.append(|| original.clone());
            } else {
                drop_on_panic(&mut self.items, self.len, |parked| {
                    parked.clone_from(original);
                });
            }
            self.len += 1;
        }
    }
}

/// A pass over the live elements. It is dropped only by a panic, and then closes the gap, so that
/// the elements not yet visited stay alive and in order.
///
/// ```text
/// [ kept | retired | not yet visited | parked before the pass ]
///        ^ kept    ^ visited         ^ len
/// ```
struct Sweep<'a, T> {
    items: &'a mut Vec<T>,
    len: &'a mut usize,
    kept: usize,
    visited: usize,
    /// The element at `visited` is in its hook or reset.
    retiring: bool,
}

impl<T> Drop for Sweep<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let retired = self.visited - self.kept;
        self.items[self.kept..*self.len].rotate_left(retired);
        *self.len -= retired;
        if self.retiring {
            *self.len -= 1;
            self.items.remove(self.kept);
        }
    }
}

/// Runs user code on one element, and removes that element if the code panics.
#[inline]
fn drop_on_panic<T>(items: &mut Vec<T>, index: usize, user_code: impl FnOnce(&mut T)) {
    struct Remove<'a, T>(&'a mut Vec<T>, usize);
    impl<T> Drop for Remove<'_, T> {
        #[inline]
        fn drop(&mut self) {
            self.0.remove(self.1);
        }
    }

    let guard = Remove(items, index);
    user_code(&mut guard.0[index]);
    mem::forget(guard);
}
