use pool_core::Pool;
use pool_core::restorable::Restorable;

#[derive(Restorable)]
struct World {
    #[restore(attr(doc = "only this"))] no_rule: u8,
    #[restore] bare: u8,
    #[restore()] empty: u8,
    #[restore = "clone"] after_equals: u8,
    #[restore(nestde)] misspelt: Pool<String>,
    #[restore(Clone)] capitalised: u8,
    #[restore("skip")] quoted: u8,
    #[restore(keep)] unknown: u8,
    #[restore(clone = true)] with_value: u8,
    #[restore(skip())] with_list: u8,
    #[restore(clone, nested)] two: u8,
    #[restore(clone)] #[restore(clone)] repeated: u8,
    #[restore(clone attr(doc = ""))] no_comma: u8,
    #[restore(clone, attr)] bare_attr: u8,
    #[restore(clone, attr = "inline")] attr_with_value: u8,
    #[restore(clone, attr(#[doc = ""]))] attr_with_brackets: u8,
    #[restore(skip, attr(doc = ""))] skipped_attr: u8,
    #[restore(clone, derive(Debug))] option: u8,
}

// A misspelt rule still gives the snapshot its field.
fn count(saved: &WorldSnapshot) -> usize {
    saved.misspelt.len()
}

fn main() {}
