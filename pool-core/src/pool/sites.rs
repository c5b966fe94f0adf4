//! Which line began each life. Without the `spawn-sites` feature these types are empty.

#[cfg(not(feature = "spawn-sites"))]
pub(super) use self::off::{Site, Sites};
#[cfg(feature = "spawn-sites")]
pub(super) use self::on::{Site, Sites};

#[cfg(not(feature = "spawn-sites"))]
mod off {
    #[derive(Clone, Copy)]
    pub(in crate::pool) struct Site;

    impl Site {
        #[inline(always)]
        pub(in crate::pool) const fn caller() -> Self {
            Self
        }
    }

    #[derive(Default)]
    pub(in crate::pool) struct Sites {}

    impl Sites {
        #[inline(always)]
        pub(in crate::pool) const fn record(&mut self, _: usize, _: Site) {}

        pub(in crate::pool) const fn record_below(&mut self, _: usize, _: Site) {}
    }
}

#[cfg(feature = "spawn-sites")]
mod on {
    use alloc::collections::BTreeMap;
    use alloc::vec::Vec;
    use core::cmp::Reverse;
    use core::panic::Location;

    use crate::Pool;

    #[derive(Clone, Copy, Default)]
    pub(in crate::pool) struct Site(Option<&'static Location<'static>>);

    impl Site {
        #[inline(always)]
        #[track_caller]
        pub(in crate::pool) const fn caller() -> Self {
            Self(Some(Location::caller()))
        }
    }

    /// One per slot. Only those of live slots mean anything.
    #[derive(Default)]
    pub(in crate::pool) struct Sites(Vec<Site>);

    impl Sites {
        #[inline(always)]
        pub(in crate::pool) fn record(&mut self, slot: usize, site: Site) {
            self.0[slot] = site;
        }

        pub(in crate::pool) fn record_below(&mut self, end: usize, site: Site) {
            self.0[..end].fill(site);
        }

        pub(in crate::pool) const fn column(&mut self) -> &mut Vec<Site> {
            &mut self.0
        }
    }

    /// # Finding a leak
    impl<T> Pool<T> {
        /// The live objects, counted by the line that spawned them, most first. When a pool fills up
        /// because some objects are never released, the first line is the place to look. O(live).
        ///
        /// It needs the `spawn-sites` feature, which costs a pointer for each slot. A restored
        /// object counts under the `restore`.
        #[must_use]
        pub fn spawn_sites(&self) -> Vec<(&'static Location<'static>, usize)> {
            let mut counts = BTreeMap::new();
            for site in self.live_sites() {
                *counts.entry(site).or_default() += 1;
            }
            let mut counts = Vec::from_iter(counts);
            counts.sort_by_key(|&(_, count)| Reverse(count));
            counts
        }

        /// The first of [`spawn_sites`](Self::spawn_sites). A refusal may be for want of memory, so
        /// this allocates nothing, and makes a pass for each line instead.
        pub(in crate::pool) fn busiest_site(&self) -> Option<(&'static Location<'static>, usize)> {
            let after = |last| self.live_sites().filter(|&site| Some(site) > last).min();
            let sites = core::iter::successors(after(None), |&last| after(Some(last)));
            let count = |site| self.live_sites().filter(|&other| other == site).count();
            sites
                .map(|site| (site, count(site)))
                .min_by_key(|&(_, count)| Reverse(count))
        }

        fn live_sites(&self) -> impl Iterator<Item = &'static Location<'static>> {
            let sites = &self.slots.sites().0;
            self.handles().filter_map(|handle| sites[handle.slot()].0)
        }
    }
}
