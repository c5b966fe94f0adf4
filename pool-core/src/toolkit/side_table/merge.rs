//! Walks two sorted lists as one, from either end.

/// The items of two iterators, each of which is sorted by its items' keys.
#[derive(Clone)]
pub(super) struct Merge<Item, A, B> {
    first: Peeked<Item, A>,
    /// `None` if it had no items, which is usual. The first is then walked with no look ahead.
    second: Option<Peeked<Item, B>>,
}

/// An iterator, with the item that has been looked at at each end.
#[derive(Clone)]
struct Peeked<Item, I> {
    front: Option<Item>,
    rest: I,
    back: Option<Item>,
}

impl<Item, A, B: ExactSizeIterator> Merge<Item, A, B> {
    #[inline]
    pub(super) fn new(first: A, second: B) -> Self {
        Self {
            first: Peeked::new(first),
            second: (second.len() > 0).then(|| Peeked::new(second)),
        }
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
        let Some(second) = &mut self.second else {
            return self.first.rest.next();
        };
        match (self.first.first_key(), second.first_key()) {
            (Some(a), b) if b.is_none_or(|b| a < b) => self.first.front.take(),
            _ => second.front.take(),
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
        let Some(second) = &mut self.second else {
            return self.first.rest.next_back();
        };
        match (self.first.last_key(), second.last_key()) {
            (Some(a), b) if b.is_none_or(|b| a > b) => self.first.back.take(),
            _ => second.back.take(),
        }
    }
}
