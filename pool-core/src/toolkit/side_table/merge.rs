//! Walks two sorted lists as one, from either end.

/// The items of two iterators, each of which is sorted by its items' keys.
#[derive(Clone)]
pub(super) struct Merge<Item, A, B>(Peeked<Item, A>, Peeked<Item, B>);

/// An iterator, with the item that has been looked at at each end.
#[derive(Clone)]
struct Peeked<Item, I> {
    front: Option<Item>,
    rest: I,
    back: Option<Item>,
}

impl<Item, A, B> Merge<Item, A, B> {
    pub(super) const fn new(first: A, second: B) -> Self {
        Self(Peeked::new(first), Peeked::new(second))
    }
}

impl<Item, I> Peeked<Item, I> {
    const fn new(rest: I) -> Self {
        Self {
            front: None,
            rest,
            back: None,
        }
    }
}

impl<K, V, I: DoubleEndedIterator<Item = (K, V)>> Peeked<(K, V), I> {
    #[inline]
    fn first_key(&mut self) -> Option<&K> {
        if self.front.is_none() {
            self.front = self.rest.next().or_else(|| self.back.take());
        }
        self.front.as_ref().map(|(key, _)| key)
    }

    #[inline]
    fn last_key(&mut self) -> Option<&K> {
        if self.back.is_none() {
            self.back = self.rest.next_back().or_else(|| self.front.take());
        }
        self.back.as_ref().map(|(key, _)| key)
    }
}

impl<K: Ord, V, A, B> Iterator for Merge<(K, V), A, B>
where
    A: DoubleEndedIterator<Item = (K, V)>,
    B: DoubleEndedIterator<Item = (K, V)>,
{
    type Item = (K, V);

    #[inline]
    fn next(&mut self) -> Option<(K, V)> {
        match (self.0.first_key(), self.1.first_key()) {
            (Some(first), second) if second.is_none_or(|it| first < it) => self.0.front.take(),
            _ => self.1.front.take(),
        }
    }
}

impl<K: Ord, V, A, B> DoubleEndedIterator for Merge<(K, V), A, B>
where
    A: DoubleEndedIterator<Item = (K, V)>,
    B: DoubleEndedIterator<Item = (K, V)>,
{
    #[inline]
    fn next_back(&mut self) -> Option<(K, V)> {
        match (self.0.last_key(), self.1.last_key()) {
            (Some(first), second) if second.is_none_or(|it| first > it) => self.0.back.take(),
            _ => self.1.back.take(),
        }
    }
}
