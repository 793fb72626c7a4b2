//! The serde form of a count.

use super::Count;
use crate::{Backend, Move, serialize::by_way_of};
use serde::{Deserialize, Serialize};

by_way_of!(Count, CountForm, CountForm::of, CountForm::checked);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Count")]
struct CountForm {
    nodes: u128,
    divide: Vec<(Move, u128)>,
    backend: Backend,
}

impl CountForm {
    fn of(count: &Count) -> Self {
        Self { nodes: count.nodes(), divide: count.divide().into(), backend: count.backend() }
    }

    fn checked(self) -> Result<Count, &'static str> {
        let Self { nodes, divide, backend } = self;
        let sum = divide.iter().try_fold(0u128, |sum, &(_, below)| sum.checked_add(below));
        let is_depth_0 = divide.is_empty() && nodes == 1;
        if sum != Some(nodes) && !is_depth_0 {
            return Err("the first moves' counts do not add up to the nodes");
        }
        Ok(Count { nodes, divide, backend: backend.stored()? })
    }
}
