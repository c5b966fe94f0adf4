//! Times the `shooter` example on a bare allocator: the system's, or mimalloc.

#![expect(dead_code, reason = "the example also reads the games' counters")]

#[path = "../../../examples/shooter/game.rs"]
mod game;
#[path = "../../../examples/shooter/grid.rs"]
mod grid;
#[path = "../../../examples/shooter/inline/mod.rs"]
mod inline;
#[path = "../../../examples/shooter/objects.rs"]
mod objects;
#[path = "../../../examples/shooter/pooled.rs"]
mod pooled;
#[path = "../../../examples/shooter/script.rs"]
mod script;
#[path = "../../../examples/shooter/timing.rs"]
mod timing;
#[path = "../../../examples/shooter/unpooled.rs"]
mod unpooled;

use timing::Timing;

#[cfg(feature = "mimalloc")]
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), pool_core::Error> {
    let timings = timing::time_all(&script::script())?;
    println!("\n### The `shooter` example\n");
    println!("| Game | Median frame | Ratio | Worst frame | Ratio |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let pooled = &timings[0];
    for (game, Timing { median, worst }) in ["pooled", "unpooled", "inline"].iter().zip(&timings) {
        let typical = median.div_duration_f64(pooled.median);
        let at_worst = worst.div_duration_f64(pooled.worst);
        println!("| {game} | {median:.1?} | **{typical:.2}** | {worst:.1?} | **{at_worst:.2}** |");
    }
    Ok(())
}
