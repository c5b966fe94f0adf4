//! `#[derive(Restorable)]`.

crate::snapshots! {
    every_rule: "
        #[derive(Restorable)]
        #[restore(derive(Clone, Serialize), attr(serde(deny_unknown_fields)))]
        pub struct World {
            /// See [`Self::wave`].
            #[restore(nested)] pub bullets: Bullets,
            #[restore(clone, attr(serde(default)))] pub(crate) wave: u32,
            #[restore(skip)] audio: Audio,
        }",
    generics: "
        #[derive(Restorable)]
        #[restore(snapshot = Save, crate = engine::pools)]
        struct World<'a, T: Poolable + Clone + From<A>, A> {
            #[restore(nested)] units: Pool<T>,
            #[restore(skip)] audio: &'a A,
        }",
    packed: "
        #[derive(Restorable)]
        #[repr(packed)]
        struct Score { #[restore(clone)] points: u64 }",
    missing: "
        #[derive(Restorable)]
        struct World { mines: Pool<Mine> }",
}
