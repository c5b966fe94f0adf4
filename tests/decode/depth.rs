//! A message cannot use up the stack.

use pool_core::{PoolOption, PoolVec, Poolable, decode};
use serde::Deserialize;

use crate::from_postcard;
use crate::support::{inject_panic, panicked};

#[derive(Default, Poolable, Deserialize)]
struct Tree(#[reset(nested)] PoolVec<Self>);

#[derive(Default, Poolable, Deserialize)]
struct Chain(#[reset(nested)] PoolOption<Box<Self>>);

/// `depth` lists or options in postcard, each in the last.
fn nested(depth: usize) -> Vec<u8> {
    [vec![1; depth - 1], vec![0]].concat()
}

#[test]
fn the_limit_is_256_levels_of_either_container() {
    let (mut tree, mut chain) = (Tree::default(), Chain::default());
    for (depth, is_ok) in [(256, true), (257, false), (100_000, false), (256, true)] {
        assert_eq!(from_postcard(&mut tree, &nested(depth)).is_ok(), is_ok);
        assert_eq!(from_postcard(&mut chain, &nested(depth)).is_ok(), is_ok);
        assert_eq!((tree.0.len() == 1, chain.0.is_some()), (is_ok, is_ok));
    }
}

#[test]
fn lists_side_by_side_do_not_count() {
    let (mut tree, wide) = (Tree::default(), format!("[{}[]]", "[],".repeat(999)));
    crate::from_json(&mut tree, wide.as_bytes()).unwrap();
    assert_eq!(tree.0.len(), 1000);
}

#[test]
fn the_error_names_the_limit() {
    let deep = (0..300).fold(serde_json::json!([]), |inner, _| vec![inner].into());
    let error = decode(&mut Tree::default(), &deep).unwrap_err().to_string();
    assert!(error.contains("more than 256 deep"), "{error}");
}

#[test]
fn a_save_has_no_limit_even_after_a_message_has_panicked() {
    #[derive(Default, Poolable)]
    struct Trap;
    impl<'de> Deserialize<'de> for Trap {
        fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
            inject_panic()
        }
    }

    assert!(panicked(|| from_postcard(
        &mut PoolVec::<Trap>::new(),
        &[1]
    )));
    assert!(postcard::from_bytes::<Tree>(&nested(300)).is_ok());
}
