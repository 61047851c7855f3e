//! Solving a grid or an endless plane.

use everdelve::ffi::{EVD_BUDGET_SPENT, EVD_IMPOSSIBLE, EVD_OK};
use everdelve::wfc::{Endless, Outcome};
use godot::prelude::*;

use super::{packed_ids, query::EverdelveWfcQuery, rules::EverdelveWfcRules};
use crate::convert::{rect, required};
use crate::failure::answer;

#[godot_api(secondary)]
impl EverdelveWfcRules {
    /// Solves a grid.
    ///
    /// - `outcome` (int): `Everdelve.OK`, `IMPOSSIBLE` or `BUDGET_SPENT`.
    /// - `reason` (String): why it is not solved.
    /// - `tiles` (PackedInt32Array): the ids, with cell x, y, z at `(z * height + y) * width + x`.
    #[func]
    fn solve(&self, query: Option<Gd<EverdelveWfcQuery>>) -> VarDictionary {
        answer(|| {
            let outcome = self.rules.solve(&required(query, "query")?.bind().checked()?)?;
            let (outcome, reason, ids) = split(outcome);
            let tiles = packed_ids(&ids.unwrap_or_default());
            Ok(record!(outcome: outcome, reason: reason.as_str(), tiles: tiles))
        })
    }

    /// Creates a plane without edges from a query's seed, order and budget.
    ///
    /// - `outcome` (int), `reason` (String): as `solve` gives them.
    /// - `endless` (EverdelveWfcEndless): the plane, or null.
    #[func]
    fn create_endless(&self, query: Option<Gd<EverdelveWfcQuery>>) -> VarDictionary {
        answer(|| {
            let query = required(query, "query")?;
            let (outcome, reason, plane) =
                split(Endless::new(self.rules.clone(), &query.bind().checked()?)?);
            let plane = plane.map(|plane| Gd::from_object(EverdelveWfcEndless { plane }));
            Ok(record!(outcome: outcome, reason: reason.as_str(), endless: plane.to_variant()))
        })
    }
}

/// The outcome's code, the reason if it is not solved, and the result if it is.
fn split<T>(outcome: Outcome<T>) -> (i32, String, Option<T>) {
    match outcome {
        Outcome::Solved(result) => (EVD_OK, String::new(), Some(result)),
        Outcome::Impossible(reason) => (EVD_IMPOSSIBLE, reason, None),
        Outcome::BudgetSpent => (EVD_BUDGET_SPENT, "the work budget is spent".into(), None),
    }
}

/// A solved plane without edges, from `EverdelveWfcRules.create_endless`.
#[derive(GodotClass)]
#[class(no_init)]
pub struct EverdelveWfcEndless {
    plane: Endless,
}

#[godot_api]
impl EverdelveWfcEndless {
    /// The ids of any window, row by row. Windows agree wherever they overlap. Each read also solves
    /// a margin, so read 64 x 64 or more.
    #[func]
    fn read_tiles(&self, area: Rect2i) -> PackedInt32Array {
        answer(|| Ok(packed_ids(&self.plane.tiles(rect(area))?)))
    }
}
