//! Updates on rayon's threads.

use rayon::prelude::*;

use super::Pool;
use super::lives::Lives;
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
    /// paths.spawn_many(100, |_, _, _| {});
    /// paths.par_values_mut().for_each(|path| path.push(7));
    /// assert!(paths.values().all(|path| path == &[7]));
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn par_values_mut(&mut self) -> impl ParallelIterator<Item = &mut T> {
        live_objects(&mut self.lives, &mut self.objects).map(|(_, object)| object)
    }

    /// [`retain`](Self::retain), with `keep` run in parallel. The releases follow on the calling
    /// thread, in slot order, so the result is the same on every run.
    pub fn par_retain(&mut self, keep: impl Fn(PoolHandle<T>, &mut T) -> bool + Send + Sync)
    where
        T: Poolable,
    {
        // A panic may have left the last call's verdicts behind.
        self.done.clear_from(0);
        let done = &self.done;
        live_objects(&mut self.lives, &mut self.objects).for_each(|(handle, object)| {
            if !keep(handle, object) {
                done.insert_shared(handle.slot());
            }
        });
        let mut from = 0;
        while let Some(slot) = self.done.next(from) {
            self.done.remove(slot);
            self.end_life(slot);
            from = slot;
        }
    }
}

/// Splits by slot, not by word, so that a few heavy objects spread over the threads too.
fn live_objects<'a, T: Send>(
    lives: &'a mut Lives,
    objects: &'a mut [T],
) -> impl ParallelIterator<Item = (PoolHandle<T>, &'a mut T)> {
    let objects = objects[..lives.parking.live_end()].par_iter_mut();
    let tagged = objects.zip(&lives.tags).enumerate();
    tagged.filter_map(|(slot, (object, tag))| tag.is_live().then(|| (tag.handle(slot), object)))
}
