//! What each rule leaves in its field.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pool_core::Poolable;

use crate::{Bare, reset};

#[test]
fn a_literal_is_assigned() {
    #[derive(Debug, Default, PartialEq, Poolable)]
    struct Literals(
        #[reset = 3.5] f32,
        #[reset = 7] u64,
        #[reset = true] bool,
        #[reset = 'x'] char,
        #[reset = b'y'] u8,
        #[reset = b"raw"] &'static [u8],
    );
    assert_eq!(
        reset(Literals::default()),
        Literals(3.5, 7, true, 'x', b'y', b"raw")
    );
}

#[test]
fn a_string_literal_is_text_and_reuses_the_buffer() {
    #[derive(Poolable)]
    struct Texts<'a>(
        #[reset = "1 + 2"] &'static str,
        #[reset = "{self}"] &'a str,
        #[reset("cow")] Cow<'static, str>,
        #[reset = r"owned"] String,
    );
    let mut texts = Texts("", "", Cow::Owned("old".into()), "a long old text".into());
    let ((), usage) = heap_meter::measure(|| texts.reset());
    assert_eq!(
        [texts.0, texts.1, &texts.2, &texts.3],
        ["1 + 2", "{self}", "cow", "owned"]
    );
    assert_eq!(usage.allocations, 0);
}

const LIMIT: i32 = 40;

#[test]
fn any_expression_is_a_value() {
    #[derive(Poolable)]
    struct Values {
        #[reset(-1)]
        negative: i32,
        #[reset(self::LIMIT + Self::BONUS,)]
        sum: i32,
        #[reset([1, 2])]
        array: [u8; 2],
        #[reset(BTreeMap::<u8, u8>::from([(1, 2)]))]
        commas: BTreeMap<u8, u8>,
        #[reset(Box::new(|a, b| a * b))]
        coerced: Box<dyn Fn(u8, u8) -> u8>,
        #[reset(Bare(5))]
        no_default: Bare,
        #[reset(false)]
        word: bool,
        #[reset(LIMIT == 40)]
        comparison: bool,
    }
    impl Values {
        const BONUS: i32 = 2;
    }
    let values = reset(Values {
        negative: 0,
        sum: 0,
        array: [0; 2],
        commas: BTreeMap::new(),
        coerced: Box::new(|_, _| 0),
        no_default: Bare(0),
        word: true,
        comparison: false,
    });
    assert_eq!(
        (values.negative, values.sum, values.array),
        (-1, 42, [1, 2])
    );
    assert_eq!(
        (values.commas[&1], (values.coerced)(2, 3), values.no_default),
        (2, 6, Bare(5))
    );
    assert_eq!((values.word, values.comparison), (false, true));
}

#[test]
fn parentheses_make_a_reserved_word_an_expression() {
    fn clear() -> u8 {
        9
    }
    #[derive(Poolable)]
    struct Callback(#[reset((clear))] fn() -> u8);
    assert_eq!(reset(Callback(|| 0)).0(), 9);
}

#[test]
fn an_item_inside_a_rule_has_its_own_self() {
    #[derive(Poolable)]
    struct Local(
        #[reset({
        use std::cmp::{self};
        struct Three(u8);
        impl Three {
            fn get(&self) -> u8 { self.0 }
        }
        cmp::max(Three(3).get(), 1)
    })]
        u8,
    );
    assert_eq!(reset(Local(0)).0, 3);
}

#[test]
fn rules_run_at_each_reset_in_declaration_order() {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    #[derive(Debug, Default, PartialEq, Poolable)]
    struct Tickets(
        #[reset(NEXT.fetch_add(1, Relaxed))] u32,
        #[reset(with = |n| *n = NEXT.fetch_add(1, Relaxed))] u32,
        #[reset(NEXT.fetch_add(1, Relaxed))] u32,
    );
    let first = reset(Tickets::default());
    assert_eq!(first, Tickets(0, 1, 2));
    assert_eq!(reset(first), Tickets(3, 4, 5));
}

#[test]
fn plain_reset_gives_the_default() {
    #[derive(Debug, Default, PartialEq, Poolable)]
    struct Plain(
        #[reset] u8,
        #[reset] Option<Bare>,
        #[reset] (f32, bool),
        #[reset] LinkedList<u8>,
        #[reset] BTreeMap<u8, u8>,
        #[reset] BTreeSet<u8>,
    );
    let used = Plain(
        1,
        Some(Bare(1)),
        (1.0, true),
        [1].into(),
        [(1, 1)].into(),
        [1].into(),
    );
    assert_eq!(reset(used), Plain::default());
}

