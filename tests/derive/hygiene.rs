//! The output means the same whatever the user's scope holds.

use pool_core::Poolable;
use pool_core::restorable::Restorable;

/// Types with every rule and option, and each form of `pool!`, in the current scope.
macro_rules! every_form {
    () => {
        #[derive(::pool_core::Poolable)]
        #[poolable(default, on_spawn = Self::begin)]
        pub struct Every<T> {
            #[reset = 1] pub literal: ::std::primitive::u8,
            #[reset(::std::line!() * 0 + 2)] pub value: ::std::primitive::u32,
            #[reset = "text"] pub text: ::std::string::String,
            #[reset] pub plain: T,
            #[reset] pub list: ::std::vec::Vec<T>,
            #[reset(template)] pub copied: ::std::string::String,
            #[reset(clear, max_capacity = 64)] pub cleared: ::std::string::String,
            #[reset(nested)] pub nested: ::std::string::String,
            #[reset(with = |n| *n = 3)] pub custom: ::std::primitive::u8,
        }

        impl<T> Every<T> {
            fn begin(&mut self) {
                self.literal += 10;
            }
        }

        #[derive(::pool_core::Poolable)]
        #[poolable(default, clone)]
        pub struct Given<T> {
            #[reset(required)] pub value: T,
            #[reset(required, by_ref)] pub text: ::std::string::String,
            #[reset(clear, shrink_to = 1)] pub shrunk: ::std::string::String,
        }

        #[derive(::pool_core::Poolable)]
        #[poolable(default, clone)]
        pub enum Start<T> {
            #[reset] First(#[reset(template)] T, #[reset(nested)] ::std::string::String),
            Second,
        }

        ::pool_core::pool! {
            pub Declared<Every<::std::primitive::u8>> { growth: Growth::Step(2), overflow: Refuse }
            pub static SHARED<Every<::std::primitive::u8>> { growth: Fixed, max: 1 }
        }

        ::pool_core::pool! { pub Names<::std::string::String>; }

        #[derive(::pool_core::restorable::Restorable)]
        #[restore(derive(::std::fmt::Debug))]
        pub struct World<T: ::std::clone::Clone> {
            #[restore(nested)] pub names: Names,
            #[restore(clone)] pub snapshot: T,
        }

        pub fn value() -> ::pool_core::Pool<Every<::std::primitive::u8>> {
            ::pool_core::pool!(<Every<::std::primitive::u8>> { growth: Double })
        }
    };
}

macro_rules! check {
    ($scope:ident) => {
        #[test]
        fn $scope() {
            let mut every = $scope::Every {
                literal: 9,
                value: 9,
                text: "old".into(),
                plain: 9,
                list: vec![9],
                copied: "old".into(),
                cleared: "old".into(),
                nested: "old".into(),
                custom: 9,
            };
            let mut template = <$scope::Every<u8> as Default>::default();
            template.copied.push_str("new");
            Poolable::reset_from(&mut every, &template);
            Poolable::on_spawn(&mut every);
            assert_eq!(
                (
                    every.literal,
                    every.value,
                    every.plain,
                    every.list.len(),
                    every.custom
                ),
                (11, 2, 0, 0, 3)
            );
            assert_eq!(
                [every.text, every.copied, every.cleared, every.nested],
                ["text", "new", "", ""]
            );
            let mut given = <$scope::Given<u8> as Default>::default();
            pool_core::SpawnArgs::set_args(
                &mut given,
                $scope::GivenArgs {
                    value: 1,
                    text: "a",
                },
            );
            assert_eq!((given.clone().value, &*given.text), (1, "a"));
            let names = $scope::Names::new();
            let mut world = $scope::World { names, snapshot: 1 };
            let saved = Restorable::snapshot(&world);
            world.snapshot = 2;
            Restorable::restore(&mut world, &saved).unwrap();
            assert_eq!(world.snapshot, 1);
            let start = crate::reset($scope::Start::<u8>::Second.clone());
            assert!(matches!(start, $scope::Start::First(0, _)));
            assert_eq!(
                [
                    $scope::Declared::new().max(),
                    $scope::SHARED.max(),
                    $scope::value().max()
                ],
                [256, 1, 256]
            );
        }
    };
}

