//! Completes the stacks that the board had no tables for, from the files on the workstation.

use boardperf_records::{Finisher, Outer};
use boardperf_wire::{Caller, FormatError, Location, LocationId, ModuleId, Node, NodeId, Samples};

use crate::Profile;
use crate::builder::stated;

/// The batch's stacks have the profile's numbers already. `modules` gives those of the epoch's.
pub(crate) fn finish_stacks(
    finisher: &mut Finisher,
    profile: &mut Profile,
    modules: &[ModuleId],
    batch: &mut Samples,
) -> Result<(), FormatError> {
    let Profile { symbolizer, locations, nodes, .. } = profile;
    let mut stack = Vec::new();
    let graft = |Outer { sample, callers, end }: Outer| {
        let sample = batch.samples.get_mut(sample);
        let sample =
            sample.ok_or(FormatError::Inconsistent("the rest of a stack has no sample"))?;
        let mut caller = Caller::Node(sample.stack);
        while let Caller::Node(id) = caller {
            let node = nodes[id.0 as usize];
            stack.push(node.location);
            caller = node.caller;
        }
        for &Location { module, offset } in callers {
            let module = stated(modules, module.0, "a mapping names an unknown module")?;
            stack.push(LocationId(locations.intern(Location { module, offset })));
        }
        caller = Caller::None(end);
        while let Some(location) = stack.pop() {
            sample.stack = NodeId(nodes.intern(Node { caller, location }));
            caller = Caller::Node(sample.stack);
        }
        Ok(())
    };
    finisher.finish(&batch.tails, |module| symbolizer.unwind_tables(module), graft)
}