#[test]
fn plain_reset_keeps_the_allocation_of_standard_collections() {
    type Alias<T> = Vec<T>;
    #[derive(Poolable)]
    struct Buffers<T>(
        #[reset] String,
        #[reset] Alias<T>,
        #[reset] VecDeque<T>,
        #[reset] BinaryHeap<u8>,
        #[reset] HashMap<u8, T>,
        #[reset] HashSet<u8>,
        #[reset] PathBuf,
        #[reset] OsString,
    );
    let mut all = Buffers(
        "a".into(),
        vec![Bare(1)],
        [Bare(1)].into(),
        [1].into(),
        [(1, Bare(1))].into(),
        [1].into(),
        "a".into(),
        "a".into(),
    );
    let ((), usage) = heap_meter::measure(|| all.reset());
    assert_eq!((usage.allocations, usage.bytes), (0, 0));
    let lengths = [
        all.0.len(),
        all.1.len(),
        all.2.len(),
        all.3.len(),
        all.4.len(),
        all.5.len(),
        all.6.as_os_str().len(),
        all.7.len(),
    ];
    assert_eq!(lengths, [0; 8]);
}

#[test]
fn plain_reset_goes_by_type_and_not_by_name() {
    #[derive(Debug, PartialEq)]
    struct Vec(u8);
    impl Default for Vec {
        fn default() -> Self {
            Self(7)
        }
    }
    #[derive(Poolable)]
    struct Holder(#[reset] Vec);
    assert_eq!(reset(Holder(Vec(1))).0, Vec(7));
}

#[test]
fn clear_calls_the_fields_own_method() {
    struct Stack(u8);
    impl Stack {
        fn clear(&mut self) {
            self.0 = 0;
        }
    }
    #[derive(Poolable)]
    struct Cleared<'a>(
        #[reset(clear)] Stack,
        #[reset(clear)] &'a mut String,
        #[reset(clear)] Box<Stack>,
    );
    let mut text = String::from("old");
    let cleared = reset(Cleared(Stack(1), &mut text, Box::new(Stack(1))));
    assert_eq!((cleared.0.0, cleared.1.len(), cleared.2.0), (0, 0, 0));
}

#[test]
fn clear_takes_a_wrappers_own_method_of_any_kind() {
    use std::cell::Cell;
    use std::ops::Deref;

    macro_rules! wrappers {
        ($($name:ident),+) => {$(
            struct $name(Cell<u8>);
            impl Deref for $name {
                type Target = Cell<u8>;
                fn deref(&self) -> &Cell<u8> {
                    &self.0
                }
            }
        )+};
    }
    wrappers!(Unique, Shared, ByTrait);
    impl Unique {
        fn clear(&mut self) {
            self.set(0);
        }
    }
    impl Shared {
        fn clear(&self) {
            self.set(0);
        }
    }
    trait Clear {
        fn clear(&mut self);
    }
    impl Clear for ByTrait {
        fn clear(&mut self) {
            self.set(0);
        }
    }
    type Boxed<T> = Box<T>;
    #[derive(Poolable)]
    struct Cleared<'a, T: Clear + Deref>(
        #[reset(clear)] Unique,
        #[reset(clear)] Boxed<Shared>,
        #[reset(clear)] &'a mut Boxed<Boxed<ByTrait>>,
        #[reset(clear)] T,
        // The fix for a wrapper that has no `clear`.
        #[reset(with = |field| field.clear())] std::mem::ManuallyDrop<Unique>,
    );

    let one = || Cell::new(1);
    let mut far = Box::new(Box::new(ByTrait(one())));
    let wrapped = std::mem::ManuallyDrop::new(Unique(one()));
    let (unique, shared) = (Unique(one()), Box::new(Shared(one())));
    let all = reset(Cleared(unique, shared, &mut far, ByTrait(one()), wrapped));
    assert_eq!(
        [
            all.0.get(),
            all.1.get(),
            all.2.get(),
            all.3.get(),
            all.4.get()
        ],
        [0; 5]
    );
}