#[no_implicit_prelude]
mod no_prelude {
    every_form!();
}
check!(no_prelude);

#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
mod shadowed_names {
    mod core {}
    mod std {}
    mod pool_core {}
    trait Default {}
    trait Clone {}
    trait Poolable {}
    trait Send {}
    trait Fn {}
    trait Restorable {}
    struct Result;
    struct Ok;
    struct Error;
    struct Snapshot;
    const snapshot: () = ();
    struct Option;
    struct Some;
    struct None;
    struct Vec;
    struct Pool;
    struct Policy;
    struct bool;
    struct usize;
    struct str;
    struct template;
    const field: () = ();
    const factory: () = ();
    const f: () = ();
    const args: () = ();
    const source: () = ();
    macro_rules! assert {
        () => {};
    }
    macro_rules! panic {
        () => {};
    }
    every_form!();
}
check!(shadowed_names);

#[allow(dead_code, clippy::new_ret_no_self, clippy::wrong_self_convention)]
mod blanket_trait {
    trait Hijack: Sized {
        fn reset(&self) {}
        fn reset_from(&self, _: &Self) {}
        fn on_spawn(&self) {}
        fn clear(&self) {}
        fn capacity(self) {}
        fn clone_from(&self, _: &Self) {}
        fn clone(self) {}
        fn shrink_to(&self, _: usize) {}
        fn set_args(&self) {}
        fn snapshot(&self) {}
        fn restore(&self) {}
        fn prepare_restore(&self) {}
        fn default() {}
        fn new() {}
        fn into_iter(self) {}
        fn max(self, _: usize) {}
        fn as_str(self) {}
    }
    impl<T> Hijack for T {}
    every_form!();
}
check!(blanket_trait);

#[test]
fn inherent_methods_are_not_mistaken_for_trait_methods() {
    #[derive(Clone, Debug, Default, PartialEq)]
    struct Tricky(u8);
    impl Poolable for Tricky {
        fn reset(&mut self) {
            self.0 = 1;
        }
    }
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(default)]
    struct Holder(
        #[reset] Tricky,
        #[reset(template)] Tricky,
        #[reset(nested)] Tricky,
    );
    macro_rules! decoys {
        ($($name:ident),*) => {$(
            #[allow(dead_code)]
            impl $name {
                fn default() {}
                fn reset(&mut self) {}
                fn reset_from(&mut self, _: &Self) {}
                fn clone_from(&mut self, _: &Self) {}
            }
        )*};
    }
    decoys!(Tricky, Holder);

    let holder = |a, b, c| Holder(Tricky(a), Tricky(b), Tricky(c));
    let mut used = holder(9, 9, 9);
    Poolable::reset_from(&mut used, &holder(5, 5, 5));
    assert_eq!(used, holder(0, 5, 1));
    assert_eq!(crate::reset(used), <Holder as Default>::default());
}

#[test]
fn a_rule_sees_the_users_items_and_not_our_locals() {
    fn template() -> u8 {
        1
    }
    fn field() -> u8 {
        2
    }
    #[derive(Poolable)]
    #[poolable(default)]
    struct Named(
        #[reset(template)] u8,
        #[reset(template())] u8,
        #[reset(with = |n| *n = field())] u8,
    );
    let named = crate::reset(Named::default());
    assert_eq!((named.1, named.2), (1, 2));
}

#[test]
#[should_panic = "a macro reported a compile error"]
fn a_field_without_a_rule_is_not_skipped_even_if_the_error_is_swallowed() {
    macro_rules! compile_error {
        ($message:literal) => {};
    }
    #[derive(Poolable)]
    struct Forgetful(());
    crate::reset(Forgetful(()));
}
