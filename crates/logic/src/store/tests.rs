//! The indexed, shared store against a plain list.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Variable, atom};

/// A negative field stands for a variable.
fn pair(fields: [i8; 2]) -> Term {
    let field = |value: i8| {
        if value < 0 { Term::variable(Variable::anonymous(0)) } else { Term::number(value.into()) }
    };
    Term::structure(atom!("pair"), fields.map(field))
}

fn agree(one: [i8; 2], other: [i8; 2]) -> bool {
    one.iter().zip(other).all(|(&one, other)| one < 0 || other < 0 || one == other)
}

fn answers(store: &Store, query: [i8; 2]) -> Vec<Term> {
    store.candidates(&pair(query)).map(|(_, row)| row.term.clone()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn answers_come_in_order_and_clones_stay_as_they_were(
        changes in prop::collection::vec(([-1i8..14, -1i8..14], 0..4u8, [-6i8..14, -6i8..14]), 0..400),
    ) {
        let (mut store, mut model) = (Store::default(), Vec::<[i8; 2]>::new());
        let pred = store.predicates.intern(&pair([0, 0]));
        let expected = |model: &[[i8; 2]], query| -> Vec<Term> {
            model.iter().filter(|&&row| agree(row, query)).map(|&row| pair(row)).collect()
        };
        for (fields, change, query) in changes {
            let (fork, forked_model) = (store.clone(), model.clone());
            if change > 0 {
                store.insert(pred, Row { term: pair(fields), annots: Annots::None, rule: None }, change == 1);
                model.insert(if change == 1 { model.len() } else { 0 }, fields);
            } else if let Some(place) = model.iter().position(|&row| agree(row, fields)) {
                let (id, _) = store.candidates(&pair(fields)).next().unwrap();
                store.remove(id);
                model.remove(place);
            }
            prop_assert_eq!(answers(&store, query), expected(&model, query));
            prop_assert_eq!(answers(&fork, query), expected(&forked_model, query));
 let mut afresh = Store::default();
 model.iter().rev().for_each(|&row| afresh.insert(pred, Row { term: pair(row), annots: Annots::None, rule: None }, true));
 prop_assert_eq!((store.digest(), store.digest() == fork.digest()), (afresh.digest(), model.len() == forked_model.len()));
        }
    }
}
