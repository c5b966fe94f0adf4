//! A validated pool: all that expansion needs, and nothing that can fail.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Attribute, Expr, Type, Visibility};

/// What stands before `<Object>` in a declaration.
pub(super) struct Head {
    pub attrs: Vec<Attribute>,
    pub visibility: Visibility,
    pub form: Form,
    pub name: Ident,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A type that derefs to `Pool`.
    Type,
    /// A static that derefs to `SharedPool`.
    Static,
    /// A static that gives each thread a `LocalPool`.
    ThreadLocal,
}

pub(super) struct Pool {
    pub object: Type,
    pub name: TokenStream,
    pub krate: TokenStream,
    pub source: Source,
    /// Each setter of `Policy` to call, with its argument.
    pub policy: Vec<(Ident, Setting)>,
    /// Where to report a bad policy. `None` if it lacks an option that was refused.
    pub check_at: Option<Span>,
}

pub(super) enum Source {
    Default,
    Template(Expr),
    Factory(Expr),
    /// Perhaps among the options that were refused.
    Unknown,
}

pub(super) enum Setting {
    Constant(Expr),
    /// A variant of `Growth` or `Overflow`, which the user need not import.
    Variant {
        owner: Ident,
        /// Whether the user wrote `Growth::` before it.
        qualified: bool,
        name: Ident,
        argument: Option<Expr>,
    },
}
