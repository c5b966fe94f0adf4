//! The JSON body of `POST /orders`.

use pool_core::{PoolOption, PoolVec, Poolable};
use serde::{Deserialize, Serialize};

/// Containers stand where `Vec` and `Option` would, so each request reuses the last one's strings.
#[derive(Default, Poolable, Serialize, Deserialize)]
pub struct Order {
    #[reset]
    pub customer: String,
    #[reset(nested)]
    pub coupon: PoolOption<String>,
    #[reset(nested)]
    pub items: PoolVec<Item>,
}

#[derive(Default, Poolable, Serialize, Deserialize)]
pub struct Item {
    #[reset]
    pub name: String,
    #[reset]
    pub quantity: u32,
    #[reset(nested)]
    pub options: PoolVec<String>,
}
