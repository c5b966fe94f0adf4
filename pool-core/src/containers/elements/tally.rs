//! The bytes that parked elements hold, remembered so that a limit costs time only for the elements
//! that a life has touched.
//!
//! ```text
//! [ live | parked since the last measure | tallied ]
//! ```
//!
//! Lives take parked elements from the front, so the untouched ones are always the last. Each is
//! measured once as it joins the tally, and once as it leaves. In a container that nobody measures,
//! the tally stays empty.

/// Two `u32`s keep the containers small. Elements that do not fit are measured every time.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    count: u32,
    bytes: u32,
}

impl Tally {
    /// Always right, so it is what any other change to the parked elements leaves.
    pub(super) const EMPTY: Self = Self { count: 0, bytes: 0 };

    /// How many of the last elements are tallied.
    #[inline]
    pub(super) fn count(self) -> usize {
        self.count as usize
    }

    /// The bytes that all of `items` hold, of which the first `live` may still change.
    #[inline]
    pub(super) fn total<T>(
        &mut self,
        items: &mut [T],
        live: usize,
        bytes_of: impl Fn(&mut T) -> usize,
    ) -> usize {
        let built = items.len();
        let mut total = self.bytes as usize;
        for (index, element) in items[..built - self.count()].iter_mut().enumerate().rev() {
            let bytes = bytes_of(element);
            total = total.saturating_add(bytes);
            if let (true, Ok(count), Ok(bytes)) = (
                index >= live,
                u32::try_from(built - index),
                u32::try_from(total),
            ) {
                *self = Self { count, bytes };
            }
        }
        total
    }

    /// Takes out the first tallied element, which holds `bytes`.
    #[inline]
    pub(super) fn remove_first(&mut self, bytes: usize) {
        // An answer can change while its element is parked, as a `BytesMut`'s does when its other
        // half is dropped. Starting again keeps that error from lasting.
        *self = match (self.bytes as usize).checked_sub(bytes) {
            Some(rest) if self.count > 1 => Self {
                count: self.count - 1,
                bytes: rest as u32,
            },
            _ => Self::EMPTY,
        };
    }
}
