//! Filling the elements from elsewhere, by a clone or serde. No hook runs, and `T` need not be
//! `Poolable`.

use super::{Elements, drop_on_panic};
use crate::copying::IntoSnapshot;

impl<T> Elements<T> {
    /// Leaves at most `len` elements live. It parks the others if it knows how, or else drops them.
    pub(in crate::containers) fn cut_to(&mut self, len: usize) {
        match self.methods {
            _ if len >= self.len => {}
            Some(methods) => (methods().park_from)(self, len),
            None => self.drop_from(len),
        }
    }

    /// Readies the first parked element to be overwritten. False if there is none.
    #[inline]
    fn claim_parked(&mut self) -> bool {
        let is_tallied = self.next_is_unready();
        let Some(next) = self.items.get_mut(self.len) else {
            return false;
        };
        if let (true, Some(methods)) = (is_tallied, self.methods) {
            self.tally.remove_first((methods().retained_bytes)(next));
        }
        true
    }
}

#[cfg(feature = "serde")]
impl<T> Elements<T> {
    /// Resets the live elements if it knows how, since serde leaves a skipped field as it is.
    /// Returns what [`reuse`](Self::reuse) needs, so that it is looked up once for a list.
    #[inline]
    pub(in crate::containers) fn begin_overwriting(&mut self) -> super::BeforeSpawn<T> {
        let methods = self.methods?;
        self.cut_to(0);
        methods().before_spawn
    }

    /// The element at `index`, which is live or the first parked one. It is live from now on, so
    /// one that an error leaves half written is never taken for a clean one.
    #[inline]
    pub(in crate::containers) fn reuse(
        &mut self,
        index: usize,
        before_spawn: super::BeforeSpawn<T>,
    ) -> Option<&mut T> {
        if index == self.len {
            if !self.claim_parked() {
                return None;
            }
            // Or a skipped `template` field would depend on whether anything was ever pushed.
            if let (Some(_), Some(methods)) = (&self.template, self.methods) {
                drop_on_panic(&mut self.items, index, methods().reset);
            }
            if let Some(before_spawn) = before_spawn {
                drop_on_panic(&mut self.items, index, before_spawn);
            }
            self.len += 1;
        }
        self.items.get_mut(index)
    }

    /// Adds a live element, when none is parked. The first one makes room for `expected`.
    pub(in crate::containers) fn push_live(&mut self, element: T, expected: usize) {
        if self.items.capacity() == 0 {
            self.items.reserve_exact(expected);
        }
        self.items.push(element);
        self.len += 1;
    }
}

impl<T: Clone> Elements<T> {
    /// Leaves as many live as `source` has, and runs no rule. It parks each of the others as a clone of
    /// one that is parked in `source`, or drops them if none is.
    fn cut_copies_to(&mut self, source: &Self) {
        let Some(last) = source.items[source.len..].last() else {
            return self.drop_from(source.len);
        };
        while self.len > source.len {
            self.len -= 1;
            let clean = source.items.get(self.len).unwrap_or(last);
            drop_on_panic(&mut self.items, self.len, |copy| copy.clone_from(clean));
        }
    }
}

impl<T: Clone> Clone for Elements<T> {
    fn clone(&self) -> Self {
        Self {
            methods: self.methods,
            ..Self::from_live(self.live().to_vec())
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.methods = self.methods.or(source.methods);
        if source.len < self.len {
            match IntoSnapshot::is_active() {
                true => self.cut_copies_to(source),
                false => self.cut_to(source.len),
            }
        }
        let (overwritten, added) = source.live().split_at(self.len);
        self.live_mut().clone_from_slice(overwritten);
        for original in added {
            if self.claim_parked() {
                drop_on_panic(&mut self.items, self.len, |parked| {
                    parked.clone_from(original);
                });
            } else {
                self.append(|| original.clone());
            }
            self.len += 1;
        }
    }
}
