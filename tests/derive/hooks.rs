//! `on_spawn` and `on_despawn`.

use std::cell::RefCell;

use pool_core::Poolable;

thread_local!(static CALLS: RefCell<Vec<String>> = RefCell::default());

fn note(call: String) {
    CALLS.with_borrow_mut(|calls| calls.push(call));
}

#[derive(Poolable)]
#[poolable(on_spawn = part_begins, on_despawn = part_ends)]
struct Part(#[keep] &'static str);

fn part_begins(part: &mut Part) {
    note(format!("+{}", part.0));
}

fn part_ends(part: &mut Part) {
    note(format!("-{}", part.0));
}

#[test]
fn nested_hooks_run_inside_the_owners() {
    #[derive(Poolable)]
    #[poolable(on_spawn = Self::begin)]
    #[poolable(on_despawn = Owner::end)]
    struct Owner(#[reset(nested)] Part, #[keep] Part, #[reset(nested)] Part);
    impl Owner {
        fn begin(&mut self) {
            note(format!("+owner of {}", self.1.0));
        }
        fn end(&mut self) {
            note("-owner".into());
        }
    }
    let mut owner = Owner(Part("a"), Part("kept"), Part("b"));
    owner.on_spawn();
    owner.on_despawn();
    owner.reset();
    assert_eq!(
        CALLS.take(),
        ["+a", "+b", "+owner of kept", "-owner", "-a", "-b"]
    );
}

#[test]
fn an_owner_without_hooks_forwards_them() {
    #[derive(Poolable)]
    struct Owner(#[reset(nested)] Part);
    let mut owner = Owner(Part("a"));
    owner.on_spawn();
    owner.on_despawn();
    assert_eq!(CALLS.take(), ["+a", "-a"]);
}

#[test]
fn a_hook_may_have_the_trait_methods_name() {
    #[derive(Poolable)]
    #[poolable(on_spawn = Self::on_spawn, on_despawn = on_despawn)]
    struct Counter(#[keep] u8);
    impl Counter {
        fn on_spawn(&mut self) {
            self.0 += 1;
        }
    }
    fn on_despawn(counter: &mut Counter) {
        counter.0 += 10;
    }
    let mut counter = Counter(0);
    Poolable::on_spawn(&mut counter);
    Poolable::on_despawn(&mut counter);
    assert_eq!(counter.0, 11);
}

#[test]
#[should_panic = "this life must not end"]
fn a_hook_that_never_returns_draws_no_warning() {
    #![forbid(unreachable_code)]

    fn refuse(_: &mut Immortal) -> ! {
        panic!("this life must not end")
    }

    #[derive(Poolable)]
    #[poolable(on_despawn = refuse)]
    struct Immortal;

    Immortal.on_despawn();
}
