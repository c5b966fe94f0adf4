//! What a warm `decode` allocates.

use std::collections::HashMap;

use pool_core::{PoolOption, PoolVec, Poolable};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{IN_PLACE, from_json, from_postcard};

#[derive(Debug, Default, PartialEq, Poolable, Serialize, Deserialize)]
struct Post {
    #[reset]
    title: String,
    #[reset]
    scores: Vec<u32>,
    #[reset(nested)]
    note: PoolOption<String>,
    #[reset(nested, max_bytes = 1 << 20)]
    replies: PoolVec<Self>,
}

#[test]
fn messages_of_changing_shapes_allocate_nothing_in_place() {
    let leaf = json!({ "title": "a", "scores": [], "note": null, "replies": [] });
    let branch = json!({ "title": "bb", "scores": [1, 2], "note": "n", "replies": [leaf, leaf] });
    let tree =
        json!({ "title": "c", "scores": [3], "note": "", "replies": [branch, leaf, branch] });
    let messages = [&tree, &leaf, &branch].map(|json| {
        let post = Post::deserialize(json).unwrap();
        (
            json.to_string(),
            postcard::to_allocvec(&post).unwrap(),
            post,
        )
    });

    let mut used = Post::default();
    let mut round = || {
        for (json, bytes, post) in &messages {
            from_json(&mut used, json.as_bytes()).unwrap();
            assert_eq!(&used, post);
            from_postcard(&mut used, &bytes[..bytes.len() - 1]).unwrap_err();
            from_postcard(&mut used, bytes).unwrap();
            assert_eq!(&used, post);
        }
    };
    round();
    let allocations = heap_meter::measure(round).1.allocations;
    assert_eq!(allocations == 0, IN_PLACE, "{allocations} allocations");
}

/// The table in `decode`'s rustdoc of what still allocates, and the ways round.
#[test]
fn what_still_allocates() {
    fn allocates<T: Default + DeserializeOwned>(json: &str) -> bool {
        #[derive(Default, Poolable, Deserialize)]
        struct Field<T>(#[keep] T);
        let mut field = Field::<T>::default();
        let mut decode = || from_json(&mut field, json.as_bytes()).unwrap();
        decode();
        heap_meter::measure(decode).1.allocations > 0
    }
    #[derive(Default, Deserialize)]
    enum Choice {
        #[default]
        Nothing,
        Text(#[expect(dead_code, reason = "only its allocation matters")] String),
    }

    assert!(allocates::<Option<String>>(r#""a""#));
    assert!(allocates::<Box<u8>>("1"));
    assert!(allocates::<HashMap<u8, u8>>(r#"{"1": 1}"#));
    assert!(allocates::<std::path::PathBuf>(r#""a""#));
    assert!(allocates::<std::sync::Mutex<String>>(r#""a""#));
    assert!(allocates::<Choice>(r#"{"Text": "a"}"#));
    assert!(allocates::<String>(r#""a\n""#));
    assert!(!allocates::<Choice>(r#""Nothing""#));
    assert_eq!(allocates::<PoolOption<String>>(r#""a""#), !IN_PLACE);
}
