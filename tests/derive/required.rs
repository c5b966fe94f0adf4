//! `#[reset(required)]` and the `Args` struct.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use pool_core::{Poolable, SpawnArgs, pool, poolable};

use crate::{Bare, reset};

/// The object with its arguments, as a spawn leaves it.
fn given<'a, T: SpawnArgs + 'a>(object: T, args: T::Args<'a>) -> T {
    let mut object = reset(object);
    object.set_args(args);
    object
}

#[derive(Debug, Default, PartialEq, Poolable)]
#[poolable(on_spawn = Self::begin)]
struct Label {
    #[reset(required)]
    position: (i32, i32),
    #[reset(required, by_ref)]
    text: String,
    #[reset]
    width: usize,
}

impl Label {
    fn begin(&mut self) {
        self.width = self.text.len();
    }
}

#[test]
fn arguments_are_set_before_on_spawn() {
    let mut labels = pool!(<Label>);
    let (position, text) = ((1, 2), "orc");
    let label = labels.spawn_from(LabelArgs { position, text }).unwrap();
    let (text, width) = (text.into(), 3);
    assert_eq!(
        labels[label],
        Label {
            position,
            text,
            width
        }
    );
}

#[test]
fn only_a_type_with_required_fields_needs_arguments() {
    #[derive(Poolable)]
    struct Plain(#[reset] u8);
    assert_eq!([Label::NEEDS_ARGS, Plain::NEEDS_ARGS], [true, false]);
    assert_eq!(reset(Plain(1)).0, 0);
}

#[test]
fn a_parked_object_lets_go_of_its_arguments() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Job {
        #[reset(required)]
        user: Option<Rc<u8>>,
        #[reset(parked = Bare(0), required)]
        ticket: Bare,
        #[reset(required, parked = "none")]
        name: String,
    }
    let user = Rc::new(1);
    let args = JobArgs {
        user: Some(user.clone()),
        ticket: Bare(7),
        name: "build".into(),
    };
    let job = given(Job::default(), args);
    assert_eq!(
        (Rc::strong_count(&user), &job.ticket, &*job.name),
        (2, &Bare(7), "build")
    );
    let job = reset(job);
    assert_eq!(
        (Rc::strong_count(&user), &job.ticket, &*job.name),
        (1, &Bare(0), "none")
    );
}

#[test]
fn by_ref_copies_into_the_old_buffer() {
    type Cells = Vec<u8>;
    #[derive(Default, Poolable)]
    struct Asset {
        #[reset(required, by_ref)]
        name: String,
        #[reset(required, by_ref)]
        cells: Cells,
        #[reset(required, by_ref)]
        path: PathBuf,
        #[reset(required, by_ref, parked = "?")]
        tag: String,
    }
    let args = |name| AssetArgs {
        name,
        cells: &[1, 2],
        path: Path::new(name),
        tag: name,
    };
    let asset = given(Asset::default(), args("a long name"));
    let (asset, usage) = heap_meter::measure(|| given(asset, args("short")));
    assert_eq!(usage.allocations, 0);
    assert_eq!(
        (&*asset.name, &*asset.cells, &*asset.path, &*asset.tag),
        ("short", &[1, 2][..], Path::new("short"), "short")
    );
}

#[test]
fn nested_takes_the_inner_arguments_and_runs_its_rules_and_hooks() {
    #[derive(Default, Poolable)]
    struct Sign {
        #[reset(required, nested)]
        title: Label,
        #[reset(nested, required)]
        note: Box<Label>,
    }
    let label = |text| LabelArgs {
        position: (1, 1),
        text,
    };
    let mut signs = pool!(<Sign>);
    let text = String::from("a local");
    let args = SignArgs {
        title: label("inn"),
        note: label(&text),
    };
    let sign = signs.spawn_from(args).unwrap();
    assert_eq!((signs[sign].title.width, signs[sign].note.width), (3, 7));
    let parked = reset(std::mem::take(&mut signs[sign]));
    assert_eq!((parked.title, *parked.note), Default::default());
}

#[test]
fn a_type_with_rules_can_be_required_whole() {
    #[derive(Debug, PartialEq, Poolable)]
    enum Brain {
        #[reset]
        Idle,
        Guarding(u8),
    }
    #[derive(Poolable)]
    #[poolable(default)]
    struct Guard {
        #[reset(required, parked = Brain::Idle)]
        brain: Brain,
    }
    let guard = given(
        Guard::default(),
        GuardArgs {
            brain: Brain::Guarding(1),
        },
    );
    assert_eq!(guard.brain, Brain::Guarding(1));
}

