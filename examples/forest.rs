//! 100,000 trees and a terrain grid, with and without sharing:
//! `cargo run --release --example forest`

use glam::Vec3;
use pool_core::{Batches, Flyweight, Flyweights};

#[global_allocator]
static HEAP: heap_meter::Meter = heap_meter::Meter;

const TREES: usize = 100_000;
const SPECIES: [&str; 4] = ["oak", "pine", "birch", "willow"];
/// The terrain's width and height, in tiles.
const SIDE: usize = 256;

/// What all trees of a species have in common. Kept tiny, so that 100,000 copies fit in memory.
struct Model {
    species: String,
    mesh: Vec<Vec3>,
}

impl Model {
    fn load(species: &str) -> Self {
        Self {
            species: species.into(),
            mesh: vec![Vec3::Y; 16 * species.len()],
        }
    }
}

/// `M` is a `Flyweight<Model>`, or for comparison a `Model` of the tree's own.
struct Tree<M> {
    model: M,
    position: Vec3,
}

fn plant<M>(mut model_of: impl FnMut(&str) -> M) -> Vec<Tree<M>> {
    let mut random = fastrand::Rng::with_seed(1);
    let tree = |_| Tree {
        model: model_of(SPECIES[random.usize(..SPECIES.len())]),
        position: Vec3::new(random.f32(), 0.0, random.f32()) * SIDE as f32,
    };
    (0..TREES).map(tree).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ground {
    Grass,
    Hill,
    River,
}

struct Tile {
    movement_cost: u32,
    is_water: bool,
    /// 8 × 8 pixels.
    texture: Vec<[u8; 4]>,
}

impl Tile {
    fn load(ground: Ground) -> Self {
        let (movement_cost, colour) = match ground {
            Ground::Grass => (1, [60, 160, 60, 255]),
            Ground::Hill => (3, [130, 110, 70, 255]),
            Ground::River => (5, [40, 90, 200, 255]),
        };
        Self {
            movement_cost,
            is_water: ground == Ground::River,
            texture: vec![colour; 8 * 8],
        }
    }
}

fn lay_terrain<T>(tile_of: impl FnMut(Ground) -> T) -> Vec<T> {
    let mut random = fastrand::Rng::with_seed(2);
    let ground = |cell| match cell % SIDE {
        120..128 => Ground::River,
        _ if random.u8(..10) == 0 => Ground::Hill,
        _ => Ground::Grass,
    };
    (0..SIDE * SIDE).map(ground).map(tile_of).collect()
}

/// Builds a thing both ways, prints the heap that each takes, and returns the one that shares.
fn weigh<S, U>(label: &str, shared: impl FnOnce() -> S, unshared: impl FnOnce() -> U) -> S {
    let (_, copies) = heap_meter::measure(|| std::hint::black_box(unshared()));
    let (shared, sharing) = heap_meter::measure(shared);
    let [copies, sharing] = [copies, sharing].map(|usage| usage.bytes as f64 / 1e6);
    let ratio = copies / sharing;
    println!("{label:<14}{copies:>9.1} MB{sharing:>9.1} MB{ratio:>7.0}×");
    assert!(ratio > 10.0, "sharing should save most of the memory");
    shared
}

fn main() {
    let mut models: Flyweights<String, Model> = Flyweights::new();
    let mut tiles: Flyweights<Ground, Tile> = Flyweights::new();

    println!("heap              unshared      shared  saving");
    let forest: Vec<Tree<Flyweight<Model>>> = weigh(
        &format!("{TREES} trees"),
        || plant(|species| models.get_or_insert_with(species, || Model::load(species))),
        || plant(Model::load),
    );
    let terrain: Vec<Flyweight<Tile>> = weigh(
        &format!("{SIDE}×{SIDE} tiles"),
        || lay_terrain(|ground| tiles.get_or_insert_with(&ground, || Tile::load(ground))),
        || lay_terrain(Tile::load),
    );

    // A flyweight reads like the value itself, with no lookup by kind.
    let row = &terrain[..SIDE];
    let cost: u32 = row.iter().map(|tile| tile.movement_cost).sum();
    let wet = row.iter().filter(|tile| tile.is_water).count();
    let (kinds, pixels) = (tiles.len(), row[0].texture.len());
    println!("\nThe terrain shares {kinds} tiles, each with a texture of {pixels} pixels.");
    println!("Walking its first row costs {cost}, and crosses {wet} tiles of water.");

    // An instanced draw sends each mesh once, with the positions of all its trees.
    let mut batches = Batches::new();
    let mut frame = || {
        batches.clear();
        for tree in &forest {
            batches.push(&tree.model, tree.position);
        }
    };
    frame();
    let ((), warm) = heap_meter::measure(frame);
    println!("\n{} draw calls for {TREES} trees", batches.iter().len());
    for (Model { species, mesh }, positions) in batches.iter() {
        let (vertices, instances) = (mesh.len(), positions.len());
        println!("  {species:<8}{vertices:>3} vertices × {instances} instances");
    }
    println!(
        "A warm frame's batching made {} allocations.",
        warm.allocations
    );
    assert_eq!((batches.iter().len(), warm.allocations), (SPECIES.len(), 0));
}

#[test]
fn sharing_saves_memory_and_warm_batching_allocates_nothing() {
    main();
}
