//! An engine for the model test: it opens a resource for each life, through `SideTable::sync`.

use pool_core::{Pool, SideTable};

use crate::support::{Probe, fixed};
use crate::{Handle, probes};

#[derive(Default)]
pub struct Engine {
    table: SideTable<Probe, Resource>,
    /// For each resource ever opened: its life, until it is closed.
    owners: Vec<Option<Handle>>,
}

/// An index into `owners`. It is not `Copy`, so it cannot be closed twice.
struct Resource(usize);

impl Engine {
    pub fn sync(&mut self, pool: &Pool<Probe>) {
        // Each step, as whether it opens and its slot.
        let mut context = (&mut self.owners, Vec::new());
        self.table.sync(
            pool,
            &mut context,
            |(owners, steps), handle, probe| {
                assert!(std::ptr::eq(probe, &pool[handle]));
                // It may panic.
                probe.visit();
                steps.push((true, handle.slot()));
                owners.push(Some(handle));
                Resource(owners.len() - 1)
            },
            |(owners, steps), handle, resource| {
                assert_eq!(owners[resource.0].take(), Some(handle));
                assert!(!pool.contains(handle));
                steps.push((false, handle.slot()));
                if let Some(probe) = pool.values().next() {
                    probe.visit();
                }
            },
        );
        assert!(context.1.is_sorted());
        let handles = self.table.iter().map(|(handle, _)| handle);
        assert!(handles.eq(pool.handles()));
        assert_eq!(self.table.len(), pool.len());
    }

    /// Closes what is left. A resource that was only dropped still has its owner then.
    pub fn shut_down(&mut self) {
        self.sync(&probes(fixed(1)).0);
        assert!(self.owners.iter().all(Option::is_none));
    }
}
