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
