use pool_core::Poolable;
use serde::Deserialize;

#[derive(Poolable, Deserialize)]
struct Absent {
    #[reset = 100]
    #[serde(default)]
    health: u32,
    #[reset = "idle"]
    #[serde(rename = "mood", default)]
    state: String,
    #[reset(template)]
    #[serde(default)]
    armour: u32,
}

#[derive(Poolable, Deserialize)]
struct Skipped {
    #[reset = 3]
    #[serde(skip)]
    retries: u32,
    #[reset(std::process::id())]
    #[serde(skip_deserializing)]
    process: u32,
    #[reset = true]
    #[serde(skip, default)]
    visible: bool,
}

#[derive(Default, Poolable, Deserialize)]
#[serde(default)]
struct Whole {
    #[reset = 1.5]
    speed: f32,
}

#[derive(Poolable, Deserialize)]
enum InVariant {
    #[reset]
    Calm {
        #[reset(Some(30))]
        #[serde(default)]
        patience: Option<u32>,
    },
}

fn main() {}
