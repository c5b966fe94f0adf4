//! The bytes that parked elements hold, remembered so that a measure costs time only for the elements
//! that the last two lives have touched.
//!
//! ```text
//! [ live, or used by the last life | other parked ones | tallied ]
//! ```
//!
//! Lives take parked elements from the front, so the untouched ones are always the last. Each is
//! measured once as it joins the tally, and once as it leaves, which takes a call. The next life will
//! likely use as many as the last did, so those stay out. In a container that nobody measures, the
//! tally stays empty.

/// Two `u32`s keep the containers small. Elements that do not fit are measured every time.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    /// The tallied elements, above a low byte for those that the last life used.
    counts: u32,
    bytes: u32,
}

const ONE: u32 = 1 << u8::BITS;

impl Tally {
    /// Always right, so it is what any other change to the parked elements leaves.
    pub(super) const EMPTY: Self = Self {
        counts: 0,
        bytes: 0,
    };

    /// How many of the last elements are tallied.
    #[inline]
    pub(super) fn count(self) -> usize {
        (self.counts / ONE) as usize
    }

    #[inline]
    fn used(self) -> usize {
        (self.counts % ONE) as usize
    }

    /// Notes how many elements a life ends with. A number that is too low costs only speed.
    #[inline]
    pub(super) fn note_use(&mut self, used: usize) {
        self.counts = self.counts & !(ONE - 1) | u32::from(used as u8);
    }

    /// Whether some of the `built` elements are neither tallied nor were used by the last life.
    #[inline]
    pub(super) fn may_grow(self, built: usize) -> bool {
        built - self.count() > self.used()
    }

    /// Tallies as many of those as fit. The first `live` of `items` may still change.
    pub(super) fn grow<T>(
        &mut self,
        items: &mut [T],
        live: usize,
        bytes_of: impl Fn(&mut T) -> usize,
    ) {
        let (start, end) = (live.max(self.used()), items.len() - self.count());
        items[start..end].iter_mut().rev().try_for_each(|element| {
            let bytes = u32::try_from(bytes_of(element)).ok()?;
            *self = Self {
                counts: self.counts.checked_add(ONE)?,
                bytes: self.bytes.checked_add(bytes)?,
            };
            Some(())
        });
    }

    /// `own` plus the bytes that all of `items` hold.
    #[inline]
    pub(super) fn total<T>(
        self,
        own: usize,
        items: &mut [T],
        bytes_of: impl Fn(&mut T) -> usize,
    ) -> usize {
        let untallied = items.len() - self.count();
        let each = items[..untallied].iter_mut().map(bytes_of);
        each.fold(
            own.saturating_add(self.bytes as usize),
            usize::saturating_add,
        )
    }

    /// Takes out the first tallied element, which holds `bytes`.
    #[inline]
    pub(super) fn remove_first(&mut self, bytes: usize) {
        // An answer can change while its element is parked, as a `BytesMut`'s does when its other
        // half is dropped. Starting again keeps that error from lasting.
        *self = match (self.bytes as usize).checked_sub(bytes) {
            Some(rest) if self.count() > 1 => Self {
                counts: self.counts - ONE,
                bytes: rest as u32,
            },
            _ => Self::EMPTY,
        };
    }
}
