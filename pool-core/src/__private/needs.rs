//! `Default` and `Clone`, under one name for each thing that asks for them.
//!
//! A trait has one error message, so each of these exists to offer its own fixes. None extends
//! the trait that it stands for, since rustc would report that in its place.

macro_rules! default_with_error {
    ($($(#[$error:meta])+ $name:ident)+) => {$(
        $(#[$error])+
        pub trait $name: Sized {
            fn value() -> Self;
        }

        #[diagnostic::do_not_recommend]
        impl<T: Default> $name for T {
            #[inline]
            fn value() -> Self {
                T::default()
            }
        }
    )+};
}

default_with_error! {
    #[diagnostic::on_unimplemented(
        message = "this field's rule needs `{Self}` to implement `Default`",
        label = "this type has no default",
        note = "name a value with `#[reset(VALUE)]`, `#[keep]` the field, or implement `Default` if the type is your own",
        note = "if the field is `required`, write `#[reset(required, parked = VALUE)]`; no life ever sees that value"
    )]
    ResetDefault

    #[diagnostic::on_unimplemented(
        message = "this field's limit needs `{Self}` to implement `Default`",
        label = "this type has no default",
        note = "a field that has outgrown `max_capacity` or `max_bytes` is replaced by its default"
    )]
    LimitDefault

    #[diagnostic::on_unimplemented(
        message = "building this field needs `{Self}` to implement `Default`",
        label = "this field has no value to start from",
        note = "`#[poolable(default)]` builds every field, and a reset builds the `#[reset]` variant after a life that ends in another",
        note = "give the field a value with `#[reset(VALUE)]`, or implement `Default` if the type is your own"
    )]
    StartDefault
}

#[diagnostic::on_unimplemented(
    message = "copying this field needs `{Self}` to implement `Clone`",
    label = "this field cannot be cloned",
    note = "implement `Clone` if the type is your own",
    note = "under `#[poolable(clone)]`, you can also share it through an `Rc` or `Arc`",
    note = "under `#[restore(clone)]`, write `nested` for a pool or anything else that is `Restorable`, or `skip` to leave it alone"
)]
pub trait CloneField {
    fn copy(&self) -> Self;
    fn copy_from(&mut self, source: &Self);
}

#[diagnostic::do_not_recommend]
impl<T: Clone> CloneField for T {
    #[inline]
    fn copy(&self) -> Self {
        self.clone()
    }

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        self.clone_from(source);
    }
}
