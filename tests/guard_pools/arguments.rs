//! The `_from` forms. That the other forms do not build is in `tests/ui/rustc/arguments`.

use pool_core::{Poolable, SpawnArgs, pool};

use crate::support::fixed;
use crate::{GuardPool, Pointer};

#[derive(Default)]
struct Greeting {
    name: String,
    /// Made by `on_spawn`, from the argument.
    text: String,
}

impl Poolable for Greeting {
    const NEEDS_ARGS: bool = true;

    fn reset(&mut self) {
        self.name.clear();
        self.text.clear();
    }

    fn on_spawn(&mut self) {
        self.text.extend(["hello, ", &self.name]);
    }
}

impl SpawnArgs for Greeting {
    type Args<'a> = &'a str;

    fn set_args<'a>(&mut self, name: Self::Args<'a>)
    where
        Self: 'a,
    {
        self.name.push_str(name);
    }
}

#[test]
fn arguments_are_set_before_on_spawn_and_need_not_outlive_the_call() {
    let pool = Pointer::new(GuardPool::<Greeting>::new("greetings", fixed(2)).unwrap());
    for _life in 0..2 {
        let borrowed = pool.acquire_from(&String::from("you")).unwrap();
        let owned = pool.acquire_owned_from(&String::from("all")).unwrap();
        assert_eq!([&borrowed.text, &owned.text], ["hello, you", "hello, all"]);
        assert!(pool.acquire_from("late").is_err() && pool.acquire_owned_from("late").is_err());
    }
}

#[test]
fn declared_pools_take_them_too() {
    pool! {
        static SHARED<Greeting>;
        thread_local LOCAL<Greeting>;
    }
    let shared = SHARED.acquire_from(&String::from("you")).unwrap();
    let local = LOCAL.acquire_from(&String::from("all")).unwrap();
    assert_eq!([&shared.text, &local.text], ["hello, you", "hello, all"]);
}
