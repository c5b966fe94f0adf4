//! Other crates' collections, each behind the feature of its crate's name.
//!
//! None has a probe for plain `#[reset]`: any crate in a build may turn a feature on, and that must
//! not change how another's derive resets a field.

/// A half that was split off shares the buffer. While it is alive, `retained_bytes` sees only this
/// half.
#[cfg(feature = "bytes")]
impl super::Poolable for bytes::BytesMut {
    const __HAS_BEFORE_SPAWN: bool = false;

    #[inline]
    fn reset(&mut self) {
        self.clear();
    }

    fn retained_bytes(this: &mut Self) -> usize {
        // `capacity` leaves out what was advanced past or split off, and only asking finds that.
        while this.try_reclaim(this.capacity() + this.capacity() / 4 + 1) {}
        this.capacity()
    }

    fn __find_lost(this: &Self, lost: &mut super::LostValues) {
        lost.add_unless(this.is_empty());
    }
}

#[cfg(feature = "smallvec")]
impl<A: smallvec::Array> super::Poolable for smallvec::SmallVec<A> {
    const __HAS_BEFORE_SPAWN: bool = false;

    #[inline]
    fn reset(&mut self) {
        self.clear();
    }

    #[inline]
    fn retained_bytes(this: &mut Self) -> usize {
        if this.spilled() {
            this.capacity() * size_of::<A::Item>()
        } else {
            0
        }
    }

    fn __find_lost(this: &Self, lost: &mut super::LostValues) {
        lost.add_unless(this.is_empty());
    }
}

macro_rules! reset_index_table {
    ($($name:ident<$($entry:ident),+>),+) => {$(
        /// One that was emptied key by key hides some of its room. `retained_bytes` frees that
        /// part, since it cannot count it.
        #[cfg(feature = "indexmap")]
        impl<$($entry,)+ S> super::Poolable for indexmap::$name<$($entry,)+ S> {
            const __HAS_BEFORE_SPAWN: bool = false;

            #[inline]
            fn reset(&mut self) {
                self.clear();
            }

            fn retained_bytes(this: &mut Self) -> usize {
                let capacity = this.capacity();
                if this.is_empty() {
                    this.shrink_to(capacity);
                }
                // A list of entries, each with its hash, and a table of their indices.
                capacity * size_of::<(usize, $($entry),+)>()
                    + super::collections::hash_table_bytes::<usize>(capacity)
            }

            fn __find_lost(this: &Self, lost: &mut super::LostValues) {
                lost.add_unless(this.is_empty());
            }
        }
    )+};
}

reset_index_table!(IndexMap<K, V>, IndexSet<T>);

/// A reset keeps the allocation limit, since a factory may have set it. So a limit that one life
/// sets holds in the next, and `max_bytes` loses it when it replaces the arena.
#[cfg(feature = "bumpalo")]
impl<const MIN_ALIGN: usize> super::Poolable for bumpalo::Bump<MIN_ALIGN> {
    #[inline]
    fn reset(&mut self) {
        Self::reset(self);
    }

    #[inline]
    fn retained_bytes(this: &mut Self) -> usize {
        this.allocated_bytes_including_metadata()
    }
}
