#nullable enable
using System;
using static Everdelve.Native;

namespace Everdelve
{
    /// <summary>Demands on a result, all of which hold together. <see cref="WfcRules.FindIds"/> gives the ids.</summary>
    public sealed unsafe class WfcConstraints : NativeObject
    {
        /// <summary>Creates an empty set.</summary>
        public WfcConstraints()
        {
            EvdWfcConstraints constraints;
            Check(evd_wfc_constraints_create(&constraints));
            Own(constraints.Id, static id => evd_wfc_constraints_destroy(new() { Id = id }));
        }

        internal EvdWfcConstraints Handle => new() { Id = Id };

        /// <summary>The cell holds <paramref name="id"/>. In two dimensions, z is 0.</summary>
        public WfcConstraints Fix(int x, int y, int z, ushort id) => Checked(evd_wfc_constraints_fix(Handle, x, y, z, id));

        /// <summary>Each cell of a box holds one of the ids.</summary>
        public WfcConstraints Allow(WfcBox cells, ReadOnlySpan<ushort> ids)
        {
            fixed (ushort* items = ids) return Checked(evd_wfc_constraints_allow(Handle, &cells, items, ids.Length));
        }

        /// <summary>No cell of a box holds one of the ids.</summary>
        public WfcConstraints Forbid(WfcBox cells, ReadOnlySpan<ushort> ids)
        {
            fixed (ushort* items = ids) return Checked(evd_wfc_constraints_forbid(Handle, &cells, items, ids.Length));
        }

        /// <summary>Each outermost cell on these sides of the grid holds one of the ids.</summary>
        public WfcConstraints Border(Sides sides, ReadOnlySpan<ushort> ids)
        {
            fixed (ushort* items = ids) return Checked(evd_wfc_constraints_border(Handle, (int)sides, items, ids.Length));
        }

        /// <summary>From <paramref name="least"/> to <paramref name="most"/> cells hold one of the ids. Null sets no upper bound.</summary>
        public WfcConstraints Count(ReadOnlySpan<ushort> ids, int least, int? most = null)
        {
            int upper = most is int given ? Arguments.NotNegative(given, nameof(most)) : unchecked((int)uint.MaxValue);
            Arguments.NotNegative(least, nameof(least));
            fixed (ushort* items = ids) return Checked(evd_wfc_constraints_count(Handle, items, ids.Length, least, upper));
        }

        /// <summary>Gives the sides through which an id can be walked, in place of what the rules say.</summary>
        public WfcConstraints SetWalkable(ushort id, Sides sides) => Checked(evd_wfc_constraints_set_walkable(Handle, id, (int)sides));

        /// <summary>Every walkable cell reaches every other.</summary>
        public WfcConstraints Connect() => Checked(evd_wfc_constraints_connect(Handle));

        private WfcConstraints Checked(Status status)
        {
            Check(status);
            return this;
        }
    }

    public partial struct WfcBox
    {
        /// <summary>A box of cells on the lowest layer.</summary>
        public WfcBox(int x, int y, int width, int height) => (X, Y, Z, Width, Height, Depth) = (x, y, 0, width, height, 1);
    }
}
