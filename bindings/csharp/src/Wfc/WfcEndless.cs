#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    /// <summary>A solved plane without edges. It outlives its rules.</summary>
    public sealed unsafe class WfcEndless : NativeObject
    {
        /// <summary>Creates the plane of a seed, for rules in two dimensions. It throws with the reason if they cannot repeat.</summary>
        public WfcEndless(WfcRules rules, ulong seed, WfcOrder order = WfcOrder.Entropy, ulong budget = 0)
        {
            EvdWfcQuery query = new WfcQuery { Seed = seed, Order = order, Budget = budget }.ToNative();
            EvdWfcEndless endless;
            Status outcome = Arguments.NotNull(rules, nameof(rules)).Check(evd_wfc_endless_create(rules.Handle, &query, &endless));
            if (outcome != Status.Ok)
            {
                throw Library.Failure(outcome);
            }
            Own(endless.Id, static id => evd_wfc_endless_destroy(new() { Id = id }));
        }

        /// <summary>Reads the ids of any window. Nothing is cached, so read windows of 64 x 64 or more.</summary>
        public void ReadTiles(Area area, Span<ushort> ids)
        {
            fixed (ushort* items = ids) Check(evd_wfc_endless_read_tiles(new() { Id = Id }, &area, items, ids.Length));
        }
    }
}
