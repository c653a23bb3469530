use glasskey_structures::quicklist::{Fill, Quicklist};

use crate::{element, for_seeds, off};

#[test]
fn behaves_as_a_vector_under_any_fill() {
    for_seeds(40, |rng| {
        let fill = Fill(rng.choice([-1, -2, 0, 1, 2, 3, 5]).unwrap());
        let depth = rng.choice([0, 0, 0, 1, 2]).unwrap();
        let (mut list, mut model) = (Quicklist::new(fill, []).compressed(depth), Vec::<Vec<u8>>::new());
        list.plain_threshold = (rng.u8(..4) == 0).then_some(5);
        for _ in 0..120 {
            let text = if rng.u8(..20) == 0 { vec![b'p'; 9000] } else { element(rng) };
            let (index, far) = (rng.usize(..model.len().max(1)), rng.bool());
            match if model.is_empty() { 9 } else { rng.u8(..10) } {
                0 => {
                    let count = rng.usize(..=(model.len() - index).min(7));
                    list.remove_range(index, count, &mut off());
                    model.drain(index..index + count);
                }
                1 => {
                    let mut matches: Vec<_> = (0..model.len()).filter(|&index| model[index] == text).collect();
                    matches.drain(if far {
                        0..matches.len().saturating_sub(2)
                    } else {
                        matches.len().min(2)..matches.len()
                    });
                    assert_eq!(list.remove_matching(&text, 2, far, &mut off()), matches.len());
                    matches.into_iter().rev().for_each(|index| _ = model.remove(index));
                }
                2 | 3 => {
                    list.replace(list.locate(index, &mut off()), &text, &mut off());
                    model[index] = text;
                }
                4..7 => {
                    list.insert(list.locate(index, &mut off()), far, &text, &mut off());
                    model.insert(index + usize::from(far), text);
                }
                _ => {
                    list.push(&text, far, &mut off());
                    model.insert(if far { model.len() } else { 0 }, text);
                }
            }
            list.validate();
            assert!(list.iter().map(|text| text.to_vec()).eq(model.iter().cloned()));
            assert!(fill.max_elements().is_none_or(|most| list.nodes().len() * most >= model.len()));
            if index < model.len() {
                let place = list.locate(index, &mut off());
                assert_eq!(*list.get(place), model[index]);
                assert_eq!(
                    (list.iter_from(place).count(), list.iter_back_from(place).count()),
                    (model.len() - index, index + 1)
                );
            }
        }
    });
}
