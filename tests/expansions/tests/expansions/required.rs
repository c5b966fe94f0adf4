//! `#[reset(required)]`, and the struct of arguments.

crate::snapshots! {
    by_value: "
        #[derive(Poolable)]
        /// Flies until [`Self::land`].
        pub struct Bullet {
            /// Where it is.
            #[reset(required)] position: Vec2,
            #[reset(required, parked = Instant::now())] fired: Instant,
            #[reset] age: u32,
        }
    ",
    borrowed_and_named: "
        #[derive(Poolable)]
        #[poolable(args = Shot)]
        struct Bullet {
            #[reset(required, by_ref)] label: String,
            #[reset(required, nested)] body: Body,
        }
    ",
    generics: "
        #[derive(Poolable)]
        struct Bullet<'a, 'b: 'a, I: Iterator<Item = U> + Into<U>, U, B, const N: usize = 2>
        where
            B: Copy + 'b,
            Self: Send,
        {
            #[reset(required)] path: &'a [I::Item; N],
            #[reset(required, nested)] body: Body<B>,
            #[keep] other: &'b U,
        }
    ",
}

#[test]
fn self_with_arguments_of_its_own_still_expands_to_rust() {
    for ty in ["Self<u8>", "Box<Self::<u8>>"] {
        let source = format!("struct A<T> {{ #[reset(required)] a: {ty}, #[keep] b: T }}");
        let output = pool_expansions::derive(source.parse().unwrap());
        assert!(syn::parse2::<syn::File>(output).is_ok(), "{ty}");
    }
}

#[test]
fn an_argument_with_docs_gets_none_of_ours() {
    let output = pool_expansions::derive(quote::quote! {
        struct Enemy {
            #[doc = "    Indented, as in a block comment."]
            #[reset(required, by_ref)]
            name: String,
        }
    });
    let file: syn::File = syn::parse2(output).unwrap();
    let syn::Item::Struct(args) = &file.items[0] else {
        panic!("the struct of arguments comes first");
    };
    assert_eq!(args.fields.iter().next().unwrap().attrs.len(), 1);
}
