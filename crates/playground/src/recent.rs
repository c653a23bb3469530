//! A store that forgets its oldest items to stay within a budget.

use std::collections::VecDeque;

#[derive(Clone)]
pub(crate) struct Recent<T> {
    items: VecDeque<(T, usize)>,
    weight: usize,
    budget: usize,
}

impl<T> Recent<T> {
    pub fn new(budget: usize) -> Self {
        Self { items: VecDeque::new(), weight: 0, budget }
    }

    /// The newest item stays even if it alone is over the budget.
    pub fn push(&mut self, item: T, weight: usize) {
        while self.weight + weight > self.budget
            && let Some((_, freed)) = self.items.pop_front()
        {
            self.weight -= freed;
        }
        self.weight += weight;
        self.items.push_back((item, weight));
    }

    /// The newest item that is wanted.
    pub fn find(&self, wanted: impl Fn(&T) -> bool) -> Option<&T> {
        self.items.iter().rev().map(|(item, _)| item).find(|item| wanted(item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgets_the_oldest_until_the_newest_fits() {
        let mut recent = Recent::new(10);
        let kept = |recent: &Recent<char>| recent.items.iter().map(|(item, _)| *item).collect::<String>();
        "abc".chars().for_each(|item| recent.push(item, 4));
        assert_eq!(kept(&recent), "bc");
        recent.push('d', 50);
        assert_eq!(kept(&recent), "d");
        recent.push('e', 1);
        assert_eq!(kept(&recent), "e");
    }
}
