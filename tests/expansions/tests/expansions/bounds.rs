//! Which generic fields get a bound.

crate::snapshots! {
    by_rule: "
        #[derive(Poolable)]
        #[poolable(default)]
        struct Every<A, B, C, D = u8, const N: usize = 2> where A: Copy {
            #[reset] plain: A,
            #[reset] again: A,
            #[reset(template)] copied: B,
            #[reset(nested)] nested: C,
            #[reset(clear, max_capacity = 8)] capped: Vec<D>,
            #[reset(None)] value: Option<D>,
            #[keep] kept: [D; N],
            #[reset] concrete: u8,
        }
    ",
    hidden_parameters: "
        #[derive(Poolable)]
        struct Gauge<I: Iterator> {
            #[reset] unit: <Self as Measured>::Unit,
            #[reset] item: <I>::Item,
            #[reset] made: element!(),
        }
    ",
    lifetimes: "
        #[derive(Poolable)]
        struct Views<'a, T> {
            #[reset] first: (&'a [T], a),
            #[reset] second: (&'static [T], a),
            #[reset] alone: Option<&'a T>,
            #[reset] own: Option<for<'x> fn(&'x T)>,
            #[reset] other: Option<for<'y> fn(&'y T)>,
        }
    ",
    recursive: "
        #[derive(Poolable)]
        struct Node<T> {
            #[reset(nested)] named: Link<Node<T>>,
            #[reset(nested)] own: [Link<Self>; 2],
            #[reset(nested)] near: Link<self::Node<T>>,
            #[reset(nested)] rooted: Link<crate::Node<T>>,
            #[reset(nested)] namesake: other::Node<T>,
            #[reset(nested)] neighbour: crate::Leaf<T>,
            #[reset(nested)] pair: Pair<u8, T, Node<T>>,
            #[reset] children: Vec<Node<T>>,
        }
    ",
}
