use pool_core::Poolable;

macro_rules! chain {
    ([$($term:tt)+] double $($rest:tt)*) => { chain!([$($term)+ $($term)+] $($rest)*); };
    ([$($term:tt)+]) => {
        #[derive(Poolable)]
        struct Sum(#[reset(0 $($term)+)] u32);
    };
}

// 3,072 terms.
chain!([+ 1 + 1 + 1] double double double double double double double double double double);

fn main() {}
