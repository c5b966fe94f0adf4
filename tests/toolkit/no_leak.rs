use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt::{self, Debug};

use pool_core::Poolable;
use pool_core::testing::{assert_no_leak, assert_no_leak_with};

fn failure<T: Poolable + Debug>(make: impl Fn() -> T, life: impl FnOnce(&mut T)) -> String {
    crate::panic_message(|| assert_no_leak(make, life))
}

/// Keeps all of a `T`, and prints as it.
#[derive(Poolable)]
struct Kept<T>(#[keep] T);

impl<T: Debug> Debug for Kept<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The lines that name fields, when a life turns `before` into `after`.
fn leaks<T: Clone + Debug>(before: T, after: T) -> Vec<String> {
    let message = failure(|| Kept(before.clone()), |kept| kept.0 = after);
    let listed = message.lines().filter_map(|line| line.strip_prefix("  "));
    listed.map(String::from).collect()
}

/// A hand-written `Debug` that prints exactly this text.
#[derive(Clone)]
struct Prints(&'static str);

impl Debug for Prints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

#[derive(Debug, Default, Poolable)]
struct Enemy {
    #[reset = 100]
    health: u32,
    #[keep]
    poisoned: bool,
    #[reset]
    name: String,
    #[reset(with = |hits: &mut Vec<u8>| hits.truncate(1))]
    hits: Vec<u8>,
}

#[test]
fn a_correct_type_passes_though_its_default_is_not_its_reset_state() {
    let lived = Cell::new(false);
    assert_no_leak(Enemy::default, |enemy| {
        lived.set(enemy.health == 100);
        enemy.health = 1;
        enemy.name.push_str("Grok");
    });
    assert!(lived.get());
}

#[test]
fn configuring_comes_after_the_reset_and_before_on_spawn() {
    #[derive(Debug, Default, Poolable)]
    #[poolable(on_spawn = Self::arm)]
    struct Knight {
        #[reset]
        level: u32,
        #[keep]
        armour: u32,
    }

    impl Knight {
        fn arm(&mut self) {
            self.armour += self.level;
        }
    }

    let promote = |knight: &mut Knight| knight.level = 3;
    let message = crate::panic_message(|| assert_no_leak_with(Knight::default, promote, |_| {}));
    assert!(
        message.contains("`armour` was 0, and is now 3"),
        "{message}"
    );
    assert_no_leak_with(Knight::default, promote, |knight| knight.armour -= 3);
}

#[test]
fn a_wrong_keep_and_a_wrong_with_function_are_both_named() {
    let message = failure(Enemy::default, |enemy| {
        enemy.health = 1;
        enemy.poisoned = true;
        enemy.hits.extend([4, 5]);
    });
    assert_eq!(
        message,
        "`toolkit::no_leak::Enemy` leaks state into its next life:\n  \
         `poisoned` was false, and is now true\n  \
         `hits` was [], and is now [4]\n\
         Reset what is listed, or leave it alone in this test if it is kept on purpose."
    );
}

#[test]
fn the_calls_are_those_of_a_pool() {
    struct Spy<'a, const TEMPLATE: bool>(&'a RefCell<Vec<&'static str>>);
    impl<const TEMPLATE: bool> Debug for Spy<'_, TEMPLATE> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("Spy")
        }
    }
    impl<const TEMPLATE: bool> Poolable for Spy<'_, TEMPLATE> {
        const USES_TEMPLATE: bool = TEMPLATE;
        fn reset(&mut self) {
            self.0.borrow_mut().push("reset");
        }
        fn reset_from(&mut self, _: &Self) {
            self.0.borrow_mut().push("reset_from");
        }
        fn on_spawn(&mut self) {
            self.0.borrow_mut().push("on_spawn");
        }
        fn on_despawn(&mut self) {
            self.0.borrow_mut().push("on_despawn");
        }
    }
    fn calls<const TEMPLATE: bool>() -> String {
        let log = RefCell::new(Vec::new());
        let make = || {
            log.borrow_mut().push("make");
            Spy::<TEMPLATE>(&log)
        };
        assert_no_leak(make, |_| log.borrow_mut().push("life"));
        log.take().join(" ")
    }

    assert_eq!(
        calls::<false>(),
        "make reset on_spawn life on_despawn reset"
    );
    assert_eq!(
        calls::<true>(),
        "make make reset_from on_spawn life on_despawn reset_from"
    );
}

#[derive(Clone, Debug)]
#[expect(dead_code, reason = "only `Debug` reads the fields")]
struct Pair<A, B> {
    left_1: A,
    größe: B,
}

fn pair<A, B>(left_1: A, größe: B) -> Pair<A, B> {
    Pair { left_1, größe }
}

#[test]
fn nested_fields_are_named_by_their_path() {
    assert_eq!(
        leaks(pair(pair(1, pair(2, 3)), 4), pair(pair(1, pair(9, 3)), 8)),
        [
            "`left_1.größe.left_1` was 2, and is now 9",
            "`größe` was 4, and is now 8"
        ]
    );
}

#[test]
fn tuple_fields_are_named_by_their_index() {
    assert_eq!(
        leaks((vec![1, 2], pair(3, 4), 5), (vec![1, 2], pair(3, 0), 6)),
        ["`1.größe` was 4, and is now 0", "`2` was 5, and is now 6"]
    );
}

#[test]
fn collections_and_options_are_shown_whole_on_one_line() {
    let map = |value| BTreeMap::from([(1, value), (2, 0)]);
    assert_eq!(
        leaks(
            pair(Some(pair(1, [2, 3])), map(4)),
            pair(Some(pair(1, [2, 0])), map(5))
        ),
        [
            "`left_1` was Some(Pair { left_1: 1, größe: [2, 3] }), \
             and is now Some(Pair { left_1: 1, größe: [2, 0] })",
            "`größe` was { 1: 4, 2: 0 }, and is now { 1: 5, 2: 0 }"
        ]
    );
}

#[test]
fn text_that_looks_like_a_field_is_not_one() {
    assert_eq!(
        leaks(pair("a,\nb: 1", 0), pair("a,\nb: 2", 0)),
        [r#"`left_1` was "a,\nb: 1", and is now "a,\nb: 2""#]
    );
    assert_eq!(
        leaks(
            pair(Prints("rows\nx: 1,\n(y: 2)"), 0),
            pair(Prints("rows\nx: 1,\n(y: 3)"), 0)
        ),
        ["`left_1` was rows x: 1, (y: 2), and is now rows x: 1, (y: 3)"]
    );
}

#[test]
fn omitted_fields_are_no_part_of_the_last_one() {
    assert_eq!(
        leaks(
            Prints("A {\n    x: 1,\n    ..\n}"),
            Prints("A {\n    x: 2,\n    ..\n}")
        ),
        ["`x` was 1, and is now 2"]
    );
}

#[test]
fn texts_whose_fields_do_not_match_up_are_shown_whole() {
    let before = Prints("A {\n    x: 1,\n}");
    for (after, folded) in [
        ("B {\n    x: 1,\n}", "B { x: 1 }"),
        ("A {\n    y: 1,\n}", "A { y: 1 }"),
        ("A {\n    x: 1,\n    y: 2,\n}", "A { x: 1, y: 2 }"),
        ("A {\nx: 1,\n}", "A { x: 1 }"),
        ("A {\n    1,\n}", "A { 1 }"),
        ("A", "A"),
    ] {
        assert_eq!(
            leaks(before.clone(), Prints(after)),
            [format!("`self` was A {{ x: 1 }}, and is now {folded}")]
        );
    }
}
