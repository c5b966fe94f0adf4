//! Each form of `pool!`.

crate::snapshots! {
    declared_type: "
        pool! {
            /// Shots in flight.
            pub Bullets<Bullet> { prewarm: 64, growth: Double, max: 512 }
        }
    ",
    declared_type_with_attributes_and_template: r#"
        pool! {
            /// The horde.
            #[cfg(feature = "orcs")]
            #[cfg_attr(test, cfg(unix), derive(Resource))]
            #[allow(missing_docs)]
            #[deprecated]
            Orcs<Enemy> { name: "orcs", template: Enemy::orc() }
        }
    "#,
    shared_static: r#"
        pool! {
            #[cfg(feature = "server")]
            pub static BUFFERS<Vec<u8>> { max: 64, factory: || Vec::with_capacity(4096) }
        }
    "#,
    thread_local: r#"
        pool! {
            #[cfg(feature = "server")]
            pub thread_local HEADS<Head> { max: 1024, max_idle: 128, factory: Head::new }
        }
    "#,
    value: "
        fn main() { pool!(<Pickup> { prewarm: 3, growth: Fixed }); }
    ",
    value_with_defaults: "
        fn main() { pool!(<Vec<Toast>>); }
    ",
    value_with_every_option: "
        fn main() {
            pool!(<Spark> {
                prewarm: 8, growth: Growth::Step(WAVE), max: 4096, overflow: RecycleOldest,
                ordered: true, stable_id: 3, name: label, template: spark, crate: engine::pools,
            });
        }
    ",
    computed_choices: "
        fn main() {
            pool!(<Spark> { growth: GROWTH, overflow: pick() });
            pool!(<Spark> { growth: tuning::Fast, overflow: <Tuning>::Refuse });
            pool!(<Spark> { growth: ::Growth::Fixed, overflow: pool_core::Overflow::Refuse });
        }
    ",
    refused_option: "
        fn main() { pool!(<Spark> { mxa: 4 }); }
    ",
}
