//! `#[repr(packed)]`, whose fields cannot be borrowed.

use pool_core::Poolable;

use crate::reset;

#[derive(Poolable)]
#[poolable(default)]
#[repr(C, packed(2))]
struct Header<T> {
    #[keep]
    tag: u8,
    #[reset = 7]
    length: u64,
    #[reset(u32::MAX)]
    checksum: u32,
    #[reset]
    body: Vec<u8>,
    #[reset = "none"]
    label: String,
    #[reset]
    extra: T,
}

#[test]
fn values_plain_resets_and_keep_work() {
    let used = Header {
        tag: 1,
        length: 0,
        checksum: 0,
        body: vec![1],
        label: "old".into(),
        extra: 5_u64,
    };
    let Header {
        tag,
        length,
        checksum,
        body,
        label,
        extra,
    } = reset(used);
    assert_eq!(
        (tag, length, checksum, body, &*label, extra),
        (1, 7, u32::MAX, vec![], "none", 0)
    );
}

#[test]
fn the_default_option_works() {
    assert_eq!({ Header::<u64>::default().length }, 7);
}
