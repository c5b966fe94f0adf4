//! `#[poolable(clone)]`.

use std::marker::PhantomData;

use pool_core::{Poolable, poolable};

#[derive(Debug, PartialEq, Poolable)]
#[poolable(clone)]
enum Shape {
    #[reset]
    Point,
    Line(Vec<u8>),
    Text {
        text: String,
        size: u8,
    },
}

#[derive(Debug, PartialEq, Poolable)]
#[poolable(clone)]
struct Sprite {
    #[reset]
    name: String,
    #[keep]
    id: u8,
    #[reset(nested)]
    shape: Shape,
}

fn sprite(name: &str, id: u8) -> Sprite {
    let shape = Shape::Text {
        text: name.into(),
        size: id,
    };
    Sprite {
        name: name.into(),
        id,
        shape,
    }
}

#[test]
fn clone_from_copies_every_field_into_its_old_buffer() {
    let (mut target, source) = (sprite("a long name", 1), sprite("short", 2));
    let ((), usage) = heap_meter::measure(|| target.clone_from(&source));
    assert_eq!((&target, usage.allocations), (&source, 0));
    assert_eq!(source.clone(), source);
}

#[test]
fn an_enum_clones_from_any_variant_to_any_other() {
    let shapes = |n: u8| {
        let text = Shape::Text {
            text: n.to_string(),
            size: n,
        };
        [Shape::Point, Shape::Line(vec![n]), text]
    };
    for source in shapes(1) {
        assert_eq!(source.clone(), source);
        for mut target in shapes(2) {
            target.clone_from(&source);
            assert_eq!(target, source);
        }
    }
}

#[test]
fn has_the_bounds_of_the_standard_derive() {
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(clone)]
    struct Generic<'a, I: Iterator, T, const N: usize> {
        #[reset]
        peeked: Option<(I::Item, u8)>,
        #[keep]
        cells: [&'a T; N],
        #[reset]
        children: Vec<Self>,
        #[reset]
        source: PhantomData<I>,
    }
    let generic = Generic::<std::ops::Range<u8>, _, 1> {
        peeked: Some((1, 2)),
        cells: [&3],
        children: vec![],
        source: PhantomData,
    };
    assert_eq!(generic.clone(), generic);

    #[derive(Poolable)]
    #[poolable(clone)]
    struct Unclonable<T>(#[keep] T);
    // The bound belongs to `Clone` alone.
    assert_eq!(crate::reset(Unclonable(crate::Bare(1))).0, crate::Bare(1));
}

#[test]
fn packed_unit_and_copy_types() {
    #[poolable(clone)]
    #[derive(Copy)]
    #[repr(C, packed)]
    struct Packed<T>(#[reset = -1] i8, #[reset] T);
    #[derive(Debug, PartialEq, Poolable)]
    #[poolable(clone)]
    struct Unit;

    let mut packed = Packed(0, 0_u64);
    packed.clone_from(&Packed(1, 2));
    assert_eq!((packed.0, { packed.1 }), (1, 2));
    assert_eq!(Unit.clone(), Unit);
}
