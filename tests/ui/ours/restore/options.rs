use pool_core::restorable::Restorable;

#[derive(Restorable)]
#[restore]
#[restore(derives(Clone))]
#[restore(derive)]
#[restore(derive("Clone"))]
#[restore(derive(Clone Debug))]
#[restore(attr = "inline")]
#[restore(Debug)]
#[restore(nested)]
struct Lists {}

#[derive(Restorable)]
#[restore(snapshot(Save), crate)]
struct WrongForm {}

#[derive(Restorable)]
#[restore(snapshot = "Save", crate = 1)]
struct WrongValue {}

#[derive(Restorable)]
#[restore(snapshot = Save, snapshot = Other)]
struct Twice {}

#[derive(Restorable)]
struct OnParameter<#[restore(skip)] T> {
    #[restore(skip)]
    value: T,
}

fn main() {}