#[test]
fn the_struct_can_be_named_and_has_its_owners_visibility() {
    mod inner {
        #[derive(Default, pool_core::Poolable)]
        #[poolable(args = Order)]
        pub struct Unit {
            #[reset(required)]
            r#type: u8,
        }
        impl Unit {
            pub fn kind(&self) -> u8 {
                self.r#type
            }
        }
    }
    assert_eq!(
        given(inner::Unit::default(), inner::Order { r#type: 4 }).kind(),
        4
    );
}

#[test]
fn the_struct_has_only_the_generics_that_its_fields_name() {
    #[derive(Poolable)]
    struct Wide<'a, 'b: 'a, T: Clone + Into<U>, U, V: ?Sized, const N: usize = 2>
    where
        U: From<T> + 'b,
    {
        #[reset(required)]
        name: &'a str,
        #[reset(required, by_ref)]
        items: Vec<T>,
        #[reset(required, parked = [0; N])]
        cells: [u8; N],
        #[keep]
        other: (U, &'b V),
    }
    let args: WideArgs<'_, 'static, u8> = WideArgs {
        name: "w",
        items: &[1],
        cells: [2, 3],
    };
    let wide = Wide {
        name: "",
        items: vec![],
        cells: [0; 2],
        other: (9_u32, "v"),
    };
    let wide = given(wide, args);
    assert_eq!(
        (wide.name, &*wide.items, wide.cells, wide.other),
        ("w", &[1][..], [2, 3], (9, "v"))
    );

    #[derive(Default, Poolable)]
    struct Narrow<T> {
        #[reset(required)]
        id: u8,
        #[reset]
        value: T,
    }
    let args: NarrowArgs = NarrowArgs { id: 1 };
    assert_eq!(given(Narrow::<f32>::default(), args).id, 1);
}

#[test]
fn the_struct_keeps_the_bounds_that_its_fields_need() {
    #[derive(Poolable)]
    struct Peek<'s, I: Iterator<Item = U>, U, B: ?Sized>
    where
        B: ToOwned,
    {
        #[reset(required)]
        next: Option<I::Item>,
        #[reset(required)]
        text: Option<Cow<'s, B>>,
    }
    let empty = Peek::<std::ops::Range<u8>, u8, str> {
        next: None,
        text: None,
    };
    let peek = given(
        empty,
        PeekArgs {
            next: Some(1),
            text: Some("a".into()),
        },
    );
    assert_eq!((peek.next, peek.text), (Some(1), Some("a".into())));
}

#[test]
fn generic_fields_of_every_kind() {
    #[derive(Default, Poolable)]
    struct Borrowing<'s> {
        #[reset(required)]
        word: &'s str,
    }
    #[derive(Default, Poolable)]
    struct Generic<'s, A, B, C> {
        #[reset(required)]
        value: A,
        #[reset(required, by_ref)]
        copied: B,
        #[reset(required, nested)]
        inner: C,
        #[reset(required, nested)]
        borrowing: Borrowing<'s>,
    }
    let word = String::from("local");
    let args = GenericArgs {
        value: 1,
        copied: "b",
        inner: LabelArgs {
            position: (0, 0),
            text: "c",
        },
        borrowing: BorrowingArgs { word: &word },
    };
    let generic = given(Generic::<u8, String, Label>::default(), args);
    assert_eq!(
        (
            generic.value,
            &*generic.copied,
            &*generic.inner.text,
            generic.borrowing.word
        ),
        (1, "b", "c", "local")
    );
}

#[test]
fn borrowed_elements_with_lifetimes_of_their_own() {
    #[derive(Default, Poolable)]
    struct Views<'a, 'b, T> {
        #[reset(required, by_ref)]
        words: Vec<&'a str>,
        #[reset(required, by_ref)]
        first: Vec<&'a T>,
        #[reset(required, by_ref)]
        second: Vec<&'b T>,
    }
    let (word, number) = (String::from("local"), 1);
    let args = ViewsArgs {
        words: &[&word],
        first: &[&number],
        second: &[&2],
    };
    let views = given(Views::default(), args);
    assert_eq!(
        (views.words[0], views.first[0], views.second[0]),
        ("local", &1, &2)
    );
}

#[test]
fn self_in_a_field_still_means_the_pooled_type() {
    #[derive(Poolable)]
    #[poolable(default)]
    struct Node<T> {
        #[reset(required)]
        parent: Option<Rc<Self>>,
        #[reset(required, parked = |_| 0)]
        weigh: for<'a> fn(&'a Self) -> u8,
        #[reset(required, by_ref)]
        name: String,
        #[reset]
        value: T,
    }
    let parent = Some(Rc::new(Node {
        value: 5,
        ..Node::default()
    }));
    let node = given(
        Node::default(),
        NodeArgs {
            parent,
            weigh: |node| node.value,
            name: "n",
        },
    );
    assert_eq!((node.weigh)(node.parent.as_ref().unwrap()), 5);
}

#[test]
fn cfg_packed_and_the_attribute_macro() {
    #[poolable(default, args = Header)]
    #[repr(C, packed)]
    struct Packet {
        #[reset = -1]
        hops: i8,
        #[cfg_attr(test, reset(required))]
        length: u32,
        #[cfg(not(test))]
        #[reset(required)]
        absent: Missing,
    }
    let packet = given(Packet::default(), Header { length: 9 });
    assert_eq!((packet.hops, { packet.length }), (-1, 9));
}

#[test]
fn from_fragments() {
    macro_rules! make {
        ($vis:vis $name:ident, $args:ident, $field:ident: $ty:ty, $rule:meta, $parked:expr) => {
            #[derive(Default, Poolable)]
            #[poolable(args = $args)]
            $vis struct $name<T> {
                #[$rule]
                $field: $ty,
                #[reset(required, parked = $parked * 2)]
                own: i32,
            }
        };
    }
    make!(pub(crate) Made, Given, list: Vec<T>, reset(required, by_ref), 1 + 2);
    let made = given(Made::default(), Given { list: &[1], own: 1 });
    assert_eq!((&*made.list, made.own), (&[1][..], 1));
    assert_eq!(reset(made).own, 6);
}

#[test]
fn arguments_come_first_then_the_closure_then_the_hook() {
    #[derive(Default, Poolable)]
    #[poolable(on_spawn = Self::begin)]
    struct Label {
        #[reset(required, by_ref)]
        text: String,
    }
    impl Label {
        fn begin(&mut self) {
            self.text += ", hook";
        }
    }

    let mut labels = pool_core::pool!(<Label> { max: 1 });
    let args = || LabelArgs { text: "arguments" };
    let label = labels.spawn_from_with(args(), |label| label.text += ", closure");
    assert_eq!(labels[label.unwrap()].text, "arguments, closure, hook");
    assert!(
        labels
            .spawn_from_with(args(), |_| panic!("refused"))
            .is_err()
    );
}
