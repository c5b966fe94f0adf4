//! The rules of `#[derive(Restorable)]`.

use crate::restorable::Restorable;

#[diagnostic::on_unimplemented(
    message = "`#[restore(nested)]` needs `{Self}` to implement `Restorable`",
    label = "this type has no snapshot of its own",
    note = "for a plain value write `#[restore(clone)]`, or `#[restore(skip)]` to leave it alone",
    note = "hold pools in a `Box`, an array, a `Vec`, or your own struct with `#[derive(Restorable)]`",
    note = "a `Pool` needs objects that are `Clone`, as with `#[poolable(clone)]`; `Pools` and the guard pools cannot be restored"
)]
pub trait RestoreNested {
    const OK: bool = true;
}

#[diagnostic::do_not_recommend]
impl<R: Restorable + ?Sized> RestoreNested for R {}

/// `R`. If the constant does not compile, rustc says so once and then ignores this type. Otherwise
/// it would repeat the error in each method, each derive and each use of the snapshot.
pub type IfRestorable<R, const OK: bool> = <R as Identity<OK>>::Type;

pub trait Identity<const OK: bool> {
    type Type: ?Sized;
}

impl<R: ?Sized> Identity<true> for R {
    type Type = R;
}

/// Gives a derived impl a type parameter that nobody has to name. rustc compiles a generic
/// `restore_with_hooks` only if it is called, so its checks stop no other build.
pub trait OnDemand {
    type Parameter;
}

impl OnDemand for () {
    type Parameter = ();
}