#[test]
fn clear_may_come_from_a_trait_that_references_have_too() {
    use std::cell::Cell;

    trait Cache {
        fn clear(&self);
    }
    impl<T: Cache> Cache for &mut T {
        fn clear(&self) {
            T::clear(self);
        }
    }
    impl Cache for Cell<u8> {
        fn clear(&self) {
            self.set(0);
        }
    }
    #[derive(Poolable)]
    struct Cached(#[reset(clear)] Cell<u8>);
    assert_eq!(reset(Cached(Cell::new(1))).0.get(), 0);
}

#[test]
fn max_capacity_clears_the_default_that_it_puts_in() {
    struct Greeting(String);
    impl Default for Greeting {
        fn default() -> Self {
            Self("hello".into())
        }
    }
    impl Greeting {
        fn clear(&mut self) {
            self.0.clear();
        }
        fn capacity(&self) -> usize {
            self.0.capacity()
        }
    }
    #[derive(Poolable)]
    struct Capped(#[reset(clear, max_capacity = 8)] Greeting);
    let Capped(greeting) = reset(Capped(Greeting("a".repeat(99))));
    assert!(greeting.0.is_empty() && greeting.capacity() <= 8);
}

#[test]
fn max_capacity_drops_only_a_buffer_above_it() {
    #[derive(Poolable)]
    struct Capped<const N: usize>(
        #[reset(clear, max_capacity = N * 2)] Vec<u8>,
        #[reset(max_capacity = 8, clear)] String,
    );
    let at_limit = reset(Capped::<4>(vec![1; 8], "12345678".into()));
    assert_eq!(
        (
            at_limit.0.len(),
            at_limit.0.capacity(),
            at_limit.1.len(),
            at_limit.1.capacity()
        ),
        (0, 8, 0, 8)
    );
    let above = reset(Capped::<4>(vec![1; 9], "123456789".into()));
    assert_eq!((above.0.capacity(), above.1.capacity()), (0, 0));
}

#[test]
fn nested_runs_the_fields_own_rules() {
    #[derive(Debug, PartialEq, Poolable)]
    struct Part(#[reset = 1] u8, #[keep] u8);
    #[derive(Debug, PartialEq, Poolable)]
    struct Whole(
        #[reset(nested)] Part,
        #[reset(nested)] Box<Part>,
        #[reset(nested)] [Part; 1],
    );
    let whole = |n| Whole(Part(n, 2), Box::new(Part(n, 3)), [Part(n, 4)]);
    assert_eq!(reset(whole(9)), whole(1));
}

#[test]
fn a_type_that_derives_poolable_can_be_replaced_whole() {
    #[derive(Default, Poolable)]
    struct Part(#[keep] u8);
    #[derive(Poolable)]
    struct Whole(#[reset(Default::default())] Part);
    assert_eq!(reset(Whole(Part(9))).0.0, 0);
}

#[test]
fn with_takes_functions_and_closures() {
    fn zero(bytes: &mut [u8]) {
        bytes.fill(0);
    }
    fn set_to(value: u8) -> impl FnOnce(&mut u8) {
        move |field| *field = value
    }
    #[derive(Debug, PartialEq, Poolable)]
    struct Custom(
        #[reset(with = zero)] Vec<u8>,
        #[reset(with = |list| list.truncate(1))] Vec<u8>,
        #[reset(with = set_to(4))] u8,
        #[reset(with = String::clear)] String,
    );
    assert_eq!(
        reset(Custom(vec![1, 2], vec![1, 2], 0, "old".into())),
        Custom(vec![0, 0], vec![1], 4, String::new())
    );
}

#[test]
fn keep_leaves_the_field_alone() {
    #[derive(Poolable)]
    struct Kept(#[keep] Bare);
    assert_eq!(reset(Kept(Bare(3))).0, Bare(3));
}

#[test]
fn max_capacity_may_start_with_a_block() {
    #[derive(Poolable)]
    struct Capped(#[reset(clear, max_capacity = if cfg!(test) { 2 } else { 1 } * 4)] Vec<u8>);
    let capacity_after = |before| reset(Capped(Vec::with_capacity(before))).0.capacity();
    assert_eq!((capacity_after(8), capacity_after(9)), (8, 0));
}

#[test]
fn a_value_may_be_spelt_like_a_rule() {
    #[derive(Debug, PartialEq)]
    enum Sky {
        Clear,
        Cloudy,
    }
    use Sky::Clear;

    #[derive(Poolable)]
    #[poolable(default)]
    struct Weather(#[reset(Clear)] Sky);

    let mut weather = Weather(Sky::Cloudy);
    weather.reset();
    assert_eq!((weather.0, Weather::default().0), (Clear, Clear));
}

#[test]
fn with_calls_a_static_without_moving_it() {
    static HALVE: std::sync::LazyLock<fn(&mut u8)> = std::sync::LazyLock::new(|| |n| *n /= 2);

    #[derive(Poolable)]
    struct Fading(#[reset(with = HALVE)] u8);

    let mut fading = Fading(8);
    fading.reset();
    assert_eq!(fading.0, 4);
}
