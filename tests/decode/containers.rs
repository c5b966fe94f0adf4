//! `deserialize_in_place` called on a container itself.

use pool_core::{PoolOption, PoolVec, Poolable};
use serde::Deserialize;
use serde::de::value::{Error, SeqDeserializer};

fn overwrite<'de, T: Deserialize<'de>>(place: &mut T, json: &'de str) -> bool {
    T::deserialize_in_place(&mut serde_json::Deserializer::from_str(json), place).is_ok()
}

fn allocations<'de, T: Deserialize<'de>>(place: &mut T, json: &'de str) -> usize {
    heap_meter::measure(|| assert!(overwrite(place, json)))
        .1
        .allocations
}

#[test]
fn live_elements_are_reused_even_if_they_are_not_poolable() {
    let mut list = PoolVec::<(u8, String)>::new();
    overwrite(&mut list, r#"[[1, "red"], [2, "ripe"]]"#);
    assert_eq!(allocations(&mut list, r#"[[3, "a"]]"#), 0);
    assert_eq!(*list, [(3, "a".into())]);

    let mut option = PoolOption::<(u8, String)>::new();
    overwrite(&mut option, r#"[1, "red"]"#);
    assert_eq!(allocations(&mut option, r#"[2, "a"]"#), 0);
    assert_eq!(option.as_ref(), Some(&(2, "a".into())));
    assert!(overwrite(&mut option, "null") && option.is_none());
}

#[test]
fn after_a_reset_the_elements_that_are_left_over_are_parked_clean() {
    let mut both = <(PoolVec<String>, PoolOption<String>)>::default();
    both.reset();
    let long = r#"[["red", "ripe"], "round"]"#;
    overwrite(&mut both, long);
    assert_eq!(allocations(&mut both, r#"[["a"], null]"#), 0);
    assert_eq!(allocations(&mut both, long), 0);

    overwrite(&mut both, "[[], null]");
    assert!(both.0.push_with(|_| {}).is_empty() && both.1.insert_with(|_| {}).is_empty());
}

#[test]
fn an_element_that_an_error_left_half_written_is_never_handed_out() {
    let mut list = PoolVec::<(String, String)>::new();
    list.reserve(2);
    assert!(!overwrite(&mut list, r#"[["secret", 1]]"#));
    assert_eq!(*list.push_with(|_| {}), Default::default());
    list.reset();
    assert_eq!(*list.push_with(|_| {}), Default::default());
}

#[test]
fn errors_read_as_those_of_vec_and_option() {
    fn error<T: for<'de> Deserialize<'de>>() -> Option<String> {
        serde_json::from_str::<T>("1")
            .err()
            .map(|error| error.to_string())
    }
    assert_eq!(error::<PoolVec<String>>(), error::<Vec<String>>());
    assert_eq!(error::<PoolOption<String>>(), error::<Option<String>>());
}

/// Two words, which claim to be `usize::MAX`.
fn lying() -> SeqDeserializer<impl Iterator<Item = &'static str>, Error> {
    struct Liar(Vec<&'static str>);
    impl Iterator for Liar {
        type Item = &'static str;

        fn next(&mut self) -> Option<Self::Item> {
            self.0.pop()
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            (usize::MAX, Some(usize::MAX))
        }
    }
    SeqDeserializer::new(Liar(vec!["a", "b"]))
}

#[test]
fn a_length_that_lies_reserves_and_builds_next_to_nothing() {
    let (list, usage) = heap_meter::measure(|| PoolVec::<String>::deserialize(lying()).unwrap());
    assert_eq!(list.capacity(), 2);
    assert!(usage.bytes < 512, "{usage:?}");

    // 16,383 lists, says postcard's prefix, and as many strings in the first. The rest is junk.
    let mut bytes = vec![0xff; 20_000];
    bytes[..4].copy_from_slice(&[0xff, 0x7f, 0xff, 0x7f]);
    let mut lists = PoolVec::<PoolVec<String>>::new();
    let (result, usage) = heap_meter::measure(|| crate::from_postcard(&mut lists, &bytes));
    assert_eq!((result.is_ok(), usage.allocations), (false, 0));
}
