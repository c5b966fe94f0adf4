//! Allocation failures made on purpose.

use std::cell::Cell;

use heap_meter::{Refuse, measure, refusing};

/// An allocator that fails at one point.
pub struct Scarcity {
    rule: Refuse,
    allocations: Cell<usize>,
}

impl Scarcity {
    /// Runs `work`, in which the failure comes if it allocates that often.
    pub fn during<R>(&self, work: impl FnOnce() -> R) -> R {
        let (result, usage) = measure(|| refusing(self.rule, work));
        self.allocations.set(usage.allocations);
        result
    }
}

/// Runs `test` for each allocation after the first `spared`: once with that one refused, and once
/// with all from there on. No run may leak.
pub fn at_every_allocation(spared: usize, test: impl Fn(&Scarcity)) {
    // What a thread sets up once is neither storage nor a leak.
    let plenty = Scarcity {
        rule: Refuse::Above(usize::MAX),
        allocations: Cell::new(0),
    };
    test(&plenty);
    test(&plenty);
    let allocations = plenty.allocations.get();
    assert!(allocations > spared, "there is no allocation to refuse");

    for nth in spared..allocations {
        for rule in [Refuse::Nth(nth), Refuse::From(nth)] {
            let allocations = Cell::new(0);
            let ((), usage) = measure(|| test(&Scarcity { rule, allocations }));
            assert_eq!(usage.bytes, 0, "leaked under {rule:?}");
        }
    }
}
