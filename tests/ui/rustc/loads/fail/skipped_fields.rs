use pool_core::{PoolVec, Poolable, decode};
use serde::Deserialize;
use serde::de::value::{Error, UnitDeserializer};

#[derive(Default, Poolable, Deserialize)]
struct Post {
    #[serde(skip)]
    #[reset(required)]
    user: u32,
    #[reset(nested)]
    parts: PoolVec<Part>,
    #[serde(skip)]
    #[reset(nested)]
    route: Route,
}

#[derive(Default, Poolable, Deserialize)]
struct Part {
    #[serde(skip_deserializing)]
    #[reset(template)]
    quota: u32,
    #[serde(skip)]
    #[keep]
    uses: u32,
}

#[derive(Default, Poolable)]
struct Route {
    #[keep]
    shard: u32,
}

fn main() {
    _ = decode(&mut Post::default(), UnitDeserializer::<Error>::new());
}
