//! `#[reset(template)]`, directly and through `nested`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pool_core::Poolable;

use crate::reset;

#[derive(Clone, Debug, Default, PartialEq, Poolable)]
struct Body {
    #[reset(template)]
    name: String,
    #[reset = 1]
    age: u8,
}

#[derive(Debug, PartialEq, Poolable)]
struct Enemy(#[reset(nested)] String, #[reset(nested)] Body, #[keep] u8);

fn body(name: &str, age: u8) -> Body {
    Body {
        name: name.into(),
        age,
    }
}

#[test]
fn copies_from_the_template_into_the_old_buffer() {
    let (mut used, template) = (body("a long old name", 9), body("orc", 5));
    let ((), usage) = heap_meter::measure(|| used.reset_from(&template));
    assert_eq!((used, usage.allocations), (body("orc", 1), 0));
}

#[test]
fn falls_back_to_the_default() {
    assert_eq!(reset(body("old", 9)), body("", 1));
}

#[test]
fn a_nested_field_gets_its_part_of_the_template() {
    let mut enemy = Enemy("old".into(), body("old", 9), 2);
    enemy.reset_from(&Enemy("unused".into(), body("orc", 5), 3));
    assert_eq!(enemy, Enemy(String::new(), body("orc", 1), 2));
}

#[test]
fn a_type_uses_the_template_only_if_some_field_does() {
    #[derive(Poolable)]
    struct Plain(#[reset] u8);
    #[derive(Poolable)]
    struct Wrapper<T>(#[reset(nested)] T);
    let uses = [
        Body::USES_TEMPLATE,
        Enemy::USES_TEMPLATE,
        Wrapper::<Body>::USES_TEMPLATE,
        Plain::USES_TEMPLATE,
        Wrapper::<Plain>::USES_TEMPLATE,
    ];
    assert_eq!(uses, [true, true, true, false, false]);
}

#[test]
fn a_type_that_derives_poolable_can_be_copied_whole() {
    #[derive(Poolable)]
    struct Holder(#[reset(template)] Body);
    let mut holder = Holder(body("old", 9));
    holder.reset_from(&Holder(body("orc", 5)));
    assert_eq!(holder.0, body("orc", 5));
}

#[test]
fn both_resets_share_a_static_in_a_rule() {
    #[derive(Default, Poolable)]
    struct Numbered(
        #[reset(template)] u8,
        #[reset({ static NEXT: AtomicU32 = AtomicU32::new(1); NEXT.fetch_add(1, Relaxed) })] u32,
    );
    let mut numbered = reset(Numbered::default());
    numbered.reset_from(&Numbered::default());
    assert_eq!(numbered.1, 2);
}
