//! The standard traits, and serde, see only the live elements.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use pool_core::{PoolOption, PoolVec, Poolable};

/// These words, and one parked element.
fn list(words: &[&str]) -> PoolVec<String> {
    let mut list = PoolVec::<String>::new();
    for word in words.iter().chain(&["parked"]) {
        list.push_with(|text| text.push_str(word));
    }
    list.pop();
    list
}

/// This word, or a parked value.
fn option(word: Option<&str>) -> PoolOption<String> {
    let mut option = PoolOption::<String>::new();
    option.insert_with(|text| text.push_str(word.unwrap_or("parked")));
    if word.is_none() {
        option.clear();
    }
    option
}

#[test]
fn they_print_and_hash_as_vec_and_option_do() {
    let ours = (list(&["a", "b"]), option(Some("c")), option(None));
    let standard = (vec!["a", "b"], Some("c"), None::<&str>);
    assert_eq!(format!("{ours:#?}"), format!("{standard:#?}"));
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(ours), hasher.hash_one(standard));
}

#[test]
fn parked_elements_are_neither_compared_nor_cloned() {
    assert_eq!((list(&[]), option(None)), Default::default());
    assert_ne!(list(&["a"]), list(&["b"]));
    assert_ne!(option(Some("")), option(None));

    let copy = (list(&["a"]).clone(), option(None).clone());
    assert_eq!(copy, (list(&["a"]), option(None)));
    assert_eq!((copy.0.capacity(), copy.1.capacity()), (1, 0));
}

#[test]
fn clone_from_allocates_nothing_once_warm() {
    let (long, short) = (list(&["a", "b", "c"]), list(&["d"]));
    let (some, none) = (option(Some("e")), option(None));
    let (mut list, mut option) = (long.clone(), some.clone());
    let ((), usage) = heap_meter::measure(|| {
        for (words, word) in [(&short, &none), (&long, &some)] {
            list.clone_from(words);
            option.clone_from(word);
            assert_eq!((&list, &option), (words, word));
        }
    });
    assert_eq!(usage.allocations, 0);
}

#[test]
fn a_generic_owner_derives_clone_without_a_bound_of_its_own() {
    #[derive(Poolable)]
    #[poolable(default, clone)]
    struct Bag<T> {
        #[reset(nested)]
        list: PoolVec<T>,
        #[reset(nested)]
        extra: PoolOption<T>,
    }

    let texture = Rc::new(());
    let mut bag = Bag::<Vec<Rc<()>>>::default();
    bag.list.push_with(|held| held.push(Rc::clone(&texture)));
    bag.extra.insert_with(|held| held.push(Rc::clone(&texture)));

    // However a copy was made, it resets and parks what it no longer needs.
    let mut copies = [bag.clone(), Bag::default()];
    copies[1].clone_from(&bag);
    for copy in &mut copies {
        copy.clone_from(&Bag::default());
        assert_eq!((copy.list.capacity(), copy.extra.capacity()), (1, 1));
    }
    assert_eq!(Rc::strong_count(&texture), 3);
}

#[test]
fn clone_from_between_deserialised_lists_leaves_nothing_behind() {
    let load = |json| serde_json::from_str::<PoolVec<String>>(json).unwrap();
    let mut words = load(r#"["a", "b"]"#);
    words.clone_from(&load(r#"["c"]"#));
    words.push_with(|_| {});
    assert_eq!(*words, ["c", ""]);
}

#[test]
fn live_elements_can_be_changed_in_place() {
    let (mut words, mut word) = (list(&["b", "a"]), option(Some("c")));
    for text in (&mut words).into_iter().chain(word.as_mut()) {
        text.push('!');
    }
    words.sort();
    assert!(
        (&words)
            .into_iter()
            .chain(word.as_ref())
            .eq(["a!", "b!", "c!"])
    );
    assert_eq!((words.get(2), option(None).as_mut()), (None, None));
}

#[test]
#[should_panic = "cannot remove index 1 from a `PoolVec` of length 1"]
fn remove_does_not_reach_a_parked_element() {
    list(&["a"]).remove(1);
}

#[test]
#[should_panic = "cannot remove index 0 from a `PoolVec` of length 0"]
fn swap_remove_does_not_reach_a_parked_element() {
    list(&[]).swap_remove(0);
}

#[test]
fn they_are_stored_as_vec_and_option_are() {
    type Ours = (PoolVec<String>, PoolOption<String>, PoolOption<String>);
    let ours = (list(&["a", "b"]), option(Some("c")), option(None));
    let standard = (vec!["a", "b"], Some("c"), None::<&str>);

    let json = serde_json::to_string(&ours).unwrap();
    assert_eq!(json, r#"[["a","b"],"c",null]"#);
    assert_eq!(serde_json::from_str::<Ours>(&json).unwrap(), ours);

    let text = ron::to_string(&ours).unwrap();
    assert_eq!(text, ron::to_string(&standard).unwrap());
    assert_eq!(ron::from_str::<Ours>(&text).unwrap(), ours);

    let bytes = postcard::to_allocvec(&ours).unwrap();
    assert_eq!(bytes, postcard::to_allocvec(&standard).unwrap());
    assert_eq!(postcard::from_bytes::<Ours>(&bytes).unwrap(), ours);
}
