//! Where a local pool's parked objects are: one close at hand, and the rest in the central list.

use alloc::boxed::Box;
use core::cell::{Cell, OnceCell, RefCell};
use core::ops::DerefMut;

use crate::blueprint::LocalFactory;
use crate::guard_pool::{Central, Node, Store};
use crate::{Policy, Stats};

pub(super) type LocalNode<T> = Node<T, ()>;

pub(super) struct LocalStore<T> {
    /// Serves a thread with one guard at a time. It counts towards `max_idle`.
    first: Cell<Option<LocalNode<T>>>,
    /// No user code runs during a borrow, so none can fail.
    central: RefCell<Central<LocalNode<T>>>,
}

impl<T> LocalStore<T> {
    /// The objects in `first`: 0 or 1.
    #[inline]
    fn cached(&self) -> usize {
        let first = self.first.take();
        let count = usize::from(first.is_some());
        self.first.set(first);
        count
    }

    /// Moves the object in `first` to the list, and puts `node` in its place.
    #[inline(never)]
    fn park_above_first(&self, node: LocalNode<T>, no_room: impl FnOnce(LocalNode<T>)) {
        let refused = match self.central.try_borrow_mut() {
            Ok(mut central) if central.room() > 1 => {
                let earlier = self.first.replace(Some(node));
                earlier.and_then(|earlier| central.park(earlier).err())
            }
            _ => Some(node),
        };
        if let Some(node) = refused {
            no_room(node);
        }
    }
}

impl<T> Store<T> for LocalStore<T> {
    const POOL: &str = "LocalPool";
    const INLINES_RELEASE: bool = true;

    type Align = ();
    type Factory = LocalFactory<T>;
    type Template = OnceCell<Box<T>>;

    fn new(policy: Policy) -> Option<Self> {
        Some(Self {
            first: Cell::new(None),
            central: RefCell::new(Central::new(policy)),
        })
    }

    #[inline]
    fn lock(&self) -> impl DerefMut<Target = Central<LocalNode<T>>> {
        self.central.borrow_mut()
    }

    #[inline]
    fn take(&self) -> Option<LocalNode<T>> {
        self.first.take().or_else(|| self.lock().take_used())
    }

    fn search(&self) -> Result<LocalNode<T>, impl DerefMut<Target = Central<LocalNode<T>>>> {
        let mut central = self.lock();
        let node = self.first.take().or_else(|| central.take());
        node.ok_or(central)
    }

    #[inline]
    fn park(&self, node: LocalNode<T>, no_room: impl FnOnce(LocalNode<T>)) {
        // Not `lock`, whose panic would be one call too many to inline.
        let has_room = || self.central.try_borrow().is_ok_and(|it| it.room() > 0);
        if self.cached() > 0 || !has_room() {
            return self.park_above_first(node, no_room);
        }
        self.first.set(Some(node));
    }

    fn take_surplus(&self, floor: usize) -> Option<LocalNode<T>> {
        let mut central = self.lock();
        if !central.give_up_vacancies(floor) {
            return None;
        }
        central.take_to_drop().or_else(|| self.first.take())
    }

    fn stats(&self) -> Stats {
        self.lock().stats(self.cached())
    }
}
