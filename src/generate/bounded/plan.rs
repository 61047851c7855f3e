//! The `plan` generator: a designer's graph of rooms, laid out anew for each seed.

use crate::Result;
use crate::config::Params;
use crate::generate::shared::Shared;
use crate::generate::steps::design::StampTemplates;
use crate::generate::steps::plan::{Forms, LayOutPlan};
use crate::generate::steps::populate::FarStairs;
use crate::generate::steps::rooms::{Carve, Record};
use crate::generate::steps::{PlaceLocks, Steps};

pub(super) fn steps(params: &Params, shared: &mut Shared) -> Result<Steps> {
    let Shared { library, levels, forms, .. } = shared;
    let forms = forms.get_or_insert_with(|| Forms::new(library));
    Ok(vec![
        Box::new(LayOutPlan::new(params, library, forms, levels)?),
        Box::new(Carve::with_walls()),
        Box::new(Record::new(params)),
        Box::new(StampTemplates(library.clone())),
        Box::new(FarStairs::new(params)?),
        Box::new(PlaceLocks(library.clone())),
    ])
}
