//! Where a local pool's parked objects are: all in the central list.

use alloc::boxed::Box;
use core::cell::{OnceCell, RefCell};
use core::ops::DerefMut;

use crate::blueprint::LocalFactory;
use crate::guard_pool::{Central, Node, Store};
use crate::{Policy, Stats};

pub(super) type LocalNode<T> = Node<T, ()>;

/// No user code runs during a borrow, so none can fail.
pub(super) struct LocalStore<T>(RefCell<Central<LocalNode<T>>>);

impl<T> Store<T> for LocalStore<T> {
    const POOL: &str = "LocalPool";

    type Align = ();
    type Factory = LocalFactory<T>;
    type Template = OnceCell<Box<T>>;

    fn new(policy: Policy) -> Option<Self> {
        Some(Self(RefCell::new(Central::new(policy))))
    }

    #[inline]
    fn lock(&self) -> impl DerefMut<Target = Central<LocalNode<T>>> {
        self.0.borrow_mut()
    }

    #[inline]
    fn take(&self) -> Option<LocalNode<T>> {
        self.lock().take_used()
    }

    fn search(&self) -> Result<LocalNode<T>, impl DerefMut<Target = Central<LocalNode<T>>>> {
        let mut central = self.lock();
        central.take().ok_or(central)
    }

    #[inline]
    fn has_room(&self) -> bool {
        self.lock().room() > 0
    }

    #[inline]
    fn park(&self, node: LocalNode<T>) -> Result<(), LocalNode<T>> {
        self.lock().park(node)
    }

    fn take_surplus(&self) -> Option<LocalNode<T>> {
        let mut central = self.lock();
        central
            .give_up_vacancies()
            .then(|| central.take_to_drop())?
    }

    fn stats(&self) -> Stats {
        self.lock().stats(0)
    }
}
