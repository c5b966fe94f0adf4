//! Updates on rayon's threads.

use rayon::prelude::*;

use super::Pool;
use crate::{PoolHandle, Poolable};

/// # Parallel updates
///
/// With the `rayon` feature. They pay off when the work per object is heavy. Finding the live
/// objects costs O(highest live slot).
impl<T: Send> Pool<T> {
    /// Each live object, as a parallel iterator.
    ///
    /// # Example
    ///
    /// ```
    /// use pool_core::{Policy, Pool};
    /// use rayon::prelude::*;
    ///
    /// let mut paths: Pool<Vec<u32>> = Pool::new("paths", Policy::new())?;
    /// assert_eq!(paths.spawn_many(100, |_, _, _| {}), 100);
    /// paths.par_values_mut().for_each(|path| path.push(7));
    /// assert!(paths.values().all(|path| path == &[7]));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn par_values_mut(&mut self) -> impl ParallelIterator<Item = &mut T> {
        self.slots.par_walk_mut().map(|(_, object)| object)
    }

    /// [`retain`](Self::retain), with `keep` run in parallel. The releases follow on the calling
    /// thread, in slot order, so the result is the same on every run.
    pub fn par_retain(&mut self, keep: impl Fn(PoolHandle<T>, &mut T) -> bool + Send + Sync)
    where
        T: Poolable,
    {
        self.slots
            .par_retain(keep, |object| self.blueprint.end_life(object));
    }
}
