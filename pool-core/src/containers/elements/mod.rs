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

mod overwrite;
mod tally;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use self::tally::Tally;
use crate::poolable::load::Load;
use crate::{Poolable, life};

pub(super) struct Elements<T> {
    items: Vec<T>,
    len: usize,
    /// `T::default()`, if `T` uses a template. The first push builds it, since only pushes ask for
    /// `T: Default`.
    template: Option<Box<T>>,
    /// Known once code that has `T: Poolable` has run here, or in the source of a clone. It is a
    /// function because a `&'static Methods<T>` would demand `T: 'static`.
    methods: Option<fn() -> Methods<T>>,
    tally: Tally,
}

/// What `T: Poolable` gives, for the traits that cannot ask for it: generic owners could then not
/// derive `Clone` or `Deserialize`.
struct Methods<T> {
    park_from: fn(&mut Elements<T>, usize),
    #[cfg(feature = "serde")]
    reset: fn(&mut T),
    #[cfg(feature = "serde")]
    before_spawn: BeforeSpawn<T>,
    retained_bytes: fn(&mut T) -> usize,
    elements_bytes: fn(&mut Elements<T>) -> usize,
}

/// `T::before_spawn`, if it is known to have work to do.
#[cfg(feature = "serde")]
pub(super) type BeforeSpawn<T> = Option<fn(&mut T)>;

impl<T> Elements<T> {
    pub(super) const fn new() -> Self {
        Self {
            items: Vec::new(),
            len: 0,
            template: None,
            methods: None,
            tally: Tally::EMPTY,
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

    /// Called as the owner's life ends.
    #[inline]
    pub(super) fn note_use(&mut self) {
        self.tally.note_use(self.len);
    }

    /// The elements held, live and parked.
    #[inline]
    pub(super) fn built(&self) -> usize {
        self.items.len()
    }

    /// Drops parked elements until at most `built` elements are held.
    pub(super) fn shrink_to(&mut self, built: usize) {
        self.truncate(built.max(self.len));
        self.items.shrink_to(built);
    }

    /// Drops the live elements from index `start` on, and all the parked ones.
    fn drop_from(&mut self, start: usize) {
        self.len = start;
        self.truncate(start);
    }

    fn truncate(&mut self, built: usize) {
        if built < self.items.len() {
            self.tally = Tally::EMPTY;
            self.items.truncate(built);
        }
    }

    /// [`retained_bytes`](Self::retained_bytes), as far as it can be told without `T: Poolable`.
    pub(super) fn heap_bytes(&mut self) -> usize {
        match self.methods {
            Some(methods) => (methods().elements_bytes)(self),
            None => self.items.capacity() * size_of::<T>(),
        }
    }

    /// Whether the first parked element is missing, or must leave the tally before it is reused.
    #[inline]
    fn next_is_unready(&self) -> bool {
        self.len + self.tally.count() >= self.items.len()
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
        if self.next_is_unready() {
            self.ready_next();
        }
        let template = &self.template;
        drop_on_panic(&mut self.items, index, |element| {
            let begin = |element: &mut T| life::begin(element, configure);
            life::guarded_on(element, begin, |it| {
                life::reset_spoilt(it, template.as_deref())
            });
        });
        self.len = index + 1;
        &mut self.items[index]
    }

    /// Builds elements until `parked` are parked.
    pub(super) fn reserve(&mut self, parked: usize) {
        let missing = parked.saturating_sub(self.items.len() - self.len);
        if missing > 0 && T::USES_TEMPLATE && self.template.is_none() {
            self.build_template();
        }
        self.items.reserve(missing);
        (0..missing).for_each(|_| self.build());
    }

    #[cold]
    fn ready_next(&mut self) {
        match self.items.get_mut(self.len) {
            Some(next) => self.tally.remove_first(T::retained_bytes(next)),
            None => self.build(),
        }
    }

    fn build(&mut self) {
        self.learn_methods();
        self.tally = Tally::EMPTY;
        let index = self.items.len();
        self.append(T::default);
        let template = self.template.as_deref();
        drop_on_panic(&mut self.items, index, |element| {
            life::reset(element, template);
        });
    }

    #[cold]
    fn build_template(&mut self) {
        let template = Box::default();
        self.learn_methods();
        self.tally = Tally::EMPTY;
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
    #[inline]
    fn learn_methods(&mut self) {
        self.methods = Some(|| Methods {
            park_from: Self::park_from,
            #[cfg(feature = "serde")]
            reset: T::reset,
            #[cfg(feature = "serde")]
            before_spawn: T::__HAS_BEFORE_SPAWN.then_some(T::before_spawn),
            retained_bytes: T::retained_bytes,
            elements_bytes: Self::retained_bytes,
        });
    }

    #[inline]
    pub(super) fn retained_bytes(&mut self) -> usize {
        if self.tally.may_grow(self.items.len()) {
            self.grow_tally();
        }
        let mut own = self.items.capacity() * size_of::<T>();
        if let (true, Some(template)) = (T::USES_TEMPLATE, &mut self.template) {
            own = own.saturating_add(Box::retained_bytes(template));
        }
        self.tally.total(own, &mut self.items, T::retained_bytes)
    }

    #[cold]
    #[inline(never)]
    fn grow_tally(&mut self) {
        self.learn_methods();
        self.tally
            .grow(&mut self.items, self.len, T::retained_bytes);
    }

    /// Begins the lives of elements that arrived whole. If a hook panics, that element and the later
    /// ones are reset and dropped, since their lives never began.
    pub(super) fn spawn_loaded<L: Load>(&mut self) {
        self.learn_methods();
        let drop_rest = |(elements, begun): &mut (&mut Self, usize)| {
            for element in &mut elements.items[*begun..elements.len] {
                life::reset_spoilt(element, elements.template.as_deref());
            }
            elements.drop_from(*begun);
        };
        let begin_each = |(elements, begun): &mut (&mut Self, usize)| {
            for element in elements.live_mut() {
                element.__begin_loaded::<L>();
                *begun += 1;
            }
        };
        life::guarded_on(&mut (self, 0), begin_each, drop_rest);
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

        self.learn_methods();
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
    let remove = |items: &mut Vec<T>| drop(items.remove(index));
    life::guarded_on(items, |items| user_code(&mut items[index]), remove);
}
