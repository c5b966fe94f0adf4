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

/// The docs of `EnemyArgs` and of its field, when the struct and the field both have these.
fn docs_of_arguments(docs: &str) -> [String; 2] {
    let output = pool_expansions::derive(quote::quote! {
        #[doc = #docs]
        struct Enemy {
            #[doc = #docs]
            #[reset(required)]
            name: String,
        }
    });
    let file: syn::File = syn::parse2(output).unwrap();
    let syn::Item::Struct(args) = &file.items[0] else {
        panic!("the struct of arguments comes first");
    };
    [&args.attrs, &args.fields.iter().next().unwrap().attrs].map(|attrs| {
        assert_eq!(attrs.len(), 1);
        let text = &attrs[0].meta.require_name_value().unwrap().value;
        let text: syn::LitStr = syn::parse_quote!(#text);
        text.value()
    })
}

#[test]
fn the_arguments_link_to_their_struct_and_a_field_keeps_its_prose() {
    let summary = "The arguments that each life of [`Enemy`] must be given.";
    for (docs, prose) in [
        (" Shown by [`Self::draw`].", "Shown by [`Enemy::draw`]."),
        ("    As in a block comment.", "As in a block comment."),
        (" One.\n ```\n code();\n ```\n Two.", "One.\nTwo."),
        (" One.\n ~~~rust\n ```\n ~~~\n Two.", "One.\nTwo."),
        (" One.\n ````\n ```\n code();\n ````\n Two.", "One.\nTwo."),
        (
            " One.\n\n     code();\n     more();\n\n Two.",
            "One.\n\n\nTwo.",
        ),
        (" > ```\n > code();\n > ```\n Two.", "Two."),
        (" 1. ```\n    code();\n    ```\n Two.", "Two."),
        (" -     code();", "- code();"),
        (" ```\n code();\n ```", "What `name` starts as."),
    ] {
        assert_eq!(docs_of_arguments(docs), [summary, prose], "{docs}");
    }
}
