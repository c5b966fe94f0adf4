//! Times the `shooter` example on a bare allocator: the system's, or mimalloc.

#![expect(dead_code, reason = "the example also reads the games' counters")]

#[path = "../../../examples/shooter/game.rs"]
mod game;
#[path = "../../../examples/shooter/grid.rs"]
mod grid;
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

#[cfg(feature = "mimalloc")]
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), pool_core::Error> {
    let [with, without] = timing::time_both(&script::script())?;
    println!("\n### The `shooter` example\n");
    println!("| Frame | pooled | unpooled | Ratio |\n| --- | ---: | ---: | ---: |");
    for (label, with, without) in [
        ("Median", with.median, without.median),
        ("Worst", with.worst, without.worst),
    ] {
        let ratio = without.div_duration_f64(with);
        println!("| {label} | {with:.1?} | {without:.1?} | **{ratio:.2}** |");
    }
    Ok(())
}
