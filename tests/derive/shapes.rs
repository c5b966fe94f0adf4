//! Unit, empty, raw-named and `Drop` structs.

use std::rc::Rc;

use pool_core::{Policy, Pool, Poolable};

use crate::reset;

#[test]
fn structs_without_fields_can_be_pooled() {
    #[derive(Default, Poolable)]
    struct Unit;
    #[derive(Default, Poolable)]
    struct Tuple();
    #[derive(Default, Poolable)]
    struct Named {}
    #[derive(Default, Poolable)]
    struct All(
        #[reset(nested)] Unit,
        #[reset(nested)] Tuple,
        #[reset(nested)] Named,
    );
    let mut pool = Pool::<All>::new("empty", Policy::new()).unwrap();
    assert!(pool.spawn().is_ok());
}

#[test]
fn raw_identifiers_work_everywhere() {
    fn r#fn(field: &mut u8) {
        *field = 2;
    }
    #[derive(Poolable)]
    #[poolable(default)]
    struct r#Raw {
        #[reset = 1]
        r#type: u8,
        #[reset(with = r#fn)]
        r#match: u8,
        #[reset(template)]
        r#gen: u8,
    }
    let raw = reset(Raw {
        r#gen: 9,
        ..Raw::default()
    });
    assert_eq!((raw.r#type, raw.r#match, raw.r#gen), (1, 2, 0));
}

#[test]
fn a_type_with_drop_is_reset_without_being_dropped() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Guard(#[reset] Option<Rc<()>>, #[keep] Rc<std::cell::Cell<u8>>);
    impl Drop for Guard {
        fn drop(&mut self) {
            self.1.set(self.1.get() + 1);
        }
    }
    let held = Rc::new(());
    let mut guard = Guard::default();
    guard.0 = Some(Rc::clone(&held));
    guard.reset();
    assert_eq!((Rc::strong_count(&held), guard.1.get()), (1, 0));
}

#[test]
fn our_attributes_may_be_spelt_raw() {
    #[derive(Poolable)]
    #[r#poolable(default)]
    struct Raw(#[r#reset = 1] u8, #[r#keep] u8);
    let raw = Raw::default();
    assert_eq!((raw.0, raw.1), (1, 0));
}
